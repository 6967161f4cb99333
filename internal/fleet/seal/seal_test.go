package seal_test

import (
	"bytes"
	"encoding/base64"
	"errors"
	"testing"

	"github.com/purser-dev/purser/api/v1beta1"
	"github.com/purser-dev/purser/internal/fleet/seal"
)

func key(t *testing.T, fill byte) seal.Key {
	t.Helper()
	k, err := seal.NewKey(bytes.Repeat([]byte{fill}, 32))
	if err != nil {
		t.Fatal(err)
	}
	return k
}

func TestOnlyItsAgentOpensAReplica(t *testing.T) {
	own, other, hub := key(t, 1), key(t, 2), seal.Sealer("hub key")
	sealed, err := hub.Seal("a.base", own.Public(), &v1beta1.PolicyContent{Prune: v1beta1.PruneAll}, "digest")
	if err != nil {
		t.Fatal(err)
	}
	if content, err := own.Open("a.base", sealed); err != nil || content.Prune != v1beta1.PruneAll {
		t.Fatalf("its own agent got %v, %v", content, err)
	}
	if _, err := other.Open("a.base", sealed); !errors.Is(err, seal.ErrOtherKey) {
		t.Errorf("another agent got %v", err)
	}
	if _, err := own.Open("b.base", sealed); !errors.Is(err, seal.ErrOtherKey) {
		t.Errorf("under another name it gave %v", err)
	}
	stored := seal.Fingerprint(sealed.Data)
	for name, holds := range map[string]bool{
		"":                hub.Holds("a.base", own.Public(), "digest", sealed, stored),
		"other content":   hub.Holds("a.base", own.Public(), "other", sealed, stored),
		"a new agent key": hub.Holds("a.base", other.Public(), "digest", sealed, stored),
		"edited data":     hub.Holds("a.base", own.Public(), "digest", sealed, seal.Fingerprint(nil)),
		"a guessed key":   seal.Sealer("guess").Holds("a.base", own.Public(), "digest", sealed, stored),
	} {
		if holds != (name == "") {
			t.Errorf("with %q, Holds is %t", name, holds)
		}
	}
}

func TestFormatOneStillOpens(t *testing.T) {
	data, _ := base64.StdEncoding.DecodeString("e1rvhw61bvwAe1fXhIqtQVab8AAWIvRe3KPmW643ZX33izd6ThWWCR8EBKl99LOOn8z6qbu+NW2rpn6ktK/R")
	if content, err := key(t, 1).Open("a.base", &v1beta1.SealedContent{Version: 1, Data: data}); err != nil || content.Prune != v1beta1.PruneAll {
		t.Errorf("got %v, %v", content, err)
	}
}
