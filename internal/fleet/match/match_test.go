package match_test

import (
	"encoding/json"
	"flag"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/runtime"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"github.com/purser-dev/purser/api/v1beta1"
	"github.com/purser-dev/purser/internal/fleet/match"
)

// Every run draws the same cases, unless -rapid.seed says otherwise.
func init() { _ = flag.Set("rapid.seed", "1") }

func parse(t *testing.T, text string) (object match.Object) {
	t.Helper()
	raw, err := yaml.YAMLToJSON([]byte(text))
	if err == nil {
		err = utiljson.Unmarshal(raw, &object)
	}
	if err != nil {
		t.Fatal(err)
	}
	return object
}

func ruleFor(require v1beta1.Requirement, fields match.Object) (*match.Rule, error) {
	fields["apiVersion"], fields["kind"] = "example.com/v1", "Thing"
	raw, err := json.Marshal(fields)
	if err != nil {
		return nil, err
	}
	return match.Compile(v1beta1.PolicyRule{Name: "r", Require: require, Object: runtime.RawExtension{Raw: raw}})
}

func mustRule(t *testing.T, require v1beta1.Requirement, text string) *match.Rule {
	t.Helper()
	rule, err := ruleFor(require, parse(t, text))
	if err != nil {
		t.Fatal(err)
	}
	return rule
}

func TestCreationListsWhatIsSet(t *testing.T) {
	for text, want := range map[string]string{
		`{metadata: {name: a, namespace: b}}`:                                        "",
		`{metadata: {name: a, labels: {k: v}}, spec: {size: 2}, status: {up: true}}`: "metadata.labels.k: (none) -> \"v\"\nspec.size: (none) -> 2",
	} {
		if got := match.Format(mustRule(t, v1beta1.RequireContains, text).Creation()); got != want {
			t.Errorf("creating %s shows %q, want %q", text, got, want)
		}
	}
}

func TestCompareAndEdit(t *testing.T) {
	const contains, exactly, holds = v1beta1.RequireContains, v1beta1.RequireExactly, ""
	for name, c := range map[string]struct {
		require            v1beta1.Requirement
		want, live, edited string
	}{
		"versions are not quantities":     {contains, `v: "1.10"`, `v: "1.1"`, `v: "1.10"`},
		"leading zeros count":             {exactly, `v: "007"`, `v: "7"`, `v: "007"`},
		"a boolean and its text":          {contains, `v: true`, `v: "true"`, holds},
		"a command is in order":           {exactly, `command: [a, b]`, `command: [b, a]`, `command: [a, b]`},
		"an argument is added last":       {contains, `args: [--v=4]`, `args: [serve, --v=2]`, `args: [serve, --v=2, --v=4]`},
		"an argument is added in place":   {contains, `args: [serve, --v]`, `args: [--v]`, `args: [serve, --v]`},
		"other lists are sets":            {contains, `verbs: [get, list]`, `verbs: [watch, list, get]`, holds},
		"an item is found by its key":     {contains, `l: [{key: k, value: new}]`, `l: [{key: k, value: old}]`, `l: [{key: k, value: new}]`},
		"another effect is another item":  {contains, `l: [{key: k, effect: a}]`, `l: [{key: k, effect: b}]`, `l: [{key: k, effect: b}, {key: k, effect: a}]`},
		"items keep their order":          {contains, `l: [{name: a, v: 1}]`, `l: [{name: b}, {name: a}]`, `l: [{name: b}, {name: a, v: 1}]`},
		"a variable has one source":       {contains, `env: [{name: A, value: x}]`, `env: [{name: A, valueFrom: {f: g}}]`, `env: [{name: A, value: x}]`},
		"a subset of an item":             {contains, `l: [{verbs: [get]}]`, `l: [{verbs: [get, delete], more: 1}]`, holds},
		"a quantity is for the server":    {contains, `l: [{max: 1024Mi, f: false}]`, `l: [{max: 1Gi}]`, `l: [{max: 1024Mi, f: false}]`},
		"a version is another item":       {contains, `l: [{v: "1.10"}]`, `l: [{v: "1.1"}]`, `l: [{v: "1.1"}, {v: "1.10"}]`},
		"pairing is not greedy":           {contains, `l: [{a: 1}, {a: 1, b: 2}]`, `l: [{a: 1, b: 2}, {a: 1, b: 3}]`, holds},
		"an empty list is not a wildcard": {contains, `l: []`, `l: [a]`, `l: [a]`},
		"status is never written":         {contains, `status: {phase: A}`, `status: {phase: B}`, `status: {phase: B}`},
		"a missing count is zero":         {contains, `status: {failed: 0}`, `status: {}`, holds},
		"unlisted fields stay":            {exactly, `a: {b: 1}`, `{a: {b: 1, c: 2}, d: 3}`, `{a: {b: 1}, d: 3}`},
		"labels follow the requirement":   {exactly, `metadata: {labels: {a: b}}`, `metadata: {uid: u, labels: {c: d}}`, `metadata: {uid: u, labels: {a: b}}`},
	} {
		t.Run(name, func(t *testing.T) {
			rule, live := mustRule(t, c.require, c.want), parse(t, c.live)
			if differences := rule.Compare(live); (len(differences) == 0) != (c.edited == holds) {
				t.Fatalf("the differences are %q", match.Format(differences))
			}
			if c.edited == holds {
				c.edited = c.live
			}
			if diff := cmp.Diff(parse(t, c.edited), rule.Edit(live)); diff != "" {
				t.Errorf("the edit (-want +got):\n%s", diff)
			}
		})
	}
}

// values draws from few keys and values, so that the two sides often meet. It leaves out null and the empty list,
// which ask for what Contains may not do.
func values(depth int) *rapid.Generator[any] {
	scalars := rapid.SampledFrom([]any{"a", "b", "1", int64(1), int64(2), true})
	if depth == 0 {
		return scalars
	}
	return rapid.OneOf(scalars, objects(depth-1).AsAny(), rapid.SliceOfN(values(depth-1), 1, 3).AsAny())
}

func objects(depth int) *rapid.Generator[match.Object] {
	return rapid.MapOfN(rapid.SampledFrom([]string{"name", "key", "args", "list", "x"}), values(depth), 0, 3)
}

func TestEnforcingSatisfiesAndThenRests(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		require := rapid.SampledFrom([]v1beta1.Requirement{v1beta1.RequireContains, v1beta1.RequireExactly}).Draw(t, "require")
		rule, err := ruleFor(require, objects(3).Draw(t, "want"))
		if err != nil {
			t.Fatal(err)
		}
		live := objects(3).Draw(t, "live")
		original := runtime.DeepCopyJSON(live)
		edited := rule.Edit(live)
		if left := rule.Compare(edited); len(left) > 0 {
			t.Fatalf("after enforcing: %s", match.Format(left))
		}
		if diff := cmp.Diff(edited, rule.Edit(edited)) + cmp.Diff(original, live); diff != "" {
			t.Fatalf("enforcing again, or the input, changed:\n%s", diff)
		}
	})
}

func TestDropRepeats(t *testing.T) {
	after := parse(t, `{args: [a, a], spec: {l: [{a: 1, b: [c, c]}, {a: 1}, {a: 2}]}}`)
	match.DropRepeats(parse(t, `{args: [a], spec: {l: [{a: 1, b: [c]}]}}`), after)
	if diff := cmp.Diff(parse(t, `{args: [a, a], spec: {l: [{a: 1, b: [c]}, {a: 2}]}}`), after); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestBrokenBy(t *testing.T) {
	cpu := mustRule(t, v1beta1.RequireApplied, `{metadata: {name: x}, spec: {cpu: 1000m}}`)
	stored := parse(t, `spec: {cpu: "1"}`)
	absent := mustRule(t, v1beta1.RequireAbsent, `metadata: {name: x}`)
	for name, c := range map[string]struct {
		rule          *match.Rule
		before, after match.Object
		want          bool
	}{
		"a normalised value is changed": {cpu.AsStored(stored), stored, parse(t, `spec: {cpu: "2"}`), true},
		"another field is changed":      {cpu.AsStored(stored), stored, parse(t, `spec: {cpu: "1", more: 1}`), false},
		"it did not hold before":        {cpu, parse(t, `spec: {cpu: "3"}`), parse(t, `spec: {cpu: "2"}`), false},
		"the object is deleted":         {cpu, stored, nil, true},
		"a forbidden object is created": {absent, nil, stored, true},
	} {
		if _, got := c.rule.BrokenBy(c.before, c.after); got != c.want {
			t.Errorf("%s: broken is %t", name, got)
		}
	}
}

func TestCompileNamesTheMistake(t *testing.T) {
	const object = `apiVersion: v1, kind: Secret`
	for text, want := range map[string]string{
		`{object: {kind: Secret}}`:                                                             "apiVersion",
		`{object: {` + object + `, metadata: {name: 7}}}`:                                      "must be strings",
		`{object: {` + object + `, stringData: {pin: 1234}}}`:                                  "stringData",
		`{object: {` + object + `, status: {phase: A}}}`:                                       "cannot be applied",
		`{object: {` + object + `, metadata: {name: a}}, objectSelector: {}}`:                  "remove one",
		`{object: {` + object + `, metadata: {namespace: a}}, namespaceSelector: {}}`:          "remove one",
		`{object: {` + object + `}, namespaceSelector: {include: ["["]}}`:                      "pattern",
		`{object: {` + object + `}, objectSelector: {matchExpressions: [{operator: Almost}]}}`: "Almost",
		`{object: {` + object + `}, readyWhen: "1 + 1"}`:                                       "not true or false",
		`{object: {` + object + `}, readyWhen: "self.ready"}`:                                  "`object`",
		`{object: {` + object + `}, require: Future}`:                                          "not known",
	} {
		var spec v1beta1.PolicyRule
		if err := yaml.UnmarshalStrict([]byte(text), &spec); err != nil {
			t.Fatal(err)
		}
		if _, err := match.Compile(spec); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "1234") {
			t.Errorf("%s: want an error with %q and no value, got %v", text, want, err)
		}
	}
}
