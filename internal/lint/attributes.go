package lint

import (
	"encoding/json"
	"strings"

	"github.com/purser-dev/purser/internal/auth/expr"
	"github.com/purser-dev/purser/internal/auth/policy"
	"github.com/purser-dev/purser/internal/input"
)

// attributes warns of each expression and selector of a policy that reads what no request has.
func (l *linter) attributes(s subject) {
	var object struct {
		Spec any `json:"spec"`
	}
	if json.Unmarshal(s.JSON, &object) != nil {
		return
	}
	for text := range input.Texts("spec", object.Spec) {
		// A constant can have fields of any name.
		if !strings.Contains(text.Path, ".value.") && !strings.Contains(text.Path, ".value[") {
			l.attributesOf(s, text)
		}
	}
}

func (l *linter) attributesOf(s subject, text input.Text) {
	var unknown []string
	var result string
	switch text.Key {
	case "predicate", "expression", "cost":
		unknown, result = expr.UnknownInCEL(text.Value), "reading it always fails"
	case "selector":
		unknown, result = expr.UnknownInSelector(text.Value), "it is always empty"
	}
	for _, name := range unknown {
		// A limit also finds under auth whatever an AuthPolicy's filters export.
		if s.Kind != policy.KindRateLimitPolicy || !strings.HasPrefix(name, "auth.") {
			l.report(Warning, s.Document, text.Path, "no request has %s, so %s; see the attributes in docs/auth/rules.md", name, result)
		}
	}
}
