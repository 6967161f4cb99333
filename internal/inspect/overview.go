package inspect

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/purser-dev/purser/api/v1beta1"
	"github.com/purser-dev/purser/internal/converge"
)

// Overview is how everything stands.
type Overview struct {
	// Ready is set if no object has a problem.
	Ready bool `json:"ready"`
	// Objects has the problems first.
	Objects []Object `json:"objects"`
	Grid    Grid     `json:"grid"`
	Routes  []Route  `json:"routes,omitempty"`
	// Unreadable names the kinds that the user may not list.
	Unreadable []string `json:"unreadable,omitempty"`
	// Outdated says why this may be out of date.
	Outdated string `json:"outdated,omitempty"`
}

// Object is a state with the facts of its kind.
type Object struct {
	State
	Created metav1.Time `json:"created"`

	// Version and Rotated are a key's.
	Version int32        `json:"version,omitempty"`
	Rotated *metav1.Time `json:"rotated,omitempty"`
	// Expires is when a CA's certificate, or the first of a VaultSync's, runs out.
	Expires *metav1.Time `json:"expires,omitempty"`
	// Entries says which of a SecretSet's are ready.
	Entries map[string]bool `json:"entries,omitempty"`
	Usage   *Usage          `json:"usage,omitempty"`
}

// Usage is a bucket's. A quota of zero is none.
type Usage struct {
	Bytes        int64 `json:"bytes"`
	Objects      int64 `json:"objects"`
	QuotaBytes   int64 `json:"quotaBytes,omitempty"`
	QuotaObjects int64 `json:"quotaObjects,omitempty"`
}

// Overview sums up what the view holds now. Only one call may run at a time.
func (v *View) Overview() Overview {
	o := Overview{Objects: []Object{}, Grid: v.grid(), Unreadable: v.unreadable, Outdated: v.failure()}
	// Of the objects outside namespaces, a namespace's view has those that it depends on.
	used := map[Ref]bool{}
	for _, cluster := range o.Grid.Clusters {
		used[Ref{Kind: "MemberCluster", Name: cluster}] = true
	}
	for _, kind := range Kinds() {
		each(v, kind, func(object converge.Object) {
			if kind != kindReplica && (v.Namespace == "" || object.GetNamespace() == "" || object.GetNamespace() == v.Namespace) {
				o.Objects = append(o.Objects, describe(kind, object))
				for _, ref := range dependencies(object) {
					used[ref] = true
				}
			}
		})
	}
	o.Objects = slices.DeleteFunc(o.Objects, func(object Object) bool { return v.Namespace != "" && object.Namespace == "" && !used[object.Ref] })
	slices.SortFunc(o.Objects, func(a, b Object) int {
		return cmp.Or(slices.Index(levels, a.Level)-slices.Index(levels, b.Level), a.compare(b.Ref))
	})
	o.Ready = len(o.Objects) == 0 || !o.Objects[0].Level.Problem()
	if v.Routes != nil {
		o.Routes = v.routes()
	}
	return o
}

func describe(kind string, object converge.Object) Object {
	d := Object{State: stateOf(kind, object), Created: object.GetCreationTimestamp()}
	switch o := object.(type) {
	case *v1beta1.TransitKey:
		d.Version, d.Rotated = o.Status.LatestVersion, o.Status.LastRotated
	case *v1beta1.CertificateAuthority:
		d.Expires = o.Status.NotAfter
	case *v1beta1.VaultSync:
		for _, certificate := range o.Status.Certificates {
			if d.Expires == nil || certificate.NotAfter.Before(d.Expires) {
				d.Expires = &certificate.NotAfter
			}
		}
	case *v1beta1.SecretSet:
		d.Entries = map[string]bool{}
		for name := range o.Spec.Secrets {
			d.Entries[name] = o.Status.Secrets[name].Ready
		}
	case *v1beta1.Bucket:
		if usage := o.Status.Usage; usage != nil {
			d.Usage = &Usage{Bytes: usage.Size.Value(), Objects: usage.Objects}
			if quota := o.Spec.Quota; quota != nil {
				if d.Usage.QuotaObjects = quota.Objects; quota.Size != nil {
					d.Usage.QuotaBytes = quota.Size.Value()
				}
			}
		}
	}
	return d
}
