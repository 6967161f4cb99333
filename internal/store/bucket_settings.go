package store

import (
	"cmp"
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/purser-dev/purser/api/v1beta1"
	"github.com/purser-dev/purser/internal/store/plan"
)

// settings are the parts of a bucket that a spec can set. Their names are stored in records.
var settings = []struct {
	name   string
	asked  func(v1beta1.BucketSpec) bool
	ensure func(*bucketSync, context.Context) error
}{
	// The policy is first, since one that someone else has written can lock the owner out of the others.
	{"access", func(s v1beta1.BucketSpec) bool { return len(s.Access) > 0 }, (*bucketSync).ensurePolicy},
	{"quota", func(s v1beta1.BucketSpec) bool { return s.Quota != nil }, (*bucketSync).ensureQuota},
	{"versioning", func(s v1beta1.BucketSpec) bool { return s.Versioning != "" }, (*bucketSync).ensureVersioning},
	{"lifecycle", func(s v1beta1.BucketSpec) bool { return len(s.Lifecycle) > 0 }, (*bucketSync).ensureLifecycle},
	{"cors", func(s v1beta1.BucketSpec) bool { return len(s.CORS) > 0 }, (*bucketSync).ensureCORS},
}

func (s *bucketSync) configure(ctx context.Context) error {
	for _, setting := range settings {
		if s.record.Adoption != nil && !slices.Contains(s.record.Adoption.Managed, setting.name) {
			continue
		}
		if err := setting.ensure(s, ctx); err != nil {
			return err
		}
	}
	return nil
}

// ensure writes a setting if it differs, and checks that the store then holds it.
func ensure[T any](ctx context.Context, what string, want T, get func(context.Context) (T, error), set func(context.Context, T) error) error {
	held, err := get(ctx)
	if err != nil || equality.Semantic.DeepEqual(held, want) {
		return err
	}
	if err := set(ctx, want); err != nil {
		return refusedSpec(err)
	}
	if held, err = get(ctx); err != nil || equality.Semantic.DeepEqual(held, want) {
		return err
	}
	return notKept(what)
}

func (s *bucketSync) ensurePolicy(ctx context.Context) (err error) {
	bucket, others := s.asOwner(), ""
	if s.record.Adoption != nil {
		if others, err = bucket.Policy(ctx); err != nil {
			return err
		}
	}
	want, err := plan.Policy(s.name, s.spec, s.userID, others)
	if err != nil {
		return err
	}
	return ensure(ctx, "the bucket policy", want, bucket.Policy, bucket.SetPolicy)
}

func (s *bucketSync) ensureQuota(ctx context.Context) error {
	get := func(context.Context) (plan.Quota, error) { return s.held.Quota(), nil }
	return ensure(ctx, "the quota", plan.WantedQuota(s.spec), get, func(ctx context.Context, quota plan.Quota) error {
		if err := s.admin.SetQuota(ctx, s.held.Owner, s.name, quota); err != nil {
			return err
		}
		held, err := s.admin.Bucket(ctx, s.name)
		if held != nil {
			s.held = held
		}
		return err
	})
}

// ensureVersioning takes "never enabled" for Suspended, since a bucket cannot return to the former.
func (s *bucketSync) ensureVersioning(ctx context.Context) error {
	bucket := s.asOwner()
	get := func(ctx context.Context) (v1beta1.Versioning, error) {
		state, err := bucket.Versioning(ctx)
		if s.spec.Versioning == "" {
			state = cmp.Or(state, v1beta1.VersioningSuspended)
		}
		return state, err
	}
	return ensure(ctx, "the versioning", cmp.Or(s.spec.Versioning, v1beta1.VersioningSuspended), get, bucket.SetVersioning)
}

func (s *bucketSync) ensureLifecycle(ctx context.Context) error {
	bucket := s.asOwner()
	return ensure(ctx, "the lifecycle", s.spec.Lifecycle, bucket.Lifecycle, bucket.SetLifecycle)
}

func (s *bucketSync) ensureCORS(ctx context.Context) error {
	bucket := s.asOwner()
	return ensure(ctx, "the CORS rules", plan.SortedCORS(s.spec.CORS), bucket.CORS, bucket.SetCORS)
}
