package evaluator_test

import (
	"crypto"
	"crypto/ed25519"
	"crypto/rand"
	"crypto/rsa"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"

	"github.com/purser-dev/purser/internal/dev/testkit"
	. "github.com/purser-dev/purser/internal/dev/testkit/authtest"
)

type issuer struct {
	*Upstream
	t       *testing.T
	key     atomic.Pointer[jose.JSONWebKey]
	down    atomic.Bool
	options *jose.SignerOptions
}

type claims map[string]any

func newIssuer(t *testing.T) *issuer {
	i := &issuer{t: t}
	i.use("one", jose.ES256, newKey(t))
	i.Upstream = NewUpstream(t, func(w http.ResponseWriter, r *http.Request) {
		switch self := "http://" + r.Host; {
		case i.down.Load():
			w.WriteHeader(http.StatusBadGateway)
		case r.URL.Path == "/keys":
			_ = json.NewEncoder(w).Encode(jose.JSONWebKeySet{Keys: []jose.JSONWebKey{i.key.Load().Public()}})
		case r.URL.Path == "/userinfo":
			fmt.Fprint(w, `{"email": "ada@example.com"}`)
		default:
			_ = json.NewEncoder(w).Encode(claims{"issuer": self, "jwks_uri": self + "/keys", "userinfo_endpoint": self + "/userinfo"})
		}
	})
	return i
}

func (i *issuer) use(id string, algorithm jose.SignatureAlgorithm, key crypto.Signer) {
	i.key.Store(&jose.JSONWebKey{KeyID: id, Algorithm: string(algorithm), Key: key})
}

func (i *issuer) rule() string {
	return fmt.Sprintf(`staff: {jwt: {issuerUrl: %q, audiences: [shop]}}`, i.URL)
}

// bearer returns a header with a good token, but for the changes. A nil value takes a claim out.
func (i *issuer) bearer(changes claims) string { return i.signedWith(*i.key.Load(), changes) }

func (i *issuer) signedWith(key jose.JSONWebKey, changes claims) string {
	all := claims{"iss": i.URL, "sub": "ada", "aud": "shop", "exp": time.Now().Add(time.Hour).Unix()}
	maps.Copy(all, changes)
	maps.DeleteFunc(all, func(_ string, value any) bool { return value == nil })
	payload, err := json.Marshal(all)
	testkit.Must(i.t, err)
	signer, err := jose.NewSigner(jose.SigningKey{Algorithm: jose.SignatureAlgorithm(key.Algorithm), Key: key}, i.options)
	testkit.Must(i.t, err)
	signed, err := signer.Sign(payload)
	testkit.Must(i.t, err)
	token, err := signed.CompactSerialize()
	testkit.Must(i.t, err)
	return "Authorization: Bearer " + token
}

func TestJWTClaimsAreChecked(t *testing.T) {
	w, i, now := NewWorld(t), newIssuer(t), time.Now().Unix()
	w.Protect(`rules: {authentication: {%s}, %s}`, i.rule(), SetsUser("auth.identity.sub"))
	for _, good := range []claims{nil, {"aud": []string{"other", "shop"}}, {"nbf": now}, {"exp": float64(now) + 600.5}} {
		w.Expect(200, Get("/", i.bearer(good)), "X-Auth-User: ada")
	}
	for _, bad := range []claims{
		{"exp": now - 1}, {"exp": nil}, {"exp": "never"}, {"nbf": now + 600}, {"nbf": "now"},
		{"iss": "https://other.test"}, {"iss": nil}, {"aud": "other"}, {"aud": nil},
	} {
		w.Expect(401, Get("/", i.bearer(bad)))
	}
	remembered := Get("/", i.bearer(nil))
	w.Expect(200, remembered)
	testkit.Equal(t,
		"a token before and after its expiry", []int{200, 401}, []int{w.StatusAfter(0, remembered), w.StatusAfter(2*time.Hour, remembered)})

	foreign := Get("/", i.bearer(claims{"iss": "https://other.test"}))
	w.Protect(`rules: {authentication: {staff: {jwt: {jwksUrl: "%s/keys"}}}}`, i.URL)
	w.Expect(200, foreign)
	w.Protect(`rules: {authentication: {staff: {jwt: {jwksUrl: "%s/keys", issuer: %[1]q}}}}`, i.URL)
	w.Expect(401, foreign)
	w.Expect(200, remembered)
}

// Entra's v1 access tokens name sts.windows.net, whatever its discovery document says.
func TestTokensMayNameAnotherIssuerThanDiscoveryDoes(t *testing.T) {
	const v1 = "https://sts.windows.net/tenant/"
	w, i := NewWorld(t), newIssuer(t)
	w.Protect(`rules: {authentication: {%s}}`, i.rule())
	w.Expect(401, Get("/", i.bearer(claims{"iss": v1})))
	w.Contains("the log", w.Decisions.String(), v1, "jwt.issuer")

	w.Protect(`rules: {authentication: {%s, old: {jwt: {issuerUrl: %q, issuer: %q}}}}`, i.rule(), i.URL, v1)
	w.Expect(200, Get("/", i.bearer(claims{"iss": v1})))
	w.Expect(200, Get("/", i.bearer(nil)))
	w.Expect(401, Get("/", i.bearer(claims{"iss": "https://sts.windows.net/another/"})))
	_, problem := w.Env.Check(&w.Outcome("app").Valid.Needs)
	testkit.Must(t, problem)
}

func TestOnlyTheIssuersAsymmetricSignatureCounts(t *testing.T) {
	rsaKey, err := rsa.GenerateKey(rand.Reader, 2048)
	testkit.Must(t, err)
	encode := base64.RawURLEncoding.EncodeToString
	for algorithm, key := range map[jose.SignatureAlgorithm]crypto.Signer{
		jose.RS256: rsaKey, jose.RS512: rsaKey, jose.PS384: rsaKey, jose.ES256: newKey(t),
		jose.EdDSA: ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize)),
	} {
		w, i := NewWorld(t), newIssuer(t)
		i.use("one", algorithm, key)
		w.Protect(`rules: {authentication: {%s}}`, i.rule())
		w.Expect(200, Get("/", i.bearer(nil)))

		public, err := i.key.Load().Public().MarshalJSON()
		testkit.Must(t, err)
		good, other := strings.Split(i.bearer(nil), "."), strings.Split(i.bearer(claims{"sub": "root"}), ".")
		for _, forged := range []string{
			i.signedWith(jose.JSONWebKey{KeyID: "one", Algorithm: "HS256", Key: public}, nil),
			i.signedWith(jose.JSONWebKey{KeyID: "one", Algorithm: "ES256", Key: newKey(t)}, nil),
			"Authorization: Bearer " + encode([]byte(`{"alg":"none","kid":"one"}`)) + "." + good[1] + ".",
			good[0] + "." + other[1] + "." + good[2], good[0] + "." + good[1] + ".", "Authorization: Bearer ..",
		} {
			w.Expect(401, Get("/", forged))
		}
	}
}

func TestATokenHasOneSpellingAndNoCriticalExtension(t *testing.T) {
	w, i := NewWorld(t), newIssuer(t)
	w.Protect(`rules: {authentication: {%s}}`, i.rule())
	good := i.bearer(nil)
	w.Expect(200, Get("/", good))
	// The last character of a 64-byte signature has four bits that stand for nothing.
	w.Expect(401, Get("/", good[:len(good)-1]+string(good[len(good)-1]+1)))

	i.options = new(jose.SignerOptions).WithCritical("b64")
	w.Expect(401, Get("/", i.bearer(nil)))
}

func TestASignedTokenOfTheWrongShapeIsRefused(t *testing.T) {
	w, i := NewWorld(t), newIssuer(t)
	w.Protect(`rules: {authentication: {%s}}`, i.rule())
	nested := func(depth int) json.RawMessage {
		return json.RawMessage(strings.Repeat("[", depth) + strings.Repeat("]", depth))
	}
	w.Expect(200, Get("/", i.bearer(claims{"deep": nested(90)})))
	w.Expect(401, Get("/", i.bearer(claims{"deep": nested(200)})))

	parts := strings.Split(i.bearer(nil), ".")
	for _, payload := range []string{"null", "[]", `"text"`, "{", ""} {
		w.Expect(401, Get("/", parts[0]+"."+base64.RawURLEncoding.EncodeToString([]byte(payload))+"."+parts[2]))
	}

	i.options = new(jose.SignerOptions).WithHeader("deep", nested(90))
	w.Expect(200, Get("/", i.bearer(nil)))
	i.options = new(jose.SignerOptions).WithHeader("deep", nested(200))
	w.Expect(401, Get("/", i.bearer(nil)))
}

func TestPoliciesShareOneKeySetAndUnknownKeysCannotFloodTheIssuer(t *testing.T) {
	w, i := NewWorld(t), newIssuer(t)
	w.Protect(`rules: {authentication: {%s}}`, i.rule())
	w.Apply(HTTPRoute("b", "b.test", "{}"), Policy("b", "HTTPRoute/b", `rules: {authentication: {`+i.rule()+`}}`))
	token := i.bearer(nil)
	var all sync.WaitGroup
	for _, line := range []string{"/", "b.test/", "/a", "b.test/a"} {
		all.Go(func() { w.StatusAfter(0, Get(line, token)) })
	}
	all.Wait()
	testkit.Equal(t, "the fetches of the keys", 1, i.Calls("/keys"))

	started := time.Now()
	for n := range 30 {
		w.Expect(401, Get("/", i.signedWith(jose.JSONWebKey{KeyID: fmt.Sprint(n), Algorithm: "ES256", Key: newKey(t)}, nil)))
	}
	if allowed := 2 + int(time.Since(started)/time.Second); i.Calls("/keys") > allowed {
		t.Errorf("90 requests caused %d fetches", i.Calls("/keys"))
	}
}

func TestNewKeysAreFoundAndOldTokensForgotten(t *testing.T) {
	for name, ids := range map[string][2]string{"with key ids": {"one", "two"}, "without": {}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w, i := NewWorld(t), newIssuer(t)
			i.use(ids[0], jose.ES256, newKey(t))
			w.Protect(`rules: {authentication: {%s}}`, i.rule())
			old := Get("/", i.bearer(nil))
			w.Expect(200, old)
			i.use(ids[1], jose.ES256, newKey(t))
			testkit.Becomes(t, "a token from the new key", 200, func() int { return w.StatusAfter(0, Get("/", i.bearer(nil))) })
			w.Expect(401, old)
		})
	}
}

func TestAnIssuersOutageMattersOnlyWithoutKeys(t *testing.T) {
	t.Parallel()
	w, i := NewWorld(t), newIssuer(t)
	i.down.Store(true)
	w.Protect(`rules: {authentication: {staff: {jwt: {issuerUrl: %q, ttl: 1}}, %s, guests: {anonymous: {}}}}`, i.URL, Keys)
	w.Expect(503, Get("/", i.bearer(nil)))
	w.Expect(200, Get("/", Ada))

	i.down.Store(false)
	testkit.Becomes(t, "a token after the outage", 200, func() int {
		w.Env.Refresh(t.Context())
		return w.StatusAfter(0, Get("/", i.bearer(nil)))
	})
	i.down.Store(true)
	testkit.Becomes(t, "the warnings", 1, func() int {
		w.Env.Refresh(t.Context())
		warnings, _ := w.Env.Check(&w.Outcome("app").Valid.Needs)
		return len(warnings)
	})
	w.Expect(200, Get("/", i.bearer(claims{"sub": "bob"})))
}

func TestUserInfoIsAskedWithTheCallersToken(t *testing.T) {
	w, i := NewWorld(t), newIssuer(t)
	w.Protect(`rules: {authentication: {%s, %s}, metadata: {profile: {userInfo: {identitySource: staff}}}, %s}`,
		i.rule(), Keys, SetsUser("auth.metadata.?profile.email.orValue('unknown')"))
	token := i.bearer(nil)
	w.Expect(200, Get("/", token), "X-Auth-User: ada@example.com")
	w.Expect(200, Get("/", Ada), "X-Auth-User: unknown")
	testkit.Equal(t, "the calls, and those with the token",
		[]int{3, 3}, []int{i.Calls("/userinfo"), i.Calls("/userinfo " + strings.TrimPrefix(token, "Authorization: "))})
	i.down.Store(true)
	w.Expect(503, Get("/", token))

	w.Protect(`rules: {authentication: {%s}, metadata: {profile: {userInfo: {userInfoUrl: %q}}}}`,
		i.rule(), NewUpstream(t, Answers(401, "")).URL)
	w.Expect(401, Get("/", token))
}

func TestValuesKeepTheirFormInAHeader(t *testing.T) {
	w, i := NewWorld(t), newIssuer(t)
	for _, form := range []string{"selector", "expression"} {
		w.Protect(`rules: {authentication: {%s}, response: {success: {headers: {x-auth-user: {plain: {%s: auth.identity.value}}}}}}`,
			i.rule(), form)
		for _, text := range []string{"9007199254740993", "18446744073709551615", "123456789012345678901234567890", "1.5", "true",
			`["a","b c"]`, `{"id":9007199254740993}`} {
			w.Expect(200, Get("/", i.bearer(claims{"value": json.RawMessage(text)})), "X-Auth-User: "+text)
		}
		w.Expect(403, Get("/", i.bearer(claims{"value": "ada\r\nX-Admin: yes"})))
	}
}
