package converge

import (
	"context"
	"encoding/json"
	"fmt"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/purser-dev/purser/api/v1beta1"
)

// recordVersion is the format of the record annotation.
const recordVersion = 1

// envelope is the annotation's content. Each kind defines its own data, and may only add fields to it.
type envelope struct {
	Version int             `json:"version"`
	Data    json.RawMessage `json:"data"`
}

// LoadRecord reads an object's durable record, or returns the zero R if it has none.
//
// Whoever can edit the object can edit its record. It may therefore make Purser more careful, but a path or name
// in it must be checked against a mark before it is acted on.
func LoadRecord[R any](object client.Object) (R, error) {
	var record R
	text, found := object.GetAnnotations()[v1beta1.AnnotationRecord]
	if !found {
		return record, nil
	}
	var stored envelope
	err := json.Unmarshal([]byte(text), &stored)
	if err == nil && stored.Version != recordVersion {
		err = fmt.Errorf("it has format version %d, and this release reads version %d", stored.Version, recordVersion)
	}
	if err == nil {
		err = json.Unmarshal(stored.Data, &record)
	}
	if err != nil {
		return record, Stalled(v1beta1.ReasonRecordUnreadable,
			"cannot read the annotation %s: %w; restore it from a backup, or run the release that wrote it", v1beta1.AnnotationRecord, err)
	}
	return record, nil
}

// Save stores the durable record, unless it is unchanged.
func (p *Pass[O]) Save(ctx context.Context, record any) error {
	return p.save(ctx, record, func(O) {})
}

// HoldAndSave stores the finalizer and the record in one write.
func (p *Pass[O]) HoldAndSave(ctx context.Context, record any) error {
	return p.save(ctx, record, func(object O) { setFinalizer(object, true) })
}

func (p *Pass[O]) save(ctx context.Context, record any, also func(O)) error {
	data, err := json.Marshal(record)
	if err != nil {
		return fmt.Errorf("encoding the record: %w", err)
	}
	text, err := json.Marshal(envelope{Version: recordVersion, Data: data})
	if err != nil {
		return fmt.Errorf("encoding the record: %w", err)
	}
	return p.patchMetadata(ctx, func(object O) {
		annotations := object.GetAnnotations()
		if annotations == nil {
			annotations = map[string]string{}
		}
		annotations[v1beta1.AnnotationRecord] = string(text)
		object.SetAnnotations(annotations)
		also(object)
	})
}
