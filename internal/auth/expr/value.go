package expr

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/purser-dev/purser/api/v1beta1"
)

// Value is a compiled constant, selector, template or expression.
type Value interface {
	// Get returns plain data, which the caller must not change.
	Get(*Document) (any, error)
}

// FieldError is a mistake in a spec, or a failure of an expression, with the place of the field.
type FieldError struct {
	Path string
	Err  error
}

func (e *FieldError) Error() string { return e.Path + ": " + e.Err.Error() }
func (e *FieldError) Unwrap() error { return e.Err }

// At puts a field's name, or an index such as "[2]", before the path of an error. It keeps nil.
func At(field string, err error) error {
	if err == nil {
		return nil
	}
	inner, nested := err.(*FieldError) //nolint:errorlint // only a direct wrapper continues the path
	if !nested {
		return &FieldError{field, err}
	}
	if inner.Path[0] != '[' {
		field += "."
	}
	return &FieldError{field + inner.Path, inner.Err}
}

// AtIndex is At for an item of a list.
func AtIndex(index int, err error) error {
	if err == nil {
		return nil
	}
	return At(fmt.Sprintf("[%d]", index), err)
}

// CountSet counts the true arguments, for fields of which one must be set.
func CountSet(set ...bool) (count int) {
	for _, is := range set {
		if is {
			count++
		}
	}
	return count
}

type constant struct{ data any }

func (c constant) Get(*Document) (any, error) { return c.data, nil }

// CompileValue compiles a value that has to be set.
func CompileValue(spec v1beta1.AuthValue) (Value, error) {
	switch {
	case CountSet(spec.Value != nil, spec.Selector != "", spec.Expression != "") != 1:
		return nil, errors.New("set exactly one of value, selector and expression")
	case spec.Value != nil:
		data, err := ParseJSON(string(spec.Value.Raw))
		return constant{data}, At("value", err)
	case spec.Expression != "":
		e, err := CompileExpression(spec.Expression)
		return e, At("expression", err)
	case isTemplate(spec.Selector):
		t, err := CompileTemplate(spec.Selector)
		return t, At("selector", err)
	default:
		s, err := CompileSelector(spec.Selector)
		return s, At("selector", err)
	}
}

// CompileOptional compiles a value that may be missing or empty, and is then nil.
func CompileOptional(spec *v1beta1.AuthValue) (Value, error) {
	if spec == nil || *spec == (v1beta1.AuthValue{}) {
		return nil, nil
	}
	return CompileValue(*spec)
}

// TextOf evaluates a value and renders it. A nil value is "".
func TextOf(value Value, d *Document) (string, error) {
	if value == nil {
		return "", nil
	}
	data, err := value.Get(d)
	if err != nil {
		return "", err
	}
	return Text(data)
}

// Property is a value with a name.
type Property struct {
	Name string
	Value
}

// Properties are values in the order of their names.
type Properties []Property

// CompileProperties compiles values by name.
func CompileProperties(specs v1beta1.AuthValues) (Properties, error) {
	var properties Properties
	for _, name := range slices.Sorted(maps.Keys(specs)) {
		if name == "" {
			return nil, errors.New("a name is empty")
		}
		value, err := CompileValue(specs[name])
		if err != nil {
			return nil, At(name, err)
		}
		properties = append(properties, Property{name, value})
	}
	return properties, nil
}

// Object evaluates every property into a new object.
func (p Properties) Object(d *Document) (map[string]any, error) {
	object := make(map[string]any, len(p))
	for _, property := range p {
		var err error
		if object[property.Name], err = property.Get(d); err != nil {
			return nil, At(property.Name, err)
		}
	}
	return object, nil
}
