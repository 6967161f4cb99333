// Package envelope is the format of "purser encrypt". A value is sealed with a key of its own, which is wrapped for
// an RSA key in Vault. So anyone can encrypt without reaching Vault, and only Vault can unwrap.
//
// The text is purser:v1:KEY-ID:WRAPPED-KEY:SEALED-VALUE. It is kept in git, so it can never change.
package envelope

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"fmt"
	"strings"

	"github.com/purser-dev/purser/internal/kube"
)

const (
	prefix  = "purser:v1:"
	keySize = 32
	// MaxValue is the longest value whose envelope fits a field of the API.
	MaxValue = 190 << 10
)

// ErrNotForNamespace is all that can be told of a value that does not open.
var ErrNotForNamespace = errors.New("it was encrypted for another namespace, or is damaged")

// Envelope is a parsed ciphertext.
type Envelope struct {
	// KeyID identifies the public key.
	KeyID string
	// WrappedKey is in RSA-OAEP with SHA-256, as Vault's transit engine decrypts it.
	WrappedKey []byte
	sealed     []byte
}

// KeyID identifies a public key in PEM.
func KeyID(publicKey string) (string, error) {
	_, id, err := parseKey(publicKey)
	return id, err
}

func parseKey(text string) (*rsa.PublicKey, string, error) {
	if block, _ := pem.Decode([]byte(text)); block != nil {
		parsed, _ := x509.ParsePKIXPublicKey(block.Bytes)
		if key, ok := parsed.(*rsa.PublicKey); ok {
			return key, kube.Digest(16, string(block.Bytes)), nil
		}
	}
	return nil, "", errors.New("the key is not an RSA public key in PEM")
}

// Seal encrypts a value so that it opens only for one namespace.
func Seal(publicKey, namespace string, value []byte) (string, error) {
	if len(value) > MaxValue {
		return "", fmt.Errorf("the value is longer than the %d KiB that a field holds", MaxValue>>10)
	}
	public, id, err := parseKey(publicKey)
	if err != nil {
		return "", err
	}
	key := make([]byte, keySize)
	_, _ = rand.Read(key) // never fails
	wrapped, err := rsa.EncryptOAEP(sha256.New(), rand.Reader, public, key, nil)
	if err != nil {
		return "", err
	}
	aead, err := newAEAD(key)
	if err != nil {
		return "", err
	}
	encode := base64.RawURLEncoding.EncodeToString
	return prefix + id + ":" + encode(wrapped) + ":" + encode(aead.Seal(nil, nil, value, []byte(prefix+namespace))), nil
}

// Parse splits a ciphertext.
func Parse(text string) (Envelope, error) {
	rest, known := strings.CutPrefix(strings.TrimSpace(text), prefix)
	if !known {
		return Envelope{}, errors.New("its format is of a later release of Purser")
	}
	if parts := strings.Split(rest, ":"); len(parts) == 3 {
		wrapped, wrappedErr := base64.RawURLEncoding.DecodeString(parts[1])
		sealed, sealedErr := base64.RawURLEncoding.DecodeString(parts[2])
		if wrappedErr == nil && sealedErr == nil {
			return Envelope{KeyID: parts[0], WrappedKey: wrapped, sealed: sealed}, nil
		}
	}
	return Envelope{}, errors.New("it is damaged or cut short")
}

// Open returns the value, given the unwrapped key.
func (e Envelope) Open(key []byte, namespace string) ([]byte, error) {
	if aead, err := newAEAD(key); err == nil {
		if value, err := aead.Open([]byte{}, nil, e.sealed, []byte(prefix+namespace)); err == nil {
			return value, nil
		}
	}
	return nil, ErrNotForNamespace
}

func newAEAD(key []byte) (cipher.AEAD, error) {
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}
