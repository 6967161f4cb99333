package agent

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"time"

	"golang.org/x/time/rate"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/purser-dev/purser/api/v1beta1"
	"github.com/purser-dev/purser/internal/fleet/match"
	"github.com/purser-dev/purser/internal/fleet/wire"
)

// request identifies what the hub has asked. A finding is reported only on the request that it answers.
type request struct {
	uid        types.UID
	generation int64
	reconcile  string
}

func requestOf(replica *unstructured.Unstructured) request {
	return request{uid: replica.GetUID(), generation: replica.GetGeneration(), reconcile: replica.GetAnnotations()[v1beta1.AnnotationReconcile]}
}

// policy is the agent's state for one replica.
type policy struct {
	name   string
	record *record
	// request is the one that record.spec came from; zero if it was loaded from the member.
	request request
	rules   []compiled
	// edition identifies the spec that rules came from.
	edition string

	// settled spares the API server a dry run for each object that complied and has not changed since.
	settled map[targetKey]settlement
	// fresh is when settled was last emptied.
	fresh   time.Time
	repairs map[targetKey]*rate.Limiter
}

// compiled is a rule, or why there is none.
type compiled struct {
	*match.Rule
	spec v1beta1.PolicyRule
	err  error
}

func (p *policy) adopt(spec *v1beta1.ReplicatedPolicySpec) {
	p.record.spec, p.rules, p.fresh = spec, nil, time.Time{}
	p.edition = wire.Digest(spec)
	if spec == nil || spec.Content == nil {
		return
	}
	for _, rule := range spec.Content.Rules {
		c := compiled{spec: rule}
		c.Rule, c.err = match.Compile(rule)
		p.rules = append(p.rules, c)
	}
}

func (a *Agent) policy(ctx context.Context, name string) (*policy, error) {
	if known, ok := a.policies.Load(name); ok {
		return known.(*policy), nil
	}
	r, err := a.loadRecord(ctx, name)
	if err != nil {
		return nil, err
	}
	p := &policy{name: name, record: r, repairs: map[targetKey]*rate.Limiter{}}
	p.adopt(r.spec)
	a.policies.Store(name, p)
	return p, nil
}

// prime evaluates a recorded policy without changing anything, so that its claims are known before any other acts.
func (a *Agent) prime(ctx context.Context, name string) {
	ctx, cancel := context.WithTimeout(ctx, passTimeout)
	defer cancel()
	// The policy's first pass reports whatever is wrong.
	if p, err := a.policy(ctx, name); err == nil && p.record.spec != nil && !p.record.spec.Withdrawn {
		e := a.newEvaluation(p)
		e.lookOnly = true
		e.evaluate(ctx)
		p.fresh = time.Time{}
	}
}

// pass brings one policy up to date with the hub and the cluster up to date with the policy.
func (a *Agent) pass(ctx context.Context, name string) error {
	replica, known := a.lookUp(name)
	found := &finding{}
	if replica != nil {
		found.request = requestOf(replica)
		found.revision, _, _ = unstructured.NestedString(replica.Object, "spec", "revision")
	}
	p, err := a.policy(ctx, name)
	if err == nil && known {
		err = a.receive(p, replica)
	}
	switch {
	case err != nil:
	case p.record.spec == nil:
		return a.letGo(ctx, p)
	default:
		// What is enforced is stored first, so that a restart without the hub does not go back to an older revision.
		if err = p.record.save(ctx, a.client); err == nil {
			err = a.settle(ctx, p, found)
		}
	}
	if errors.Is(ctx.Err(), context.Canceled) {
		return nil // Shutting down says nothing about the policy.
	}
	if err != nil && (found.verdict == "" || found.verdict == v1beta1.VerdictCompliant) {
		found.verdict, found.message, found.released = v1beta1.VerdictError, err.Error(), false
	}
	evaluations.WithLabelValues(string(found.verdict)).Inc()
	if before, _ := a.findings.Swap(name, found); before == nil || before.(*finding).verdict != found.verdict {
		log.FromContext(ctx).Info("Verdict changed", "verdict", found.verdict, "revision", found.revision, "message", found.message)
	}
	a.reports.Add(name)
	return err
}

// receive takes over the hub's word. A replica that has merely disappeared ends enforcement and prunes nothing.
func (a *Agent) receive(p *policy, replica *unstructured.Unstructured) error {
	if replica == nil {
		p.request = request{}
		p.adopt(nil)
		return nil
	}
	if requestOf(replica) == p.request {
		return nil
	}
	fields, _ := replica.Object["spec"].(map[string]any)
	spec := &v1beta1.ReplicatedPolicySpec{}
	if err := runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(fields, spec, true); err != nil {
		return fmt.Errorf("this agent does not understand the replica, and leaves the cluster as it is: %w; upgrade the agent", err)
	}
	if spec.Content == nil {
		// Taken for an empty list of rules, it would prune everything.
		return errors.New("the replica has no content, so the agent leaves the cluster as it is; check that the hub's operator runs")
	}
	p.request = requestOf(replica)
	p.adopt(spec)
	return nil
}

// letGo remembers what the agent created, for the day that the replica returns and is withdrawn.
func (a *Agent) letGo(ctx context.Context, p *policy) error {
	maps.DeleteFunc(p.record.objects, func(_ ref, known entry) bool { return known.Created == "" })
	a.claims.keep(p.name, nil)
	a.watches.keep(p.name, nil)
	a.findings.Delete(p.name)
	if err := p.record.save(ctx, a.client); err != nil {
		return err
	}
	a.policies.Delete(p.name)
	return nil
}

// settle evaluates, enforces and prunes. An error means that trying again may help.
func (a *Agent) settle(ctx context.Context, p *policy, found *finding) error {
	e := a.newEvaluation(p)
	if !p.record.spec.Withdrawn {
		found.rules = e.evaluate(ctx)
	}
	held := e.prune(ctx)
	found.sum(held)
	found.released = p.record.spec.Withdrawn && len(held) == 0

	a.claims.keep(p.name, e.claimed)
	a.watches.keep(p.name, e.interests)
	for key := range p.repairs {
		if !e.claimed.Has(key) {
			delete(p.repairs, key)
		}
	}
	a.passes.AddAfter(p.name, e.next)
	if err := p.record.save(ctx, a.client); err != nil {
		return err
	}
	if e.retry != "" {
		return errors.New(e.retry)
	}
	return nil
}
