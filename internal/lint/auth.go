package lint

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strconv"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/purser-dev/purser/api/v1beta1"
	"github.com/purser-dev/purser/internal/auth/compile"
	"github.com/purser-dev/purser/internal/auth/eval"
	"github.com/purser-dev/purser/internal/auth/route"
	"github.com/purser-dev/purser/internal/auth/watch"
)

// auth compiles the policies as a set. It grants whatever the servers' flags could, since those are not in the files.
func (l *linter) auth() {
	set, options := watch.NewSet(), eval.Options{RegoNetwork: true}
	var policies []subject
	for _, s := range l.subjects {
		if s.Kind == compile.KindAuthPolicy || s.Kind == compile.KindAuthConfig {
			set.Put(s.Kind, s.object)
			policies = append(policies, s)
			if !slices.Contains(options.ClusterWideNamespaces, s.object.GetNamespace()) {
				options.ClusterWideNamespaces = append(options.ClusterWideNamespaces, s.object.GetNamespace())
			}
		}
	}
	if len(policies) == 0 {
		return
	}
	sections := l.sections()
	table := (&compile.Compiler{Options: options}).Compile(set.Objects())
	for _, s := range policies {
		outcome := table.Outcomes[route.Ref{Kind: s.Kind, Namespace: s.object.GetNamespace(), Name: s.object.GetName()}]
		l.fail(s.Document, "spec", outcome.Invalid)
		switch object := s.object.(type) {
		case *v1beta1.AuthConfig:
			l.authentication(s, "spec", &object.Spec.AuthPhases)
			if len(outcome.Lost) > 0 {
				l.report(Warning, s.Document, "spec.hosts", "another AuthConfig in the files claims one of these hosts, and only the older gets it")
			}
		case *v1beta1.AuthPolicy:
			l.authPolicy(s, object, sections)
		}
	}
}

func (l *linter) authPolicy(s subject, policy *v1beta1.AuthPolicy, sections map[name][]string) {
	bodies := map[string]*v1beta1.AuthRules{"spec.rules": policy.Spec.Rules}
	for path, body := range map[string]*v1beta1.MergeableAuthPolicy{"spec.defaults.rules": policy.Spec.Defaults, "spec.overrides.rules": policy.Spec.Overrides} {
		if body != nil {
			bodies[path] = body.Rules
		}
	}
	for path, rules := range bodies {
		if rules != nil {
			l.authentication(s, path, &rules.AuthPhases)
		}
	}
	target := policy.Spec.TargetRef
	if named, known := sections[name{target.Kind, policy.Namespace, target.Name}]; known && target.SectionName != "" && !slices.Contains(named, target.SectionName) {
		l.report(Error, s.Document, "spec.targetRef.sectionName", "%s %s has no section %s, so all of it would answer 503", target.Kind, target.Name, target.SectionName)
	}
}

// sections lists the names that a policy can target within each Gateway and route of the files.
func (l *linter) sections() map[name][]string {
	sections := map[name][]string{}
	for _, d := range l.documents {
		var object struct {
			Spec struct{ Listeners, Rules []struct{ Name string } }
		}
		if d.GroupVersionKind().Group != gatewayv1.GroupName || json.Unmarshal(d.JSON, &object) != nil {
			continue
		}
		names := []string{}
		for _, listener := range object.Spec.Listeners {
			names = append(names, listener.Name)
		}
		for i, rule := range object.Spec.Rules {
			names = append(names, cmp.Or(rule.Name, "rule-"+strconv.Itoa(i+1)))
		}
		sections[name{d.Kind, cmp.Or(d.Namespace, l.namespace), d.Name}] = names
	}
	return sections
}

func (l *linter) authentication(s subject, path string, phases *v1beta1.AuthPhases) {
	for _, called := range slices.Sorted(maps.Keys(phases.Authentication)) {
		at := path + ".authentication." + called
		switch rule := phases.Authentication[called]; {
		case rule.JWT != nil && rule.JWT.JWKSURL != "" && rule.JWT.Issuer == "":
			l.report(Warning, s.Document, at+".jwt.jwksUrl", "without issuer, a token of any issuer that shares these keys is accepted; set issuer")
		case rule.APIKey != nil && rule.APIKey.Selector != nil && len(rule.APIKey.Selector.MatchLabels)+len(rule.APIKey.Selector.MatchExpressions) == 0:
			l.report(Warning, s.Document, at+".apiKey.selector", "this selects every Secret, so any that has an api_key opens the route")
		}
	}
}
