package vault_test

import (
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	vaultapi "github.com/hashicorp/vault/api"

	"github.com/purser-dev/purser/api/v1beta1"
	"github.com/purser-dev/purser/internal/sandbox"
	"github.com/purser-dev/purser/internal/testkit"
)

// storeToken issues a token with the least policy, and keeps it in a Secret of the given name.
func storeToken(t *testing.T, name, ttl string) string {
	t.Helper()
	issued, err := server.Root.Auth().Token().CreateWithContext(t.Context(), &vaultapi.TokenCreateRequest{
		Policies: []string{"purser-test"}, NoDefaultPolicy: true, TTL: ttl,
	})
	testkit.Must(t, err)
	secret := testkit.Secret(sandbox.PurserNamespace, name, nil)
	if !kit.Get(t, secret) {
		kit.Create(t, secret)
	}
	kit.Edit(t, secret, func() { secret.Data = map[string][]byte{"token": []byte(issued.Auth.ClientToken + "\n")} })
	return issued.Auth.ClientToken
}

func newConnection(name string) *v1beta1.VaultConnection {
	return &v1beta1.VaultConnection{ObjectMeta: testkit.Meta("", name), Spec: v1beta1.VaultConnectionSpec{
		Address:    connection.Spec.Address,
		Auth:       v1beta1.VaultAuth{TokenSecretRef: &v1beta1.LocalReference{Name: name}},
		Namespaces: []v1beta1.NamespacePattern{v1beta1.NamespacePattern(name)},
	}}
}

func engineOn(connection *v1beta1.VaultConnection, namespace string) *v1beta1.VaultEngine {
	engine := newEngine(namespace, "crypto")
	engine.Spec.Connection = connection.Name
	return engine
}

func TestVaultConnectionStories(t *testing.T) {
	type conn = *v1beta1.VaultConnection
	testkit.Stories(t, &kit, testkit.Subject[conn]{
		Operator: operator,
		Prepare:  func(t *testing.T, namespace string) { storeToken(t, namespace, "1h") },
		New:      newConnection,
		Observe:  func(_ *testing.T, c conn) string { return c.Status.PathPrefix + " " + c.Status.Version },
		Secrets: func(t *testing.T, c conn) []string {
			return []string{strings.TrimSpace(kit.SecretData(t, sandbox.PurserNamespace, c.Name)["token"])}
		},
		Edits: []testkit.Edit[conn]{
			{Name: "address", Change: func(c conn) { c.Spec.Address = unusedAddress() }, Refused: v1beta1.ReasonVaultUnreachable},
			{Name: "auth", Change: func(c conn) { c.Spec.Auth = connection.Spec.Auth }, NoEffect: true},
			{Name: "unknown role", Refused: v1beta1.ReasonVaultForbidden, Change: func(c conn) {
				c.Spec.Auth = *connection.Spec.Auth.DeepCopy()
				c.Spec.Auth.Kubernetes.Role = "unknown"
			}},
			{Name: "vaultNamespace", Change: func(c conn) { c.Spec.VaultNamespace = "team" }, Refused: v1beta1.ReasonInvalidSpec},
			{Name: "pathPrefix", Change: func(c conn) { c.Spec.PathPrefix = "other" }, Refused: testkit.RefusedBySchema},
		},
		TestedElsewhere: []string{"caSecretRef", "namespaces", "adoptablePaths", "requestsPerSecond"},
		Break:           func(c conn) { c.Spec.Auth.TokenSecretRef.Name = "missing" },
	})
}

func unusedAddress() string {
	var port sandbox.Port
	if err := kit.Reserve(&port); err != nil {
		panic(err)
	}
	return port.URL()
}

func TestConnectionIsOnlyForItsNamespaces(t *testing.T) {
	kit.Operator(t, operator)
	ns, stranger := kit.Namespace(t), kit.Namespace(t)
	storeToken(t, ns, "1h")
	conn := newConnection(ns)
	provide(t, conn, engineOn(conn, ns))

	engine := engineOn(conn, stranger)
	kit.Create(t, engine)
	kit.Stalled(t, engine, v1beta1.ReasonNamespaceNotAllowed)
	testkit.Equal(t, "the mount", nil, read(t, "sys/mounts/"+mountOf(stranger, "crypto")))
	kit.Edit(t, conn, func() { conn.Spec.Namespaces = []v1beta1.NamespacePattern{"*"} })
	kit.Ready(t, engine)

	kit.Edit(t, conn, func() { conn.Spec.Suspend = true })
	kit.NotReady(t, engine, v1beta1.ReasonConnectionSuspended)
}

func TestPathsOutsideThePolicyAreNamed(t *testing.T) {
	kit.Operator(t, operator)
	ns := kit.Namespace(t)
	storeToken(t, ns, "1h")
	conn := newConnection(ns)
	conn.Spec.PathPrefix = "elsewhere"
	engine, key := engineOn(conn, ns), newKey(ns)
	kit.Create(t, conn, engine, key)
	if message := kit.NotReady(t, key, v1beta1.ReasonVaultForbidden); !strings.Contains(message, "sys/mounts/elsewhere/"+ns) {
		t.Errorf("the message does not name the path: %s", message)
	}
	kit.Ready(t, conn)
}

func TestRevokedTokenIsNamedAndItsSuccessorPickedUp(t *testing.T) {
	kit.Operator(t, operator)
	ns := kit.Namespace(t)
	token := storeToken(t, ns, "1h")
	conn, key := newConnection(ns), newKey(ns)
	provide(t, conn, engineOn(conn, ns), key)

	write(t, "auth/token/revoke", data{"token": token})
	kit.Reconcile(t, key)
	kit.NotReady(t, key, v1beta1.ReasonVaultForbidden)
	kit.NotReady(t, conn, v1beta1.ReasonVaultForbidden)
	storeToken(t, ns, "1h")
	kit.Ready(t, conn, key)
}

func TestRevokedLoginIsRepeated(t *testing.T) {
	key, _, _ := readyKey(t)
	write(t, "sys/leases/revoke-prefix/auth/purser-test", data{"sync": true})
	kit.Reconcile(t, key)
	testkit.Equal(t, "the reason", v1beta1.ReasonProvisioned, key.Status.Conditions[0].Reason)
}

func TestIdleTokenIsRenewed(t *testing.T) {
	kit.Operator(t, operator)
	ns := kit.Namespace(t)
	token := storeToken(t, ns, "8s")
	provide(t, newConnection(ns))
	testkit.Becomes(t, "the token has been renewed", true, func() bool {
		return write(t, "auth/token/lookup", data{"token": token})["last_renewal_time"] != nil
	})
}

func TestConnectionTrustsOnlyItsCA(t *testing.T) {
	kit.Operator(t, operator)
	target, err := url.Parse(server.Address)
	testkit.Must(t, err)
	front := httptest.NewUnstartedServer(httputil.NewSingleHostReverseProxy(target))
	front.Config.ErrorLog = log.New(io.Discard, "", 0)
	front.StartTLS()
	defer front.Close()

	ns := kit.Namespace(t)
	storeToken(t, ns, "1h")
	conn := newConnection(ns)
	conn.Spec.Address = front.URL
	kit.Create(t, conn)
	if message := kit.NotReady(t, conn, v1beta1.ReasonVaultUnreachable); !strings.Contains(message, "certificate") {
		t.Errorf("the message does not name the cause: %s", message)
	}

	ca := fmt.Sprint(ns, "-ca")
	kit.Edit(t, conn, func() { conn.Spec.CASecretRef = &v1beta1.LocalReference{Name: ca} })
	kit.NotReady(t, conn, v1beta1.ReasonCredentialsNotFound)
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: front.Certificate().Raw})
	kit.Create(t, testkit.Secret(sandbox.PurserNamespace, ca, map[string]string{"ca.crt": string(certificate)}))
	kit.Ready(t, conn)
}
