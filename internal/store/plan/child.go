package plan

import (
	"reflect"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Fields is part of a Kubernetes object in its JSON form. Children are planned untyped, because a server-side
// apply owns every field that it sends, and a Go struct would send its zero values too.
type Fields = map[string]any

// The kinds of a store's children.
var (
	RouteKind            = schema.GroupVersionKind{Group: "route.openshift.io", Version: "v1", Kind: "Route"}
	HTTPRouteKind        = schema.GroupVersionKind{Group: gatewayGroup, Version: "v1", Kind: "HTTPRoute"}
	BackendTLSPolicyKind = schema.GroupVersionKind{Group: gatewayGroup, Version: "v1", Kind: "BackendTLSPolicy"}
	ConfigMapKind        = schema.GroupVersionKind{Version: "v1", Kind: "ConfigMap"}
	CephStoreKind        = schema.GroupVersionKind{Group: "ceph.rook.io", Version: "v1", Kind: "CephObjectStore"}
	CephUserKind         = schema.GroupVersionKind{Group: "ceph.rook.io", Version: "v1", Kind: "CephObjectStoreUser"}
)

const gatewayGroup = "gateway.networking.k8s.io"

// Child is an object that a store may have.
type Child struct {
	Kind schema.GroupVersionKind
	Name string
	// Fields are the top-level fields that Purser sets, or nil if the store should not have this child.
	Fields Fields
}

func (c Child) String() string { return c.Kind.Kind + " " + c.Name }

// Holds reports whether a live object has all the wanted fields. Maps may have further entries, which are someone
// else's. Lists must be equal, so the plan spells out the defaults inside them.
func Holds(live, wanted Fields) bool {
	for name, want := range wanted {
		if wantMap, isMap := want.(Fields); isMap {
			if liveMap, _ := live[name].(Fields); !Holds(liveMap, wantMap) {
				return false
			}
		} else if !reflect.DeepEqual(live[name], want) {
			return false
		}
	}
	return true
}
