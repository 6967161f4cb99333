package agent

import (
	"context"
	"crypto/rand"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/purser-dev/purser/api/v1beta1"
	"github.com/purser-dev/purser/internal/fleet/seal"
)

const (
	// keySecret holds the seed of the agent's sealing key. Deleting it replaces the key.
	keySecret = "purser-sealing-key"
	keyType   = "purser.dev/sealing-key.v1"
	seedBytes = 32
)

// loadKey reads the sealing key, makes one if there is none, and reports whether it has changed.
func (a *Agent) loadKey(ctx context.Context) (changed bool, err error) {
	name, secret := client.ObjectKey{Namespace: a.options.Namespace, Name: keySecret}, &corev1.Secret{}
	if err = a.client.Get(ctx, name, secret); apierrors.IsNotFound(err) {
		secret = &corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{Namespace: name.Namespace, Name: name.Name, Labels: map[string]string{v1beta1.LabelManagedBy: v1beta1.ManagedBy}},
			Type:       keyType, Immutable: new(true), Data: map[string][]byte{"seed": make([]byte, seedBytes)},
		}
		_, _ = rand.Read(secret.Data["seed"]) // It never fails.
		err = a.client.Create(ctx, secret)
	}
	if err != nil {
		// Not wrapped: a namespace that is not found must not pass for a cluster that has left.
		return false, fmt.Errorf("providing the sealing key in Secret %s: %s", name, err.Error())
	}
	key, err := seal.NewKey(secret.Data["seed"])
	if err != nil || secret.Type != keyType || len(secret.Data["seed"]) != seedBytes {
		return false, fmt.Errorf("the Secret %s does not hold a sealing key; delete it, and a new one is made", name)
	}
	before := a.key.Swap(&key)
	return before == nil || before.Public() != key.Public(), nil
}
