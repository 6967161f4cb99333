package route

import (
	"errors"
	"net/url"
	"path"
	"slices"
	"strings"
	"testing"
)

func TestParseRequest(t *testing.T) {
	for _, c := range []struct {
		method, authority, target string
		host, port                string
		err                       error
	}{
		{"GET", "App.Test.:8080", "/a?b", "app.test", "8080", nil},
		{"GET", "[::1]:80", "/", "[::1]", "80", nil},
		{"GET", "[::1]", "/?%zz", "[::1]", "", nil},
		{"G T", "a", "/", "", "", ErrMethod},
		{"GET", "", "/", "", "", ErrHost},
		{"GET", "a, b", "/", "", "", ErrHost},
		{"GET", "user@a", "/", "", "", ErrHost},
		{"GET", "a:8x8", "/", "", "", ErrHost},
		{"GET", "[a]", "/", "", "", ErrHost},
		{"GET", "a", "*", "", "", ErrPath},
		{"GET", "a", "http://b/", "", "", ErrPath},
		{"GET", "a", "/a b", "", "", ErrPath},
		{"GET", "a", "/%2", "", "", ErrPath},
	} {
		r, err := ParseRequest(c.method, c.authority, c.target, nil)
		if !errors.Is(err, c.err) || err == nil && (r.Host != c.host || r.Port != c.port) {
			t.Errorf("%+v gave %q, %q, %v", c, r.Host, r.Port, err)
		}
	}
}

// FuzzParseRequest holds the parser against the standard library's, which most gateways' routers are built on.
func FuzzParseRequest(f *testing.F) {
	f.Add("GET", "App.Test.:80", "/a%2Fb/../c?v=1&v=%32&w")
	f.Add("PUT", "[::1]:1", "//%00;?%zz=1&v=a+b")
	f.Fuzz(func(t *testing.T, method, authority, target string) {
		r, err := ParseRequest(method, authority, target, nil)
		if err != nil {
			return
		}
		if r.Host == "" || r.Host != strings.ToLower(r.Host) || strings.HasSuffix(r.Host, ".") {
			t.Errorf("the host %q is not canonical", r.Host)
		}
		if want, err := url.PathUnescape(r.RawPath); err != nil || want != r.DecodedPath() {
			t.Errorf("%q decodes to %q, want %q (%v)", r.RawPath, r.DecodedPath(), want, err)
		}
		if want, err := url.ParseQuery(r.RawQuery); err == nil && !slices.Equal(want["v"], r.Query("v")) {
			t.Errorf("%q has the values %q, want %q", r.RawQuery, r.Query("v"), want["v"])
		}
	})
}

// FuzzReadings checks that what a common server makes of a path is among the readings that Purser allows for.
func FuzzReadings(f *testing.F) {
	for _, seed := range []string{"a/b", "a/%2e%2e/b", "/a//../b/", `a/..\b`, "a/..;x/b", "%252e%252e/%00", "caf%C3%A9/%20", "%5C..%2F."} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, rest string) {
		r, err := ParseRequest("GET", "a", "/"+rest, nil)
		if err != nil {
			return
		}
		others, complete := readings(r.path)
		if plainPath(r.path) && len(others) > 0 {
			t.Errorf("%q counts as plain, but can be read as %q", r.path, others)
		}
		if i := slices.IndexFunc(others, func(p string) bool { return !strings.HasPrefix(p, "/") }); i >= 0 {
			t.Errorf("%q has the relative reading %q", r.path, others[i])
		}
		cleaned := path.Clean(r.DecodedPath())
		if complete && !slices.ContainsFunc(append(others, r.path), func(p string) bool { return p == cleaned || p == cleaned+"/" }) {
			t.Errorf("%q is not among the readings %q of %q", cleaned, others, r.path)
		}
	})
}
