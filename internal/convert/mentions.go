package convert

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/purser-dev/purser/api/v1beta1"
	"github.com/purser-dev/purser/internal/input"
)

// apiVersion finds a group and version that stand by themselves, unlike those in a URL.
var apiVersion = regexp.MustCompile(`(?:^|[\s"'=])([-a-z0-9.]+)/v\d+(?:(?:alpha|beta)\d+)?(?:$|[\s"'\\,}])`)

// GroupIn returns the first API group of a replaced project that a text has as an apiVersion, or "".
func GroupIn(text []byte) string {
	for _, match := range apiVersion.FindAllSubmatch(text, -1) {
		if group := string(match[1]); ProjectOf(group) != "" {
			return group
		}
	}
	return ""
}

// mention is a field whose value names an API group of a replaced project.
type mention struct{ path, group string }

// findMentions returns the first mention of each group in an object. Metadata and status only say where it came from.
func findMentions(object []byte) (found []mention) {
	var top map[string]any
	if json.Unmarshal(object, &top) != nil {
		return nil
	}
	delete(top, "metadata")
	delete(top, "status")
	for text := range input.Texts("", top) {
		group := groupOfField(text.Key, text.Value)
		if group != "" && !slices.ContainsFunc(found, func(m mention) bool { return m.group == group }) {
			found = append(found, mention{text.Path, group})
		}
	}
	return found
}

func groupOfField(key, value string) string {
	isGroup := key == "group" || strings.HasPrefix(key, "apiGroup")
	if isGroup && ProjectOf(value) != "" {
		return value
	}
	return GroupIn([]byte(value))
}

// warnOfMentions is for an object that is passed on. A patch, a role or a template that names the old kinds does not
// fail once they are gone: it just stops applying.
func (j *job) warnOfMentions() {
	for _, m := range findMentions(j.JSON) {
		j.warn(m.path, "this names %s of %s and is passed on unchanged; rewrite it for the kinds of %s, or it does not apply to what converts",
			m.group, ProjectOf(m.group), v1beta1.GroupVersion.Group)
	}
}

// warnOfRules is for a converted policy, whose rules keep the objects that they had.
func (j *job) warnOfRules() {
	for _, d := range j.out {
		if d.Kind != "FleetPolicy" {
			continue
		}
		for _, m := range findMentions(d.JSON) {
			j.warn("", "its rules name %s and are not converted, so they work only while the clusters keep %s", m.group, ProjectOf(m.group))
		}
	}
}
