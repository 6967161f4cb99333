package input

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
)

// Text is a string somewhere in decoded JSON.
type Text struct {
	// Path is the way to it, as in spec.rules[0].name. Key is its field, or that of the list that holds it.
	Path, Key string
	Value     string
	// Set replaces it in the JSON.
	Set func(string)
}

// Texts yields the strings below value, which is at path, in the order of their fields' names.
func Texts(path string, value any) iter.Seq[Text] {
	return func(yield func(Text) bool) { walk(Text{Path: path, Set: func(string) {}}, value, yield) }
}

// walk returns false once yield has. at says where value is.
func walk(at Text, value any, yield func(Text) bool) bool {
	switch value := value.(type) {
	case string:
		at.Value = value
		return yield(at)
	case []any:
		for i, item := range value {
			next := Text{Path: fmt.Sprintf("%s[%d]", at.Path, i), Key: at.Key, Set: func(text string) { value[i] = text }}
			if !walk(next, item, yield) {
				return false
			}
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			next := Text{Path: strings.TrimPrefix(at.Path+"."+key, "."), Key: key, Set: func(text string) { value[key] = text }}
			if !walk(next, value[key], yield) {
				return false
			}
		}
	}
	return true
}
