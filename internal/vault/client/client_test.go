package client

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
)

// What a real Vault answers is tested with the controllers, in package vault. These tests are about proxies and failures.

// connect returns a client of a server that knows its token, and has handle answer everything else.
func connect(t *testing.T, tripped func(), handle http.HandlerFunc) *Client {
	routes := http.NewServeMux()
	routes.HandleFunc("/v1/auth/token/lookup-self", func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(`{"data": {}}`)) })
	routes.HandleFunc("/", handle)
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	c, err := New(Config{Address: server.URL, Token: "token", Tripped: tripped})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.Close)
	return c
}

func TestAnswersAreClassifiedAndNoPageIsQuoted(t *testing.T) {
	for _, c := range []struct {
		status     int
		body, want string
		class      Class
	}{
		{503, `{"errors": ["Vault is sealed"]}`, "Vault is sealed; unseal", Sealed},
		{503, `<html>private</html>`, "does not serve: 503 Service Unavailable", Unreachable},
		{403, `{"errors": ["permission denied"]}`, "Vault denies PUT kv/a", Forbidden},
		{404, `{"errors": []}`, "finds nothing for PUT kv/a", NotFound},
		{400, `{"errors": ["ended at 2030-01-02T03:04:05Z"]}`, "rejects PUT kv/a: ended at (a time)", Rejected},
		{500, `{"errors": ["1 error occurred:\n\t* no room\n\n"]}`, "fails on PUT kv/a: no room", Internal},
		{200, `<html>private</html>`, "is not what Vault sends", Internal},
	} {
		vault := connect(t, nil, func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(c.status)
			_, _ = w.Write([]byte(c.body))
		})
		_, err := post[struct{}](t.Context(), vault, "kv/a", map[string]string{"password": "private"})
		if ClassOf(err) != c.class || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "private") {
			t.Errorf("%d %s: want class %d and %q, got class %d and %v", c.status, c.body, c.class, c.want, ClassOf(err), err)
		}
	}
}

func TestAVaultThatIsDownIsNotAskedUntilAProbeSucceeds(t *testing.T) {
	var up atomic.Bool
	var asked, trips atomic.Int32
	vault := connect(t, func() { trips.Add(1) }, func(w http.ResponseWriter, _ *http.Request) {
		asked.Add(1)
		if !up.Load() {
			w.WriteHeader(http.StatusBadGateway)
		}
		_, _ = w.Write([]byte(`{}`))
	})
	for range 3 {
		if err := vault.put(t.Context(), "kv/a", nil); ClassOf(err) != Unreachable {
			t.Fatalf("got %v", err)
		}
		up.Store(true)
	}
	if asked.Load() != 1 || trips.Load() != 1 {
		t.Errorf("Vault was asked %d times, and the breaker opened %d times", asked.Load(), trips.Load())
	}
	if _, err := vault.Probe(t.Context()); err != nil {
		t.Fatal(err)
	}
	if err := vault.put(t.Context(), "kv/a", nil); err != nil {
		t.Errorf("after the probe: %v", err)
	}
}

func TestOnlyAServedRequestShowsThatVaultIsServing(t *testing.T) {
	var status atomic.Int32
	vault := connect(t, nil, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(int(status.Load())) })
	for _, code := range []int32{http.StatusServiceUnavailable, http.StatusNoContent} {
		status.Store(code)
		err := vault.put(t.Context(), "kv/a", nil)
		if vault.IsServing() != (code == http.StatusNoContent) {
			t.Errorf("after %d (%v), IsServing is %v", code, err, vault.IsServing())
		}
	}
}
