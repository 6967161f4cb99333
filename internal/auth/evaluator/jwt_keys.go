package evaluator

import (
	"cmp"
	"context"
	"crypto/rsa"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/go-jose/go-jose/v4"

	"github.com/purser-dev/purser/api/v1beta1"
	"github.com/purser-dev/purser/internal/auth/expr"
)

// Checking a signature costs more with the size of the key, and a token without a kid is tried with every key.
const (
	minRSABits   = 2048
	maxRSABits   = 8192
	maxKeysTried = 32
)

// keySet is an issuer's keys. A refetch that finds the same keys returns the same keySet.
type keySet struct {
	id   uint64
	keys []jose.JSONWebKey
	discovery
	// fingerprint is the hash of all that was fetched.
	fingerprint digest
}

// discovery is what an issuer says of itself: its name, and its endpoints.
type discovery struct {
	issuer, userInfo, authorization, token, endSession string
}

// keySource is where an issuer's keys are.
type keySource struct {
	remoteSpec
	url        string
	discovered bool
	connection connection
}

// keySource notes that the policy needs an issuer's keys, so that they are fetched ahead of any request.
func (b *builder) keySource(spec *v1beta1.JWTAuthentication) (*keySource, error) {
	source := &keySource{url: spec.JWKSURL, connection: b.connection(spec.AuthConnection)}
	field, what := "jwksUrl", "the key set "
	if spec.IssuerURL != "" {
		source.url, source.discovered = strings.TrimSuffix(spec.IssuerURL, "/"), true
		field, what = "issuerUrl", "the issuer "
	}
	if err := checkURL(source.url); err != nil {
		return nil, expr.At(field, err)
	}
	source.remoteSpec = remoteSpec{
		// The authorities and the timeout are part of the key, so that no tenant's setting bears on another's keys.
		key:     fmt.Sprint(field, " ", source.url, " ", source.connection),
		what:    what + displayURL(source.url),
		refresh: Seconds(spec.TTL, defaultRefresh),
		fetch:   source.fetchKeys,
	}
	b.Needs.remotes = append(b.Needs.remotes, &source.remoteSpec)
	return source, nil
}

// loaded returns the keys if they have been fetched, and otherwise nil.
func (s *keySource) loaded(env *Env) *keySet {
	set, _ := env.remote(&s.remoteSpec).state.Load().value.(*keySet)
	return set
}

// keys returns the keys. It fetches them if there are none, or if they are still the ones given as stale.
func (s *keySource) keys(r *Run, stale any) (*keySet, error) {
	value, err := r.remote(&s.remoteSpec, stale)
	set, _ := value.(*keySet)
	return set, err
}

// verify returns the keys, if one of them has signed a token.
func (s *keySource) verify(r *Run, token *signedToken) (*keySet, error) {
	set, err := s.keys(r, nil)
	if err != nil || set.verifies(token) {
		return set, err
	}
	if set.has(token.keyID) {
		return nil, errNotSigned
	}
	// The issuer may have a new key.
	fresh, err := s.keys(r, set)
	if err != nil || fresh == set || !fresh.verifies(token) {
		return nil, cmp.Or(err, errNotSigned)
	}
	return fresh, nil
}

func (s *keySource) fetchKeys(ctx context.Context, env *Env, previous any) (any, error) {
	set, keysURL := &keySet{id: NewID()}, s.url
	if s.discovered {
		request := outbound{method: http.MethodGet, url: s.url + DiscoveryPath}
		document, err := background(ctx, env).fetchObject(s.connection, request)
		if err != nil {
			return nil, err
		}
		keysURL, _ = document["jwks_uri"].(string)
		set.issuer, _ = document["issuer"].(string)
		set.userInfo, _ = document["userinfo_endpoint"].(string)
		set.authorization, _ = document["authorization_endpoint"].(string)
		set.token, _ = document["token_endpoint"].(string)
		set.endSession, _ = document["end_session_endpoint"].(string)
		if checkURL(keysURL) != nil {
			return nil, errors.New("its discovery document has no usable jwks_uri; check issuerUrl")
		}
	}
	answer, err := background(ctx, env).fetchOK(s.connection, outbound{method: http.MethodGet, url: keysURL})
	if err != nil {
		return nil, err
	}
	set.fingerprint = sha256.Sum256(fmt.Append(nil, set.discovery, answer))
	if known, ok := previous.(*keySet); ok && known.fingerprint == set.fingerprint {
		return known, nil
	}
	var published struct{ Keys *[]json.RawMessage }
	if json.Unmarshal([]byte(answer), &published) != nil || published.Keys == nil {
		return nil, fmt.Errorf("%s is no JSON Web Key Set; check the URL", displayURL(keysURL))
	}
	set.keys = signingKeys(*published.Keys)
	// An issuer that withdraws its last key means it, but one that never had a key is of no use.
	if len(set.keys) == 0 && previous == nil {
		return nil, fmt.Errorf("%s has no public signing key of a supported type and size", displayURL(keysURL))
	}
	return set, nil
}

// signingKeys skips the keys that it cannot use, since issuers also publish keys for other purposes.
func signingKeys(published []json.RawMessage) []jose.JSONWebKey {
	var keys []jose.JSONWebKey
	for _, raw := range published {
		var key jose.JSONWebKey
		if key.UnmarshalJSON(raw) != nil || !key.IsPublic() || key.Use != "" && key.Use != "sig" {
			continue
		}
		public, isRSA := key.Key.(*rsa.PublicKey)
		if !isRSA || minRSABits <= public.N.BitLen() && public.N.BitLen() <= maxRSABits {
			keys = append(keys, key)
		}
	}
	return keys
}

func (s *keySet) has(keyID string) bool {
	return keyID != "" && slices.ContainsFunc(s.keys, func(key jose.JSONWebKey) bool { return key.KeyID == keyID })
}

// verifies reports whether one of the keys has signed a token.
func (s *keySet) verifies(token *signedToken) bool {
	tried := 0
	for _, key := range s.keys {
		otherID := token.keyID != "" && key.KeyID != "" && key.KeyID != token.keyID
		otherAlgorithm := key.Algorithm != "" && key.Algorithm != token.Method.Alg()
		if otherID || otherAlgorithm || tried == maxKeysTried {
			continue
		}
		tried++
		if token.signedBy(key.Key) {
			return true
		}
	}
	return false
}
