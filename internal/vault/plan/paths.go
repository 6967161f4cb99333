// Package plan decides what has to change in Vault. It is pure: it sees only what it is given.
package plan

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/purser-dev/purser/api/v1beta1"
)

// Derived names hold "_" wherever they must not meet a user's, since no Kubernetes name can hold one.

// Prefix is where a connection's mounts go.
func Prefix(spec v1beta1.VaultConnectionSpec, clusterID string) string {
	return cmp.Or(string(spec.PathPrefix), "purser/"+clusterID)
}

// EnginePath is the mount of a VaultEngine that adopts none.
func EnginePath(prefix, namespace, name string) string {
	return prefix + "/" + namespace + "/" + lastSegment(name)
}

// lastSegment avoids "tune", which Vault would take for the tuning endpoint of the parent path.
func lastSegment(name string) string {
	if name == "tune" {
		return "tune_"
	}
	return name
}

// KeyPath is the path of a transit key.
func KeyPath(mount, name string) string { return mount + "/keys/" + name }

// TrialKey names the short-lived key with which a new spec is tried before the real key is replaced.
func TrialKey(name string) string { return "_trial." + name }

var safePath = regexp.MustCompile(`^\w[-\w.]*(/\w[-\w.]*)*$`)

// IsPath reports whether text is a plain path, which no URL or policy reads as anything else.
func IsPath(text string) bool { return safePath.MatchString(text) }

// Allows reports whether a connection is open to a namespace.
func Allows(spec v1beta1.VaultConnectionSpec, namespace string) bool {
	return slices.ContainsFunc(spec.Namespaces, func(p v1beta1.NamespacePattern) bool { return p.Matches(namespace) })
}

// Adoptable reports whether a connection lets a namespace take over the mount at path.
func Adoptable(spec v1beta1.VaultConnectionSpec, namespace, path string) bool {
	return slices.ContainsFunc(spec.AdoptablePaths, func(pattern string) bool {
		return slices.EqualFunc(strings.Split(pattern, "/"), strings.Split(path, "/"), func(want, got string) bool {
			if want == "{namespace}" {
				return got == namespace
			}
			return want == "*" || want == got
		})
	})
}
