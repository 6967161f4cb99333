package secrets

import (
	"context"
	"runtime/debug"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// manySecrets is the number from which loading them leaves enough garbage to be worth a forced collection.
const manySecrets = 1000

// afterLoad hands back the memory that loading the cluster's Secrets needed. They arrive with their managed fields
// and kubectl's copy of their content, which the cache drops, and an idle process would keep that room for minutes.
type afterLoad struct{ cache cache.Cache }

func (a afterLoad) Start(ctx context.Context) error {
	var secrets metav1.PartialObjectMetadataList
	secrets.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("SecretList"))
	if a.cache.WaitForCacheSync(ctx) && a.cache.List(ctx, &secrets, client.Limit(manySecrets), client.UnsafeDisableDeepCopy) == nil && len(secrets.Items) >= manySecrets {
		debug.FreeOSMemory()
	}
	return nil
}

func (afterLoad) NeedLeaderElection() bool { return false }
