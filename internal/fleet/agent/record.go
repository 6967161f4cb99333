package agent

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/purser-dev/purser/api/v1beta1"
	"github.com/purser-dev/purser/internal/fleet/wire"
	"github.com/purser-dev/purser/internal/kube"
)

const (
	recordType    = "purser.dev/policy-record"
	recordKey     = "record.json.gz"
	recordVersion = 1
	// annotationPolicy on a record names its policy.
	annotationPolicy = "purser.dev/policy"
)

// ref names an object on the member, in any API version.
type ref struct {
	Group     string `json:"group,omitempty"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
}

func (r ref) String() string { return r.Kind + " " + strings.TrimPrefix(r.Namespace+"/"+r.Name, "/") }

func (r ref) groupKind() schema.GroupKind { return schema.GroupKind{Group: r.Group, Kind: r.Kind} }

// entry is an object that a policy has enforced.
type entry struct {
	ref
	// Scope identifies the name and selectors that led to the object. Once no rule has them, its rule has left.
	Scope string `json:"scope"`
	// Prune is the rule's own setting, or Never while the rule is not enforced.
	Prune v1beta1.PrunePolicy `json:"prune,omitempty"`
	// Created is the UID of the object that the agent created under this name, or creating.
	Created string `json:"created,omitempty"`
}

// creating is stored before an object is created: after a crash, nothing else would tell that it is the agent's.
const creating = "creating"

// storedRecord is the durable form of a record.
type storedRecord struct {
	Version int                           `json:"version"`
	Spec    *v1beta1.ReplicatedPolicySpec `json:"spec,omitempty"`
	Objects []entry                       `json:"objects,omitempty"`
}

// record is what the agent knows of one policy without the hub. It is kept in a Secret, as rules can hold Secrets.
type record struct {
	// spec is what was last received, or nil once the replica has disappeared.
	spec    *v1beta1.ReplicatedPolicySpec
	objects map[ref]entry

	secret *corev1.Secret
	// saved is the digest of what secret holds.
	saved string
}

func recordName(policy string) string { return "purser-policy-" + kube.Digest(20, policy) }

func (a *Agent) recordedPolicies(ctx context.Context) ([]string, error) {
	var list metav1.PartialObjectMetadataList
	list.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("SecretList"))
	if err := a.client.List(ctx, &list, client.InNamespace(a.options.Namespace), client.HasLabels{wire.LabelRecord}); err != nil {
		return nil, err
	}
	var names []string
	for _, secret := range list.Items {
		if name := secret.Annotations[annotationPolicy]; secret.Name == recordName(name) {
			names = append(names, name)
		}
	}
	return names, nil
}

func (a *Agent) loadRecord(ctx context.Context, policy string) (*record, error) {
	key := client.ObjectKey{Namespace: a.options.Namespace, Name: recordName(policy)}
	r := &record{objects: map[ref]entry{}, secret: &corev1.Secret{Type: recordType, ObjectMeta: metav1.ObjectMeta{
		Namespace: key.Namespace, Name: key.Name,
		Labels: map[string]string{wire.LabelRecord: "true", v1beta1.LabelManagedBy: v1beta1.ManagedBy}, Annotations: map[string]string{annotationPolicy: policy},
	}}}
	found := &corev1.Secret{}
	if err := a.client.Get(ctx, key, found); client.IgnoreNotFound(err) != nil {
		return nil, fmt.Errorf("reading the record in Secret %s: %w", key, err)
	} else if err == nil {
		stored, err := decodeRecord(found.Data[recordKey])
		if err != nil {
			return nil, fmt.Errorf("the record in Secret %s is unreadable: %w; run the release that wrote it, or delete it, after which nothing made so far counts as created", key, err)
		}
		r.secret, r.spec = found, stored.Spec
		for _, e := range stored.Objects {
			r.objects[e.ref] = e
		}
	}
	r.saved = wire.Digest(r.stored())
	return r, nil
}

func decodeRecord(data []byte) (storedRecord, error) {
	var stored storedRecord
	reader, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil || json.NewDecoder(reader).Decode(&stored) != nil {
		return stored, errors.New("it is not gzipped JSON")
	}
	if stored.Version != recordVersion {
		return stored, fmt.Errorf("it has format version %d, and this release reads version %d", stored.Version, recordVersion)
	}
	return stored, nil
}

func (r *record) stored() storedRecord {
	return storedRecord{Version: recordVersion, Spec: r.spec, Objects: slices.SortedFunc(maps.Values(r.objects), func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})}
}

func (r *record) empty() bool { return r.spec == nil && len(r.objects) == 0 }

// save writes the record if it has changed, and deletes it if nothing is left in it.
func (r *record) save(ctx context.Context, c client.Client) error {
	stored := r.stored()
	digest := wire.Digest(stored)
	if digest == r.saved {
		return nil
	}
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	if err := errors.Join(json.NewEncoder(writer).Encode(stored), writer.Close()); err != nil {
		return err
	}
	secret := r.secret.DeepCopy()
	secret.Data = map[string][]byte{recordKey: packed.Bytes()}
	var err error
	if r.empty() {
		err = client.IgnoreNotFound(c.Delete(ctx, secret))
	} else {
		// One agent runs per cluster and its memory is the newer, so the write has no precondition. That also
		// covers a write whose reply was lost, and a record that somebody deleted.
		secret.ResourceVersion, secret.UID = "", ""
		if err = c.Update(ctx, secret); client.IgnoreNotFound(err) == nil && err != nil {
			err = c.Create(ctx, secret)
		}
	}
	if err != nil {
		r.saved = ""
		return fmt.Errorf("writing the record in Secret %s: %w", client.ObjectKeyFromObject(secret), err)
	}
	r.saved = digest
	return nil
}
