package input_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/purser-dev/purser/internal/input"
)

func TestTextsAreNamedInOrderAndCanBeReplaced(t *testing.T) {
	spec := map[string]any{"when": []any{map[string]any{"predicate": "p"}}, "groups": []any{"g"}, "limit": 5}
	var found []string
	for text := range input.Texts("spec", spec) {
		found = append(found, text.Path+" "+text.Key)
		text.Set(text.Value + "!")
	}
	if diff := cmp.Diff([]string{"spec.groups[0] groups", "spec.when[0].predicate predicate"}, found); diff != "" {
		t.Error(diff)
	}
	want := map[string]any{"when": []any{map[string]any{"predicate": "p!"}}, "groups": []any{"g!"}, "limit": 5}
	if diff := cmp.Diff(want, spec); diff != "" {
		t.Error(diff)
	}
}

func TestALoopOverTextsCanStopEarly(t *testing.T) {
	var first string
	for text := range input.Texts("", map[string]any{"a": []any{"x", "y"}, "b": "z"}) {
		first = text.Path
		break
	}
	if first != "a[0]" {
		t.Errorf("the first text is at %q", first)
	}
}
