package plan

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/purser-dev/purser/api/v1beta1"
)

// Stored data is found and recognised by these forms, so they can never change.
func TestDerivedFormsAreFrozen(t *testing.T) {
	prefix := Prefix(v1beta1.VaultConnectionSpec{}, "eu-1")
	for _, c := range [][2]string{
		{KeyPath(EnginePath(prefix, "shop", "crypto"), "orders"), "purser/eu-1/shop/crypto/keys/orders"},
		{EnginePath(prefix, "tune", "tune"), "purser/eu-1/tune/tune_"},
		{TrialKey("orders"), "_trial.orders"},
		{FingerprintOf(keyOf(1, 1700000000)).Digest, "7105d1f1692f4625"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

// keyOf is a key with one version per second given, of which those below minDecryption are hidden.
func keyOf(minDecryption int32, created ...int64) Key {
	key := Key{Shape: Shape{Type: "aes256-gcm96"}, Config: Config{MinDecryption: minDecryption}, Versions: map[int32]Version{}}
	for _, second := range created {
		if key.Latest++; key.Latest >= minDecryption {
			key.Versions[key.Latest] = Version{Created: time.Unix(second, 0)}
		}
	}
	return key
}

func TestFingerprint(t *testing.T) {
	recorded := FingerprintOf(keyOf(1, 10, 20))
	otherType := keyOf(1, 10, 20)
	otherType.Type = "chacha20-poly1305"
	for name, c := range map[string]struct {
		key  Key
		want bool
	}{
		"unchanged":                     {keyOf(1, 10, 20), true},
		"rotated":                       {keyOf(1, 10, 20, 30), true},
		"rotated, and the rest hidden":  {keyOf(3, 10, 20, 30), true},
		"restored from an older backup": {keyOf(1, 10), false},
		"replaced and rotated":          {keyOf(1, 40, 41), false},
		"replaced by another type":      {otherType, false},
	} {
		if got := recorded.Matches(c.key); got != c.want {
			t.Errorf("%s: matches is %t", name, got)
		}
	}
}

func TestAdoptable(t *testing.T) {
	spec := v1beta1.VaultConnectionSpec{AdoptablePaths: []string{"managed/kv/{namespace}/*", "shared/transit"}}
	for path, want := range map[string]bool{
		"managed/kv/shop/db": true, "shared/transit": true,
		"managed/kv/shop2/db": false, "managed/kv/Shop/db": false, "managed/kv/shop": false, "managed/kv/shop/db/deeper": false, "managed/kv/{namespace}/db": false,
	} {
		if got := Adoptable(spec, "shop", path); got != want {
			t.Errorf("%s: adoptable is %t", path, got)
		}
	}
}

func TestManualGivesThePolicyThatIsTested(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/vault.md")
	if err != nil {
		t.Fatal(err)
	}
	base := OperatorPolicy("purser/eu-1")
	adoption := strings.TrimPrefix(OperatorPolicy("purser/eu-1", "managed/kv/{namespace}/*"), base)
	for _, policy := range []string{base, adoption} {
		if !strings.Contains(string(manual), "```hcl\n"+policy+"```") {
			t.Errorf("docs/vault.md lacks:\n%s", policy)
		}
	}
}
