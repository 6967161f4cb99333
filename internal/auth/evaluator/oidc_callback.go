package evaluator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/purser-dev/purser/internal/auth/expr"
	"github.com/purser-dev/purser/internal/auth/session"
)

const maxCodeBytes = 8 << 10

// ErrOtherLogin says that a callback is not for the rule that was asked.
var ErrOtherLogin = fmt.Errorf("the state is missing, or %w", session.ErrForeign)

// errorCode is the form of OAuth's error codes. Any other text, which anyone can put in a link, is not shown.
var errorCode = regexp.MustCompile(`^[a-z_]{1,64}$`)

func shownCode(code string) string {
	if errorCode.MatchString(code) {
		return code
	}
	return "an unknown error"
}

// loginFailed never redirects, so no failure can turn into a loop.
func loginFailed(status int, reason string) Reply {
	return Reply{Status: status, Reason: "The login failed: " + reason, Detail: "the login failed: " + reason}
}

// Finish takes a browser that is back from the issuer to the page that it had asked for, with a session.
func (l *Login) Finish(r *Run) (Reply, error) {
	key, err := l.sessionKey(r.Env)
	if err != nil {
		return Reply{}, err
	}
	attempt, err := l.Site(r.Request).Resume(key.Key, r.Header, only(r.Query("state")), r.Time)
	back := Reply{Status: http.StatusFound, Reason: "Logged in", Detail: "logged in", Location: l.address(r, attempt.Target)}
	var reply Reply
	switch {
	case errors.Is(err, session.ErrForeign):
		return Reply{}, ErrOtherLogin
	case err != nil:
		reply = loginFailed(http.StatusBadRequest, err.Error()+"; open the page again")
	case len(r.Query("error")) > 0:
		return loginFailed(http.StatusForbidden, "the issuer answered "+shownCode(only(r.Query("error")))), nil
	case r.Env.Shadow:
		return back, nil // A code works once, so a shadow must leave it alone.
	default:
		if reply, err = l.redeem(r, key.Key, attempt, back); err != nil {
			return Reply{}, err
		}
	}
	// The back button repeats a callback whose code is spent. A browser that has a session needs no new one.
	if identity, err := l.Evaluate(r); err == nil && reply.Status == http.StatusBadRequest {
		back.Identity = identity
		return back, nil
	}
	return reply, nil
}

// redeem exchanges the callback's code for an ID token, and adds the session to the reply that leads back.
func (l *Login) redeem(r *Run, key *session.Key, attempt session.Attempt, back Reply) (Reply, error) {
	client, issuer, err := l.client(r)
	if err != nil {
		return Reply{}, err
	}
	code, named := only(r.Query("code")), r.Query("iss")
	switch {
	case r.Method != http.MethodGet || code == "" || len(code) > maxCodeBytes:
		return loginFailed(http.StatusBadRequest, "the callback must be a GET with one code"), nil
	case len(named) > 0 && only(named) != issuer.issuer: // RFC 9207
		return loginFailed(http.StatusBadRequest, "the callback is from another issuer"), nil
	}
	idToken, err := l.exchange(r, client, code, attempt.Verifier)
	if IsRefusal(err) {
		return loginFailed(http.StatusBadRequest, err.Error()), nil
	}
	if err != nil {
		return Reply{}, err
	}
	claims, err := l.verify(r, issuer, idToken, attempt.Nonce)
	if IsOutage(err) {
		return Reply{}, err
	}
	if err != nil {
		reply := loginFailed(http.StatusForbidden, "the issuer's ID token is not valid")
		reply.Detail += ": " + err.Error()
		return reply, nil //nolint:nilerr // The reply is the refusal, and has the error for the log.
	}
	text, err := expr.JSON(claims)
	if err != nil {
		return Reply{}, err
	}
	site := l.Site(r.Request)
	back.Cookies, err = site.Cookies(key, session.Session{Started: r.Time, Claims: []byte(text)}, l.ttl)
	if err != nil {
		back = loginFailed(http.StatusForbidden, err.Error())
	} else {
		back.Cookies = append(back.Cookies, site.HintCookie(key, idToken, l.LogoutPath, l.ttl))
	}
	back.Identity = claims
	return back, nil
}

// exchange returns the ID token for a code. A code that the issuer does not take is a refusal.
func (l *Login) exchange(r *Run, client *oauth2.Config, code, verifier string) (string, error) {
	transport, err := r.Env.client(l.source.connection)
	if err != nil {
		return "", err
	}
	client.Endpoint.AuthStyle = oauth2.AuthStyleInParams
	if l.clientSecret != (secretEntry{}) {
		secret, err := r.Env.Secrets.read(l.clientSecret)
		if err != nil {
			return "", err
		}
		client.ClientSecret, client.Endpoint.AuthStyle = strings.TrimSpace(secret), oauth2.AuthStyleAutoDetect
	}
	token, err := client.Exchange(oidc.ClientContext(r.Context, transport), code, oauth2.VerifierOption(verifier))
	endpoint := displayURL(client.Endpoint.TokenURL)
	// The text of a RetrieveError quotes the answer, which may be secret.
	refused, answered := errors.AsType[*oauth2.RetrieveError](err)
	switch {
	case answered && refused.ErrorCode == "invalid_grant":
		return "", refusef("the code is wrong, spent or too old; open the page again")
	case answered:
		return "", Outagef("the token endpoint %s answered %d with %s; check clientId and clientSecretRef",
			endpoint, refused.Response.StatusCode, shownCode(refused.ErrorCode))
	case err != nil:
		return "", Outagef("cannot get a token from %s: %s", endpoint, NetworkCause(err))
	}
	idToken, _ := token.Extra("id_token").(string)
	if idToken == "" {
		return "", Outagef("the token endpoint %s gave no ID token; allow the client the scope openid", endpoint)
	}
	return idToken, nil
}

// signatures lets go-oidc check a signature with the keys that authz keeps, and fetch through its guard.
type signatures func(token string) ([]byte, error)

func (s signatures) VerifySignature(_ context.Context, token string) ([]byte, error) { return s(token) }

// verify returns the claims to keep of an ID token.
func (l *Login) verify(r *Run, issuer *keySet, idToken, nonce string) (map[string]any, error) {
	signed, err := parseJWT(idToken)
	if err != nil {
		return nil, err
	}
	var signatureErr error // go-oidc does not wrap it, and it may be an outage
	keys := signatures(func(string) ([]byte, error) {
		if _, signatureErr = l.source.verify(r, signed); signatureErr != nil {
			return nil, signatureErr
		}
		return signed.payload()
	})
	config := &oidc.Config{ClientID: l.spec.ClientID, SupportedSigningAlgs: asymmetric, Now: func() time.Time { return r.Time }}
	claims := signed.claims
	token, err := oidc.NewVerifier(issuer.issuer, keys, config).Verify(r.Context, idToken)
	switch {
	case err != nil:
		return nil, cmp.Or(signatureErr, err)
	case token.Nonce != nonce:
		return nil, errors.New("it has the nonce of another login")
	case token.Subject == "":
		return nil, errors.New("it has no sub")
	case claims["azp"] != nil && claims["azp"] != l.spec.ClientID:
		return nil, errors.New("it was issued to another client")
	}
	if len(l.spec.Claims) > 0 {
		maps.DeleteFunc(claims, func(name string, _ any) bool { return name != "sub" && !slices.Contains(l.spec.Claims, name) })
	}
	return claims, nil
}
