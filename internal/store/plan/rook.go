package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/purser-dev/purser/api/v1beta1"
)

// RookService names the Service that Rook makes for a store.
func RookService(store string) string { return "rook-ceph-rgw-" + store }

// RookUser names the CephObjectStoreUser through which Purser calls a store's admin API.
func RookUser(store string) string { return store + "-purser-admin" }

// RookUserSecret names the Secret in which Rook publishes that user's keys.
func RookUserSecret(store string) string {
	return "rook-ceph-object-user-" + store + "-" + RookUser(store)
}

// CephStore is the CephObjectStore of a store with rook.
func CephStore(store *v1beta1.ObjectStore, onOpenShift bool) Child {
	rook := store.Spec.Rook
	pool := func() Fields {
		replicated := Fields{"size": int64(cmp.Or(rook.Replicas, 3))}
		if rook.Replicas == 1 {
			// Rook refuses a single copy unless it is told that this is meant.
			replicated["requireSafeReplicaSize"] = false
		}
		return Fields{"replicated": replicated}
	}
	gateway := Fields{"port": int64(80), "instances": int64(cmp.Or(rook.Instances, 1))}
	switch {
	case rook.TLSSecretRef != nil:
		gateway["securePort"], gateway["sslCertificateRef"] = int64(443), rook.TLSSecretRef.Name
	case onOpenShift:
		gateway["securePort"] = int64(443)
		gateway["service"] = Fields{"annotations": Fields{"service.beta.openshift.io/serving-cert-secret-name": store.Name + "-rgw-tls"}}
	}
	return Child{Kind: CephStoreKind, Name: store.Name, Fields: Fields{"spec": Fields{
		"metadataPool": pool(), "dataPool": pool(), "gateway": gateway,
		// The data then outlives even a CephObjectStore that someone deletes by hand.
		"preservePoolsOnDelete": store.Spec.DeletionPolicy != v1beta1.DeletionDelete,
	}}}
}

// CephUser is the CephObjectStoreUser of a store with rook.
func CephUser(store string) Child {
	return Child{Kind: CephUserKind, Name: RookUser(store), Fields: Fields{"spec": Fields{
		"store": store, "displayName": "Purser", "capabilities": Fields{"user": "*", "bucket": "*"},
	}}}
}

// Skips reports whether a store with rook is left out on a platform.
func Skips(spec v1beta1.ObjectStoreSpec, platform string) bool {
	skipped := spec.SkipPlatforms
	if skipped == nil {
		skipped = []string{"AWS", "GCP", "Azure", "IBMCloud"}
	}
	return slices.ContainsFunc(skipped, func(name string) bool { return strings.EqualFold(name, platform) })
}

// PlatformOfNode reads a node's provider id, and returns OpenShift's name for that platform or "".
func PlatformOfNode(providerID string) string {
	scheme, _, _ := strings.Cut(providerID, "://")
	return map[string]string{
		"aws": "AWS", "gce": "GCP", "azure": "Azure", "ibm": "IBMCloud", "ibmpowervs": "PowerVS", "openstack": "OpenStack", "vsphere": "VSphere",
	}[scheme]
}
