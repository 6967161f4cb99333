package repository

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"

	"github.com/purser-dev/purser/internal/input"
)

var (
	separator = regexp.MustCompile(`^---(\s|$)`)
	// preamble is a document's separator, and the comments above its object.
	preamble = regexp.MustCompile(`^(?:(?:---[ \t]*|[ \t]*)(?:#.*)?\r?\n)*`)
)

// rewrite returns a file's text with each converted object in the place of its source.
func rewrite(file input.File, outcomes map[*input.Document]outcome, read map[*input.Document]bool) (text []byte, changed bool, err error) {
	sources := slices.DeleteFunc(slices.Clone(file.Documents), func(d *input.Document) bool { return !read[d] })
	text, line := []byte{}, 1
	for _, part := range splitDocuments(file.Text) {
		line += bytes.Count(part, []byte("\n"))
		inPart := len(sources)
		if bytes.HasSuffix(part, []byte("\n")) {
			inPart, _ = slices.BinarySearchFunc(sources, line, func(d *input.Document, line int) int { return d.Line - line })
		}
		objects, differs := replacements(sources[:inPart], outcomes)
		sources = sources[inPart:]
		if differs {
			changed = true
			if part, err = render(file, part, objects); err != nil {
				return nil, false, err
			}
		}
		text = append(text, part...)
	}
	return text, changed, nil
}

// replacements keeps a refused object as it was, so that nothing is lost.
func replacements(sources []*input.Document, outcomes map[*input.Document]outcome) (objects []*input.Document, differs bool) {
	for _, source := range sources {
		if o := outcomes[source]; o.refused() {
			objects = append(objects, source)
		} else {
			objects = append(objects, o.out...)
			differs = differs || !o.passed(source)
		}
	}
	return objects, differs
}

func splitDocuments(text []byte) (parts [][]byte) {
	for line := range bytes.Lines(text) {
		if len(parts) == 0 || separator.Match(line) {
			parts = append(parts, nil)
		}
		parts[len(parts)-1] = append(parts[len(parts)-1], line...)
	}
	return parts
}

func render(file input.File, old []byte, objects []*input.Document) (text []byte, err error) {
	if strings.EqualFold(filepath.Ext(file.Name), ".json") {
		text, err = renderJSON(objects)
	} else {
		text, err = renderYAML(old, objects)
	}
	if bytes.Contains(old, []byte("\r\n")) {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\n"), []byte("\r\n"))
	}
	return text, err
}

func renderYAML(old []byte, objects []*input.Document) ([]byte, error) {
	text := slices.Clone(preamble.Find(old))
	if len(text) == 0 && separator.Match(old) {
		text = []byte("---\n")
	}
	if len(objects) == 0 {
		return append(text, "# What was here is now part of other objects.\n"...), nil
	}
	for i, object := range objects {
		var encoded []byte
		var err error
		if i == 0 || object.Origin() != objects[i-1].Origin() {
			// The first object takes the source's place, and so its layout and comments.
			encoded, err = object.YAML()
		} else {
			encoded, err = yaml.JSONToYAML(object.JSON)
		}
		if err != nil {
			return nil, object.Errorf("", "%v", err)
		}
		if i > 0 {
			text = append(text, "---\n"...)
		}
		text = append(text, encoded...)
	}
	return text, nil
}

func renderJSON(objects []*input.Document) ([]byte, error) {
	var value any = List(objects)
	if len(objects) == 1 {
		value = json.RawMessage(objects[0].JSON)
	}
	text, err := json.MarshalIndent(value, "", "  ")
	return append(text, '\n'), err
}

// List is the objects as a List of Kubernetes, for encoding as JSON.
func List(objects []*input.Document) map[string]any {
	items := make([]json.RawMessage, len(objects))
	for i, object := range objects {
		items[i] = object.JSON
	}
	return map[string]any{"apiVersion": "v1", "kind": "List", "items": items}
}
