package evaluator

import (
	"slices"
	"strings"

	"github.com/golang-jwt/jwt/v5"

	"github.com/purser-dev/purser/internal/auth/expr"
)

// asymmetric are the algorithms that a token may use. With a symmetric one, a public key would be the secret.
var asymmetric = []string{"RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA"}

var errNotJWT = refusef("the credential is no JWT with an asymmetric signature")

// tokenParser refuses base64 with stray bits, which would give one token several spellings. go-jose, which reads the keys,
// accepts those, and decodes a token's header several times over.
var tokenParser = jwt.NewParser(jwt.WithStrictDecoding())

// signedToken is a JWT whose signature has not been checked yet.
type signedToken struct {
	*jwt.Token
	keyID  string
	claims map[string]any
}

// exactClaims decodes claims as policies read all JSON: without losing a digit, and no deeper than the limit.
type exactClaims struct{ jwt.MapClaims }

func (c *exactClaims) UnmarshalJSON(text []byte) error {
	value, err := expr.ParseJSON(string(text))
	c.MapClaims, _ = value.(map[string]any)
	return err
}

// parseJWT returns errNotJWT for a text that no issuer's key could verify.
func parseJWT(text string) (*signedToken, error) {
	// The parser would follow a header ten thousand levels deep.
	encodedHeader, _, _ := strings.Cut(text, ".")
	if header, err := tokenParser.DecodeSegment(encodedHeader); err != nil || expr.TooDeep(string(header)) {
		return nil, errNotJWT
	}
	var claims exactClaims
	token, _, err := tokenParser.ParseUnverified(text, &claims)
	if err != nil || claims.MapClaims == nil || !slices.Contains(asymmetric, token.Method.Alg()) {
		return nil, errNotJWT
	}
	// crit lists extensions that a reader has to understand, and Purser knows none.
	if _, critical := token.Header["crit"]; critical {
		return nil, errNotJWT
	}
	keyID, _ := token.Header["kid"].(string)
	return &signedToken{Token: token, keyID: keyID, claims: claims.MapClaims}, nil
}

// signedBy reports whether the signature is that of a public key.
func (t *signedToken) signedBy(key any) bool {
	signed := t.Raw[:strings.LastIndexByte(t.Raw, '.')]
	return t.Method.Verify(signed, t.Signature, key) == nil
}

// payload returns the claims as the issuer wrote them.
func (t *signedToken) payload() ([]byte, error) {
	return tokenParser.DecodeSegment(strings.Split(t.Raw, ".")[1])
}
