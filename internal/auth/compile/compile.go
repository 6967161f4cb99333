// Package compile turns Gateways, routes and policies into the table that decides requests, and says what became
// of each policy. The server, the operator and the command line all use it, so they cannot disagree. It is pure.
package compile

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/purser-dev/purser/api/v1beta1"
	"github.com/purser-dev/purser/internal/auth/eval"
	"github.com/purser-dev/purser/internal/auth/route"
)

// The kinds that are compiled.
const (
	KindAuthPolicy = "AuthPolicy"
	KindAuthConfig = "AuthConfig"
)

// Objects is everything that a table depends on, but for Secrets. The compiler changes none of it.
type Objects struct {
	route.Objects
	Policies []*v1beta1.AuthPolicy
	Configs  []*v1beta1.AuthConfig
}

// Outcome is what became of one AuthPolicy or AuthConfig.
type Outcome struct {
	route.Ref
	UID        types.UID
	Generation int64
	// Invalid says why this generation does not compile.
	Invalid error
	// Valid is the newest generation that did compile, and is nil if none has.
	Valid *Version

	// Missing says what is wrong with the target of Valid.
	Missing string
	// Gateways are those that the policy bears on.
	Gateways []*route.Gateway
	// InForce is where at least one of its rules survives merging, and Winners says who displaced it elsewhere.
	InForce []*route.Placement
	Winners []route.Ref

	// Held and Lost are an AuthConfig's hosts.
	Held []string
	Lost []Loss

	created time.Time
	state   *state
}

// Version is one generation that compiled.
type Version struct {
	*eval.Policy
	Generation int64
	// Spec is the JSON of the spec.
	Spec   []byte
	Target v1beta1.AuthTarget
	Hosts  []string
}

// Compiler remembers compiled policies, so that an edit costs one compilation and keeps the others' caches.
// It is not safe for concurrent use.
type Compiler struct {
	Options eval.Options

	states map[route.Ref]*state
	merged map[mergeKey]*eval.Scheme
}

// state is what is remembered of one object.
type state struct {
	uid        types.UID
	generation int64
	invalid    error
	valid      *Version
	// triedStored is the generation in status.lastValid that was last looked at.
	triedStored int64
	closed      *eval.Policy
}

type mergeKey struct {
	policy   *eval.Policy
	specific *eval.Scheme
}

// Compile builds a table.
func (c *Compiler) Compile(objects Objects) *Table {
	t := &Table{Topology: route.Build(objects.Objects), Outcomes: make(map[route.Ref]*Outcome, len(objects.Policies)+len(objects.Configs))}
	policies := make([]*Outcome, len(objects.Policies))
	for i, p := range objects.Policies {
		policies[i] = outcomeOf(c, KindAuthPolicy, &p.ObjectMeta, &p.Spec, p.Status.LastValid, c.policyVersion)
	}
	configs := make([]*Outcome, len(objects.Configs))
	for i, config := range objects.Configs {
		configs[i] = outcomeOf(c, KindAuthConfig, &config.ObjectMeta, &config.Spec, config.Status.LastValid, c.configVersion)
	}
	c.states = make(map[route.Ref]*state, len(policies)+len(configs))
	for _, o := range slices.Concat(policies, configs) {
		t.Outcomes[o.Ref], c.states[o.Ref] = o, o.state
	}
	c.attachPolicies(t, objects.Policies, policies)
	t.claimHosts(objects.Configs, configs)
	return t
}

func (c *Compiler) policyVersion(ref route.Ref, spec *v1beta1.AuthPolicySpec) (*Version, error) {
	policy, err := eval.CompilePolicy(ref, spec, c.Options)
	return &Version{Policy: policy, Target: spec.TargetRef}, err
}

func (c *Compiler) configVersion(ref route.Ref, spec *v1beta1.AuthConfigSpec) (*Version, error) {
	policy, err := eval.CompileConfig(ref, spec, c.Options)
	return &Version{Policy: policy, Hosts: spec.Hosts}, err
}

// outcomeOf compiles an object if it changed. After a bad edit it falls back on the newer of what it remembers
// and what the status has kept.
func outcomeOf[S any](c *Compiler, kind string, meta *metav1.ObjectMeta, spec *S, stored *v1beta1.LastValid,
	compile func(route.Ref, *S) (*Version, error)) *Outcome {
	ref := route.Ref{Kind: kind, Namespace: meta.Namespace, Name: meta.Name}
	s := c.states[ref]
	try := func(generation int64, spec *S) (err error) {
		defer eval.Recover(&err)
		version, err := compile(ref, spec)
		if err != nil {
			return err
		}
		if version.Spec, err = json.Marshal(spec); err == nil {
			version.Generation, s.valid = generation, version
		}
		return err
	}
	fresh := s == nil || s.uid != meta.UID
	if fresh {
		s = &state{uid: meta.UID}
	}
	if fresh || s.generation != meta.Generation {
		s.generation, s.invalid = meta.Generation, try(meta.Generation, spec)
	}
	if s.invalid != nil && stored != nil && stored.Generation != s.triedStored && (s.valid == nil || s.valid.Generation < stored.Generation) {
		s.triedStored = stored.Generation
		// A stored spec that no longer compiles, as after a flag was withdrawn, counts as none.
		if earlier := new(S); json.Unmarshal(stored.Spec.Raw, earlier) == nil {
			_ = try(stored.Generation, earlier)
		}
	}
	return &Outcome{Ref: ref, UID: meta.UID, Generation: meta.Generation, Invalid: s.invalid, Valid: s.valid, created: meta.CreationTimestamp.Time, state: s}
}

// closing returns the stand-in for a policy that cannot be used.
func (o *Outcome) closing(why string) *eval.Policy {
	why = o.String() + ": " + why
	if s := o.state; s.closed == nil || s.closed.Scheme.Closed != why {
		s.closed = &eval.Policy{Ref: o.Ref}
		s.closed.Scheme = eval.Close(s.closed, why)
	}
	return o.state.closed
}

func oldestFirst(a, b *Outcome) int { return cmp.Or(a.created.Compare(b.created), a.Compare(b.Ref)) }
