package evaluator

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/maypok86/otter/v2"

	"github.com/purser-dev/purser/api/v1beta1"
)

// clockSkew is allowed on nbf, since an issuer's clock may be ahead of a token that it made just now.
const clockSkew = 10 * time.Second

var errNotSigned = refusef("none of the issuer's keys signed the token")

// jwtRule accepts the tokens that an issuer has signed. The identity is the claims.
type jwtRule struct {
	credential Credential
	source     *keySource
	issuer     string
	audiences  []string
}

func (b *builder) jwt(spec *v1beta1.JWTAuthentication) (Evaluator, error) {
	if (spec.IssuerURL == "") == (spec.JWKSURL == "") {
		return nil, errors.New("set exactly one of issuerUrl and jwksUrl")
	}
	source, err := b.keySource(spec)
	if err != nil {
		return nil, err
	}
	rule := &jwtRule{b.credential, source, cmp.Or(spec.Issuer, spec.IssuerURL), spec.Audiences}
	if source.discovered && spec.Issuer == "" {
		b.Needs.checks = append(b.Needs.checks, rule.checkDiscovery)
	}
	return rule, nil
}

func (j *jwtRule) checkDiscovery(env *Env) error {
	if set := j.source.loaded(env); set != nil && !j.issuedBy(set.issuer) {
		return fmt.Errorf("%s calls itself %.200q, so its tokens would be refused; use that as issuerUrl or as issuer",
			j.source.what, set.issuer)
	}
	return nil
}

func (j *jwtRule) issuedBy(issuer string) bool {
	return j.issuer == "" || strings.TrimSuffix(issuer, "/") == strings.TrimSuffix(j.issuer, "/")
}

// otherIssuer names both issuers, since some put another in their tokens than in their discovery document.
func (j *jwtRule) otherIssuer(found string) error {
	return refusef("the token is from another issuer, %.200q and not %.200q; if that one is yours, set it as jwt.issuer", found, j.issuer)
}

// tokenKey ties a token to the keys that verified it, so that it is verified again after a change of keys.
type tokenKey struct {
	keySet uint64
	token  digest
}

type verifiedToken struct {
	claims map[string]any
	bytes  int
	// started is set for a session.
	started time.Time
}

func newTokenCache() *otter.Cache[tokenKey, verifiedToken] {
	return otter.Must(&otter.Options[tokenKey, verifiedToken]{
		MaximumWeight: cacheBytes,
		Weigher:       func(_ tokenKey, token verifiedToken) uint32 { return weight(token.bytes) },
	})
}

// Evaluate checks a token's signature once, and its claims for every request.
func (j *jwtRule) Evaluate(r *Run) (any, error) {
	token, err := j.credential.token(r.Request)
	if err != nil {
		return nil, err
	}
	hash := digestOf(token)
	if set := j.source.loaded(r.Env); set != nil {
		if known, found := r.Env.verifiedTokens.GetIfPresent(tokenKey{set.id, hash}); found {
			return known.claims, j.checkClaims(known.claims, r.Time)
		}
	}
	claims, set, err := j.verify(r, token)
	if err != nil {
		return nil, err
	}
	r.Env.verifiedTokens.Set(tokenKey{set.id, hash}, verifiedToken{claims: claims, bytes: 4 * len(token)})
	return claims, j.checkClaims(claims, r.Time)
}

// verify returns a token's claims, and the keys that verified it.
func (j *jwtRule) verify(r *Run, text string) (map[string]any, *keySet, error) {
	token, err := parseJWT(text)
	if err != nil {
		return nil, nil, err
	}
	// The issuer is compared before the signature is checked. Another issuer's token then causes no fetch of this
	// one's keys, and does not get 503 while this one is down.
	if issuer, _ := token.claims["iss"].(string); !j.issuedBy(issuer) {
		return nil, nil, j.otherIssuer(issuer)
	}
	set, err := j.source.verify(r, token)
	return token.claims, set, err
}

func (j *jwtRule) checkClaims(claims map[string]any, now time.Time) error {
	expires, hasExpiry := numericDate(claims["exp"])
	begins, hasBeginning := numericDate(claims["nbf"])
	issuer, _ := claims["iss"].(string)
	switch {
	case !hasExpiry:
		return refusef("the token has no exp")
	case !now.Before(expires):
		return refusef("the token has expired")
	case claims["nbf"] != nil && (!hasBeginning || now.Add(clockSkew).Before(begins)):
		return refusef("the token is not valid yet")
	case !j.issuedBy(issuer):
		return j.otherIssuer(issuer)
	case len(j.audiences) > 0 && !j.meantForUs(claims["aud"]):
		return refusef("the token is for another audience")
	}
	return nil
}

func (j *jwtRule) meantForUs(audience any) bool {
	if list, isList := audience.([]any); isList {
		return slices.ContainsFunc(list, j.meantForUs)
	}
	name, isText := audience.(string)
	return isText && slices.Contains(j.audiences, name)
}

func numericDate(claim any) (time.Time, bool) {
	const farthest = 1 << 40 // beyond this, time.Unix wraps round
	switch date := claim.(type) {
	case int64:
		return time.Unix(max(min(date, farthest), 0), 0), true
	case float64:
		return time.Unix(int64(max(min(date, farthest), 0)), 0), true
	default:
		return time.Time{}, false
	}
}

// ExpiryOf returns the time in an identity's exp, if it has one.
func ExpiryOf(identity any) (time.Time, bool) {
	claims, _ := identity.(map[string]any)
	return numericDate(claims["exp"])
}
