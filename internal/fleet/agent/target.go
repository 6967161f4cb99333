package agent

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"golang.org/x/time/rate"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"

	"github.com/purser-dev/purser/api/v1beta1"
	"github.com/purser-dev/purser/internal/fleet/match"
	"github.com/purser-dev/purser/internal/kube"
)

// A rule repairs an object at once, but against a controller that keeps undoing it, only at this pace.
const (
	repairBurst    = 10
	repairInterval = 500 * time.Millisecond
)

// target is one object under one rule.
type target struct {
	ref
	rule     *match.Rule
	scope    string
	resource schema.GroupVersionResource
	// manager is the field manager of the rule's writes.
	manager  string
	enforced bool
}

func (t target) key() targetKey     { return targetKey{t.ref, t.rule.Name} }
func (t target) interest() interest { return interest{t.resource, t.Namespace, t.Name} }

func (e *evaluation) api(t target) dynamic.ResourceInterface {
	return e.dynamic.Resource(t.resource).Namespace(t.Namespace)
}

// settlement is a version of an object that complied with a rule.
type settlement struct {
	version string
	claim   claim
}

// attempt is what came of looking at a target and, if allowed, repairing it.
type attempt struct {
	outcome
	// live is the object afterwards, or nil.
	live   *unstructured.Unstructured
	yields dispute
	// raced is set if the object changed meanwhile, so that the outcome says nothing.
	raced bool
}

func (e *evaluation) evaluateTarget(ctx context.Context, t target) outcome {
	t.enforced = e.p.record.spec.Mode == v1beta1.ModeEnforce && e.p.record.spec.PreviewOf == "" && t.rule.Mode != v1beta1.ModeInform
	t.manager = e.fieldManager(t)
	e.covered.Insert(t.ref)
	who := claimant{e.p.name, t.rule.Name}

	defer e.claims.takeTurn(t.ref)()
	o := complies()
	last, settled := e.p.settled[t.key()]
	if !settled || last.version != e.watches.version(t.interest()) {
		earlier := e.retry
		a := e.try(ctx, t)
		for retries := 3; a.raced && retries > 0; retries-- {
			e.retry = earlier
			a = e.try(ctx, t)
		}
		o, last = a.outcome, settlement{claim: claim{rule: t.rule, yields: a.yields}}
		delete(e.p.settled, t.key())
		if a.outcome == complies() && a.live != nil {
			last = settlement{version: a.live.GetResourceVersion(), claim: claim{rule: t.rule.AsStored(a.live.Object)}}
			e.p.settled[t.key()] = last
		}
	}
	if !t.enforced {
		return o
	}
	e.claimed.Insert(t.key())
	last.claim.edition = e.p.edition
	e.claims.set(t.ref, who, last.claim)
	if d, found := e.claims.challenger(t.ref, who); found && o.verdict == v1beta1.VerdictCompliant {
		return violates("%s: conflict with %s over %s; this rule keeps it for now; change one of the two", t, d.with, d.field)
	}
	return o
}

// fieldManager is one per policy, so that renaming a rule keeps its fields. A further Applied rule for the same
// object needs its own, or each would remove the other's fields.
func (e *evaluation) fieldManager(t target) string {
	name := e.policyManager()
	if t.rule.Require == v1beta1.RequireApplied {
		if e.applied.Has(t.ref) {
			name += ":" + kube.Shorten(t.rule.Name, 63)
		}
		e.applied.Insert(t.ref)
	}
	return name
}

// policyManager leaves room for a rule's name within the 128 characters that a field manager may have.
func (e *evaluation) policyManager() string {
	return kube.Shorten("purser:"+cmp.Or(e.p.record.spec.PreviewOf, e.p.name), 64)
}

func (e *evaluation) try(ctx context.Context, t target) attempt {
	live, err := e.api(t).Get(ctx, t.Name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		live = nil
	} else if err != nil {
		return attempt{outcome: e.failed(v1beta1.VerdictError, false, "reading "+t.String(), err)}
	}
	e.note(t, live)
	paused, remark := e.pause(live)
	write := t.enforced && !e.lookOnly && !paused

	var a attempt
	switch absent := t.rule.Require == v1beta1.RequireAbsent; {
	case live == nil && absent:
		a.outcome = complies()
	case live == nil:
		a = e.whenMissing(ctx, t, write)
	case live.GetDeletionTimestamp() != nil:
		a.outcome = violates("%s is being deleted and has not gone yet; if that lasts, see its finalizers", t)
	case absent:
		a = e.whenForbidden(ctx, t, live, write)
	default:
		a = e.whenPresent(ctx, t, live, write)
	}
	if remark != "" && t.enforced {
		if a.message == "" {
			a.message = t.String()
		}
		a.message += " (" + remark + ")"
	}
	return a
}

// pause reads the annotation that stops enforcement on an object.
func (e *evaluation) pause(live *unstructured.Unstructured) (paused bool, remark string) {
	if live == nil {
		return false, ""
	}
	text, found := live.GetAnnotations()[v1beta1.AnnotationPauseUntil]
	until, err := time.Parse(time.RFC3339, text)
	switch {
	case found && err != nil:
		return false, v1beta1.AnnotationPauseUntil + " is ignored because it is not an RFC 3339 time"
	case !found || !until.After(e.now):
		return false, ""
	}
	e.again(until.Sub(e.now))
	return true, "enforcement is paused by its annotation " + v1beta1.AnnotationPauseUntil
}

// whenPresent lets the API server judge, by a dry run, whether a difference is one.
func (e *evaluation) whenPresent(ctx context.Context, t target, live *unstructured.Unstructured, write bool) attempt {
	local := t.rule.Compare(live.Object)
	if t.rule.Require != v1beta1.RequireApplied && !slices.ContainsFunc(local, func(d match.Difference) bool { return !d.InStatus() }) {
		return attempt{outcome: judge(t, live), live: live}
	}
	after, err := e.rehearse(ctx, t, live)
	switch {
	case apierrors.IsInvalid(err) && write && t.rule.Recreate == v1beta1.RecreateIfImmutable:
		return e.recreate(ctx, t, live, err)
	case apierrors.IsInvalid(err), apierrors.IsForbidden(err) && len(local) > 0:
		a := e.refused(t, "changing", err)
		a.diff = diff(t, local)
		return a
	case err != nil:
		return attempt{outcome: e.failed(v1beta1.VerdictError, t.rule.Hidden(), "trying out the change of "+t.String(), err), raced: raced(err)}
	}
	changed := match.Changes(live.Object, after.Object)
	if len(changed) == 0 {
		return attempt{outcome: judge(t, live), live: live}
	}
	if !write {
		o := violates("%s differs in %s", t, changed[0].Path)
		o.diff = diff(t, changed)
		return attempt{outcome: o}
	}
	if a, held := e.heldBack(t, live.Object, after.Object); held {
		a.diff = diff(t, changed)
		return a
	}
	if live, err = e.change(ctx, t, live, after, nil); err != nil {
		return e.refused(t, "changing", err)
	}
	did(ctx, "update", t.ref)
	return attempt{outcome: judge(t, live), live: live}
}

// judge gives the outcome for an object that no write would improve.
func judge(t target, live *unstructured.Unstructured) outcome {
	if t.rule.Require == v1beta1.RequireApplied {
		if why := t.rule.Unhealthy(live.Object); why != "" {
			return violates("%s is not healthy: %s", t, why)
		}
		return complies()
	}
	// What an edit would cure and the server has not kept, it has normalised. The rest is beyond any edit.
	left := t.rule.Compare(t.rule.Edit(live.Object))
	if len(left) == 0 {
		return complies()
	}
	o := violates("%s differs in %s, which this rule cannot change", t, left[0].Path)
	o.diff = diff(t, left)
	return o
}

func diff(t target, differences []match.Difference) string {
	if t.rule.Hidden() || len(differences) == 0 {
		return ""
	}
	return fmt.Sprintf("# %s\n%s", t, match.Format(differences))
}

// heldBack is asked before each write: would it break another rule, or is it one of too many?
func (e *evaluation) heldBack(t target, before, after match.Object) (attempt, bool) {
	if d, found := e.claims.objection(t.ref, claimant{e.p.name, t.rule.Name}, e.p.edition, before, after); found {
		return attempt{outcome: violates("%s: conflict with %s over %s, so it is left as it is; change one of the two", t, d.with, d.field), yields: d}, true
	}
	if e.p.repairs[t.key()] == nil {
		e.p.repairs[t.key()] = rate.NewLimiter(rate.Every(repairInterval), repairBurst)
	}
	if !e.p.repairs[t.key()].Allow() {
		e.again(repairInterval)
		return attempt{outcome: violates("%s keeps being changed back; see its managedFields for who else writes it", t)}, true
	}
	return attempt{}, false
}

func (e *evaluation) refused(t target, doing string, err error) attempt {
	return attempt{outcome: e.failed(v1beta1.VerdictNonCompliant, t.rule.Hidden(), doing+" "+t.String(), err), raced: raced(err)}
}

func raced(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }
