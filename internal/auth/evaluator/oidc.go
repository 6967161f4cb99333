package evaluator

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/purser-dev/purser/api/v1beta1"
	"github.com/purser-dev/purser/internal/auth/expr"
	"github.com/purser-dev/purser/internal/auth/session"
	"github.com/purser-dev/purser/internal/kube"
)

const (
	defaultSessionTTL            = time.Hour
	minSessionTTL, maxSessionTTL = 10 * time.Second, 30 * 24 * time.Hour
)

// loginPath is spelled in only one way, by every gateway and browser.
var loginPath = regexp.MustCompile(`^(/[-_~A-Za-z0-9][-._~A-Za-z0-9]*)+/?$`)

// Login is an oidc rule. As an Evaluator it accepts a session cookie, and the identity is the ID token's claims. The engine
// also calls Begin for a page load without an identity, and Finish and Logout for the rule's two paths.
type Login struct {
	CallbackPath, LogoutPath string

	// id binds cookies to this rule of this policy, with this issuer and client.
	id                string
	spec              *v1beta1.OIDCAuthentication
	scopes            []string
	ttl               time.Duration
	source            *keySource
	key, clientSecret secretEntry
}

// Reply is an answer that a Login gives the browser, in place of the backend's.
type Reply struct {
	Status   int
	Location string
	Cookies  []*http.Cookie
	// Reason is for the user, and Detail for the decision log.
	Reason, Detail string
	// Identity is set if the user has just logged in.
	Identity any
}

func (b *builder) oidc(spec *v1beta1.OIDCAuthentication) (_ Evaluator, err error) {
	policy := b.Needs.Policy
	l := &Login{
		CallbackPath: cmp.Or(spec.CallbackPath, "/_purser/callback"), LogoutPath: cmp.Or(spec.LogoutPath, "/_purser/logout"),
		id:   kube.Digest(32, policy.String(), b.name, strings.TrimSuffix(spec.IssuerURL, "/"), spec.ClientID),
		spec: spec, ttl: defaultSessionTTL, scopes: []string{oidc.ScopeOpenID, "profile", "email"},
	}
	if spec.SessionTTL != nil {
		l.ttl = spec.SessionTTL.Duration.Duration
	}
	if len(spec.Scopes) > 0 {
		l.scopes = append(l.scopes[:1],
			slices.DeleteFunc(slices.Clone(spec.Scopes), func(s string) bool { return s == oidc.ScopeOpenID })...)
	}
	if err := l.checkSpec(); err != nil {
		return nil, err
	}
	if l.source, err = b.keySource(&v1beta1.JWTAuthentication{IssuerURL: spec.IssuerURL, AuthConnection: spec.AuthConnection}); err != nil {
		return nil, err
	}
	if ref := spec.ClientSecretRef; ref != nil {
		l.clientSecret = b.secretEntry(ref.Name, ref.Key)
	}
	l.key = b.secretEntry(session.SecretName(policy), session.KeyEntry)
	b.Needs.Logins = append(b.Needs.Logins, l)
	b.Needs.checks = append(b.Needs.checks, l.check)
	return l, nil
}

func (l *Login) checkSpec() error {
	errPath := errors.New("it must be a path such as /oauth/callback, of letters, digits and -._~, without a query")
	switch {
	case checkURL(l.spec.IssuerURL) != nil:
		return expr.At("issuerUrl", checkURL(l.spec.IssuerURL))
	case l.spec.ClientID == "":
		return expr.At("clientId", errors.New("it is required"))
	case !loginPath.MatchString(l.CallbackPath):
		return expr.At("callbackPath", errPath)
	case !loginPath.MatchString(l.LogoutPath):
		return expr.At("logoutPath", errPath)
	case l.CallbackPath == l.LogoutPath:
		return expr.At("logoutPath", errors.New("it must differ from callbackPath"))
	case l.ttl < minSessionTTL || l.ttl > maxSessionTTL:
		return expr.At("sessionTTL", errors.New("it must be from 10s to 720h"))
	}
	return nil
}

// check says why nobody could log in, if that is so.
func (l *Login) check(env *Env) error {
	if _, err := l.sessionKey(env); err != nil {
		return err
	}
	if issuer := l.source.loaded(env); issuer != nil {
		return l.checkIssuer(issuer)
	}
	return nil
}

func (l *Login) checkIssuer(issuer *keySet) error {
	switch {
	case strings.TrimSuffix(issuer.issuer, "/") != l.source.url:
		return Outagef("%s calls itself %.200q; use that as issuerUrl", l.source.what, issuer.issuer)
	case checkURL(issuer.authorization) != nil || checkURL(issuer.token) != nil:
		return Outagef("%s publishes no authorization_endpoint or no token_endpoint, so nobody can log in there", l.source.what)
	}
	return nil
}

// sessionKey is one version of the key in the policy's Secret.
type sessionKey struct {
	*session.Key
	id uint64
}

func (l *Login) sessionKey(env *Env) (sessionKey, error) {
	return derive(env.Secrets, l.key, "session", func(secret []byte) (sessionKey, error) {
		key, err := session.NewKey(secret)
		return sessionKey{key, NewID()}, err
	})
}

// Site is the rule on a request's host. A scheme that is not known counts as HTTPS.
func (l *Login) Site(r *expr.Request) session.Site {
	scheme := cmp.Or(l.spec.Scheme, r.Scheme)
	return session.Site{ID: l.id, Host: r.Host, Secure: scheme != "http" && scheme != "ws"}
}

// address is that of a path on the request's host. Whatever the path is, it cannot lead to another host.
func (l *Login) address(r *Run, path string) string {
	scheme, usualPort := "http", "80"
	if l.Site(r.Request).Secure {
		scheme, usualPort = "https", "443"
	}
	if r.Port == "" || r.Port == usualPort {
		return scheme + "://" + r.Host + path
	}
	return scheme + "://" + r.Host + ":" + r.Port + path
}

// Evaluate opens a session once, and checks its age for every request. It does not need the issuer.
func (l *Login) Evaluate(r *Run) (any, error) {
	site := l.Site(r.Request)
	presented := site.Presented(r.Header)
	if presented == "" {
		return nil, errNoCredential
	}
	key, err := l.sessionKey(r.Env)
	if err != nil {
		return nil, err
	}
	name := tokenKey{key.id, digestOf(site.ID + " " + site.Host + " " + presented)}
	known, found := r.Env.verifiedTokens.GetIfPresent(name)
	if !found {
		opened, err := site.Open(key.Key, presented)
		if err != nil {
			return nil, refusef("the session cookie cannot be read: %v", err)
		}
		parsed, _ := expr.ParseJSON(string(opened.Claims))
		claims, isObject := parsed.(map[string]any)
		if !isObject {
			return nil, refusef("the session cookie holds no claims")
		}
		known = verifiedToken{claims: claims, started: opened.Started, bytes: expr.DecodedSize(string(opened.Claims))}
		r.Env.verifiedTokens.Set(name, known)
	}
	if r.Time.Sub(known.started) >= l.ttl {
		return known.claims, refusef("the session has ended")
	}
	return known.claims, nil
}

// IsPageLoad reports whether a browser will show the answer, and so can follow a redirect to the issuer. Browsers send
// Sec-Fetch-Mode only over HTTPS and to localhost.
func IsPageLoad(r *expr.Request) bool {
	if mode := r.Header.Get("Sec-Fetch-Mode"); mode != "" {
		return mode == "navigate"
	}
	return strings.Contains(r.Header.Get("Accept"), "text/html") && r.Header.Get("X-Requested-With") == ""
}

func (l *Login) client(r *Run) (*oauth2.Config, *keySet, error) {
	issuer, err := l.source.keys(r, nil)
	if err != nil {
		return nil, nil, err
	}
	return &oauth2.Config{
		ClientID: l.spec.ClientID, Scopes: l.scopes, RedirectURL: l.address(r, l.CallbackPath),
		Endpoint: oauth2.Endpoint{AuthURL: issuer.authorization, TokenURL: issuer.token},
	}, issuer, l.checkIssuer(issuer)
}

// Begin sends a browser to the issuer.
func (l *Login) Begin(r *Run) (Reply, error) {
	key, keyErr := l.sessionKey(r.Env)
	client, _, err := l.client(r)
	if err := cmp.Or(keyErr, err); err != nil {
		return Reply{}, err
	}
	attempt, state, cookie := l.Site(r.Request).Begin(key.Key, r.Header, r.Target, r.Time)
	return Reply{
		Status: http.StatusFound, Reason: "Log in first", Cookies: []*http.Cookie{cookie},
		Location: client.AuthCodeURL(state, oidc.Nonce(attempt.Nonce), oauth2.S256ChallengeOption(attempt.Verifier)),
	}, nil
}

// Logout ends the session, and sends a browser on to end the issuer's too. Where the issuer offers no such thing, the answer
// is no redirect, since the next page would log the user in again.
func (l *Login) Logout(r *Run) Reply {
	site := l.Site(r.Request)
	reply := Reply{Status: http.StatusUnauthorized, Reason: "You are logged out", Detail: "logged out", Cookies: site.Clear(l.LogoutPath)}
	reply.Identity, _ = l.Evaluate(r) // It is only for the log.
	issuer := l.source.loaded(r.Env)
	if issuer == nil || checkURL(issuer.endSession) != nil || !IsPageLoad(r.Request) {
		return reply
	}
	query := url.Values{"client_id": {l.spec.ClientID}}
	if key, err := l.sessionKey(r.Env); err == nil {
		if hint := site.Hint(key.Key, r.Header); hint != "" {
			query.Set("id_token_hint", hint)
		}
	}
	separator := "?"
	if strings.Contains(issuer.endSession, "?") {
		separator = "&"
	}
	reply.Status, reply.Location = http.StatusFound, fmt.Sprint(issuer.endSession, separator, query.Encode())
	return reply
}
