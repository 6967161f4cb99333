// Package render runs the two template stages of a policy: the hub's for each cluster, and then the member's.
//
// Each string of an object is a template of its own, which is what keeps a value from altering the structure
// around it.
package render

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"text/template"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/purser-dev/purser/internal/fleet/match"
)

// The bounds of one render: of a policy for one cluster, or of one rule for one object.
const (
	maxOutput = 1 << 20
	maxSteps  = 1_000_000
	// maxWork is about the number of bytes that may pass through functions.
	maxWork = 256 << 20
	maxTime = 10 * time.Second
)

// Reader is what templates read from. An object that does not exist is nil, and so is one of an unknown kind.
// The results belong to the caller.
type Reader interface {
	Get(ctx context.Context, kind schema.GroupVersionKind, namespace, name string) (match.Object, error)
	List(ctx context.Context, kind schema.GroupVersionKind, namespace string, selector labels.Selector) ([]match.Object, error)
}

// stage is a pair of delimiters.
type stage struct{ left, right string }

var (
	hubStage    = stage{"{{hub", "hub}}"}
	memberStage = stage{"{{", "}}"}
)

// quotedLiteral matches, in raw text, a YAML value that is one typed action between quotes, which have to go.
var quotedLiteral = map[stage]*regexp.Regexp{hubStage: quotedAction(`hub`), memberStage: quotedAction(``)}

func quotedAction(word string) *regexp.Regexp {
	action := `\{\{` + word + `(?:-? *copy(?:Secret|ConfigMap)Data [^\n|]*|[^\n]*\| *to(?:Int|Bool|Literal) *-?)` + word + `\}\}`
	return regexp.MustCompile(`(?m)([:-] +)(?:'(` + action + `)'|"(` + action + `)") *$`)
}

// renderer runs one stage's templates, one at a time.
type renderer struct {
	stage
	reader Reader
	parsed map[string]*template.Template
	// read, if set, hears of each value that a template has read.
	read func(what string, value any)
	run
}

// run is the state of one render.
type run struct {
	ctx         context.Context
	deadline    time.Time
	steps, work int
	written     int
	// sensitive is set once a secret value has been read. Errors then quote nothing that a template has computed.
	sensitive bool
	skipped   bool
	execution
}

// execution is the state of one string's template.
type execution struct {
	source string
	// raw is set for the text of a raw rule, whose output is never a typed value.
	raw bool
	out bytes.Buffer
	// literal is the last output that was marked as a typed value.
	literal string
	// missing is why the last read found nothing.
	missing string
	member  memberText
}

func newRenderer(s stage, reader Reader) *renderer {
	return &renderer{stage: s, reader: reader, parsed: map[string]*template.Template{}}
}

func (r *renderer) begin(ctx context.Context) {
	r.run = run{ctx: ctx, deadline: time.Now().Add(maxTime)}
}

// Write takes the output of the running template.
func (r *renderer) Write(p []byte) (int, error) {
	if r.written += len(p); r.written > maxOutput {
		return 0, plainf("the output is over %d KiB", maxOutput>>10)
	}
	return r.out.Write(p)
}

// tick is called in every loop and function, since text/template cannot be interrupted.
func (r *renderer) tick() (string, error) {
	switch r.steps++; {
	case r.steps > maxSteps || r.work > maxWork:
		return "", plainf("the template does too much work")
	case time.Now().After(r.deadline):
		return "", plainf("the template takes more than %s", maxTime)
	}
	return "", r.ctx.Err()
}

// text renders one string as text.
func (r *renderer) text(source string, data match.Object, raw bool) (string, error) {
	r.execution = execution{source: source, raw: raw}
	if !strings.Contains(source, r.left) {
		return source, nil
	}
	if raw {
		source = quotedLiteral[r.stage].ReplaceAllString(source, "$1$2$3")
	}
	parsed, err := r.parse(source)
	if err != nil {
		return "", err
	}
	if err := parsed.Execute(r, data); err != nil && !r.skipped {
		return "", r.explain(err)
	}
	return r.out.String(), nil
}

// value renders every string in a decoded JSON value, keys included, into a new one.
func (r *renderer) value(path string, value any, data match.Object) (any, error) {
	switch value := value.(type) {
	case string:
		text, err := r.text(value, data, false)
		var result any = text
		if err == nil && r.literal != "" && strings.TrimSpace(text) == r.literal {
			result, err = r.typed()
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		return result, nil
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			var err error
			if items[i], err = r.value(fmt.Sprintf("%s[%d]", path, i), item, data); err != nil || r.skipped {
				return nil, err
			}
		}
		return items, nil
	case match.Object:
		return r.fields(path, value, data)
	}
	return value, nil
}

func (r *renderer) fields(path string, object, data match.Object) (match.Object, error) {
	rendered := make(match.Object, len(object))
	for _, key := range slices.Sorted(maps.Keys(object)) {
		at := strings.TrimPrefix(path+"."+key, ".")
		name, err := r.text(key, data, false)
		if _, taken := rendered[name]; err == nil && taken {
			err = errors.New("two keys render to the same text")
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", at, err)
		}
		if rendered[name], err = r.value(at, object[key], data); err != nil || r.skipped {
			return nil, err
		}
	}
	return rendered, nil
}

// typed returns the value of a string that consists of one toInt, toBool, toLiteral or copied data.
func (r *renderer) typed() (any, error) {
	value, err := decodeYAML(r.literal)
	if err != nil {
		return nil, errors.New("what toLiteral printed is not YAML")
	}
	if r.stage == hubStage {
		value = Quote(value)
	}
	return value, nil
}
