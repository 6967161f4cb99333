package kube

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation"
)

// Stored data is found by these forms, so they can never change.
func TestDerivedFormsAreFrozen(t *testing.T) {
	owner := Owner{ClusterID: "eu-1", Kind: "Bucket", Namespace: "shop", Name: "photos"}
	for _, c := range [][2]string{
		{owner.Mark(), "v1/eu-1/Bucket/shop/photos"},
		{Digest(16, "a", "b"), "3c9d591045bc8876"},
		{Shorten(strings.Repeat("ab.", 10)+"c", 19), "ab.ab-4f0575c83b97"},
		{Shorten("short", 19), "short"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
	if parsed, ok := ParseMark(owner.Mark()); !ok || parsed != owner {
		t.Errorf("the mark reads back as %v", parsed)
	}
}

func TestDigestKeepsItsPartsApart(t *testing.T) {
	if Digest(16, "ab", "c") == Digest(16, "a", "bc") {
		t.Error("moving a letter to the next part changed nothing")
	}
}

func TestShortenedNamesStayValid(t *testing.T) {
	name := strings.Repeat("a-b.", 20) + "c"
	for limit := 14; limit < len(name); limit++ {
		if short := Shorten(name, limit); len(short) > limit || len(validation.IsDNS1123Subdomain(short)) > 0 {
			t.Errorf("limit %d gives %q", limit, short)
		}
	}
}
