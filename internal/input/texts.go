package input

import (
	"fmt"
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

// Texts returns the strings below value, which is at path, in the order of their fields' names.
func Texts(path string, value any) []Text {
	var texts []Text
	var visit func(path, key string, value any, set func(string))
	visit = func(path, key string, value any, set func(string)) {
		switch value := value.(type) {
		case string:
			texts = append(texts, Text{Path: path, Key: key, Value: value, Set: set})
		case []any:
			for i, item := range value {
				visit(fmt.Sprintf("%s[%d]", path, i), key, item, func(text string) { value[i] = text })
			}
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(value)) {
				visit(strings.TrimPrefix(path+"."+key, "."), key, value[key], func(text string) { value[key] = text })
			}
		}
	}
	visit(path, "", value, func(string) {})
	return texts
}
