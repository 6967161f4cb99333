package convert

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/purser-dev/purser/api/v1beta1"
	"github.com/purser-dev/purser/internal/input"
)

// leftToOwner skips a policy that one of Kuadrant's extensions has generated.
func (j *job) leftToOwner(metadata metav1.ObjectMeta) bool {
	for _, owner := range metadata.OwnerReferences {
		if owner.Kind == "PlanPolicy" || owner.Kind == "OIDCPolicy" {
			j.warn("", "left out: Kuadrant has made it from the %s %s, so import that", owner.Kind, owner.Name)
			return true
		}
	}
	return false
}

func (j *job) tokenRateLimitPolicy() {
	j.refuse("kind", "tokens are counted in the backend's response, which authz never sees; keep Kuadrant for this policy, "+
		"or limit requests with a RateLimitPolicy and give them a cost")
}

func (j *job) rateLimitPolicy() {
	metadata, spec := j.untyped()
	if j.leftToOwner(metadata) {
		return
	}
	for i, body := range []fields{spec, child(spec, "defaults"), child(spec, "overrides")} {
		path, limits := []string{"spec", "spec.defaults", "spec.overrides"}[i], child(body, "limits")
		for _, name := range keys(limits) {
			for n, rate := range items(child(limits, name), "rates") {
				j.rate(fmt.Sprintf("%s.limits.%s.rates[%d]", path, name, n), rate)
			}
		}
	}
	if child(spec, "overrides")["strategy"] == "merge" {
		j.warn("spec.overrides", "an override is a floor: a more specific policy cannot switch it off with when")
	}
	renameAttributes(spec)
	j.limitExpressions(spec)
	j.emit("RateLimitPolicy", j.Name, metadata, spec)
}

// rate writes down what Kuadrant makes of a rate.
func (j *job) rate(path string, rate fields) {
	if limit, isNumber := rate["limit"].(int64); isNumber && limit < 0 {
		rate["limit"] = 0
		j.warn(path+".limit", "it is written as 0, which is what Kuadrant takes a negative limit for")
	}
	text, _ := rate["window"].(string)
	switch window, err := time.ParseDuration(text); {
	case err != nil: // The CRD has the message.
	case window < time.Second:
		j.refuse(path+".window", "Kuadrant cuts this to 0 seconds, so it has limited nothing; give at least 1s")
	case window%time.Second != 0:
		rate["window"] = window.Truncate(time.Second).String()
		j.warn(path+".window", "it is cut to whole seconds, as Kuadrant does")
	}
}

var (
	cannotCompile    = regexp.MustCompile(`\b(requestBodyJSON|responseBodyJSON|queryMap)\(|(^|[^.\w'"])connection\.`)
	readsPlan        = regexp.MustCompile(`\bauth\.kuadrant\b`)
	mayFailOnMissing = regexp.MustCompile(`\bauth\.|\brequest\.headers\b`)
	// stringOrPath matches strings too, so that nothing inside one is taken for an attribute.
	stringOrPath = regexp.MustCompile(`"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|\.?\w+(\.\w+)*`)
)

// renamedAttributes are Kuadrant's that Purser has under another name.
var renamedAttributes = map[string]string{"source.remote_address": "source.address", "request.useragent": "request.user_agent"}

// renameAttributes rewrites the CEL below a value, in place.
func renameAttributes(value any) {
	for _, expression := range expressions(value) {
		expression.Set(withPursersNames(expression.Value))
	}
}

func withPursersNames(expression string) string {
	return stringOrPath.ReplaceAllStringFunc(expression, func(path string) string {
		for old, name := range renamedAttributes {
			if strings.HasPrefix(path+".", old+".") {
				return name + path[len(old):]
			}
		}
		return path
	})
}

// limitExpressions names what the CEL of a policy does differently here. Lint names the attributes that Purser lacks.
func (j *job) limitExpressions(spec any) {
	encoded, _ := json.Marshal(spec)
	var decoded any
	_ = json.Unmarshal(encoded, &decoded)
	var all strings.Builder
	for _, expression := range expressions(decoded) {
		all.WriteString(expression.Value + "\n")
	}
	text := all.String()
	if found := cannotCompile.FindString(text); found != "" {
		j.refuse("spec", "Purser has no %s, so the policy would not compile; use the request's query, headers or auth",
			strings.Trim(found, " \n!(."))
	}
	if readsPlan.MatchString(text) {
		j.warn("spec", "no plan sets auth.kuadrant here, so what reads it fails to evaluate; repeat the plan's predicate")
	}
	if mayFailOnMissing.MatchString(text) {
		j.warn("spec", "where a when or a counter reads something that a request lacks, Kuadrant lifted the limits; "+
			"here the limit applies, under one count for all such requests, unless has() or in guards it")
	}
}

func expressions(value any) (found []input.Text) {
	for text := range input.Texts("", value) {
		if text.Key == "predicate" || text.Key == "expression" {
			found = append(found, text)
		}
	}
	return found
}

type pricePlan struct {
	Tier      string `json:"tier"`
	Predicate string `json:"predicate"`
	Limits    struct {
		Daily   *int64   `json:"daily"`
		Weekly  *int64   `json:"weekly"`
		Monthly *int64   `json:"monthly"`
		Yearly  *int64   `json:"yearly"`
		Custom  []fields `json:"custom"`
	} `json:"limits"`
}

// planPolicy makes a limit of each tier. The first plan that matches counts, so each limit also rules out those before it.
func (j *job) planPolicy() {
	var source struct {
		envelope `json:",inline"`
		Spec     struct {
			TargetRef fields      `json:"targetRef"`
			Plans     []pricePlan `json:"plans"`
		} `json:"spec"`
	}
	if !j.decode("", j.JSON, &source, j.refuseUnknown) {
		return
	}
	limits, earlier := fields{}, []v1beta1.RatePredicate{}
	for i, p := range source.Spec.Plans {
		path, predicate := fmt.Sprintf("spec.plans[%d]", i), withPursersNames(strings.TrimSpace(p.Predicate))
		if p.Tier == "" || predicate == "" || limits[p.Tier] != nil {
			j.refuse(path, "each plan needs a predicate, and a tier of its own")
		}
		j.move("spec.limits."+p.Tier, path)
		limit := fields{"when": slices.Concat([]v1beta1.RatePredicate{{Predicate: predicate}}, earlier)}
		if rates := j.planRates(path+".limits", p); len(rates) > 0 {
			limit["rates"] = rates
		}
		limits[p.Tier] = limit
		if strings.Contains(predicate, "//") {
			predicate += "\n" // It may end in a comment.
		}
		earlier = append(earlier, v1beta1.RatePredicate{Predicate: "!(" + predicate + ")"})
	}
	j.warn("spec.plans", "as in Kuadrant, each tier is one quota for all of its callers together; "+
		"to give each caller its own, add counters such as auth.identity.metadata.name")
	j.warn("spec.plans", "auth.kuadrant.plan is not set; repeat the plan's predicate where another policy reads it")
	spec := fields{"targetRef": source.Spec.TargetRef, "limits": limits}
	j.limitExpressions(spec)
	j.emit("RateLimitPolicy", j.freeName("RateLimitPolicy", "-plans"), source.Metadata, spec)
}

func (j *job) planRates(path string, p pricePlan) (rates []fields) {
	periods := []*int64{p.Limits.Daily, p.Limits.Weekly, p.Limits.Monthly, p.Limits.Yearly}
	for i, window := range []string{"24h", "168h", "730h", "8760h"} {
		if periods[i] != nil {
			rates = append(rates, fields{"limit": max(*periods[i], 0), "window": window})
		}
	}
	for i, rate := range p.Limits.Custom {
		j.rate(fmt.Sprintf("%s.custom[%d]", path, i), rate)
	}
	return append(rates, p.Limits.Custom...)
}

// freeName is the object's own, unless a policy of Kuadrant's that nothing owns would be converted to the same.
func (j *job) freeName(kind, suffix string) string {
	var other struct{ Metadata metav1.ObjectMeta }
	namesake := j.beside("kuadrant.io", kind, j.Name)
	if namesake == nil || json.Unmarshal(namesake.JSON, &other) != nil || len(other.Metadata.OwnerReferences) > 0 {
		return j.Name
	}
	j.warn("metadata.name", "it becomes the %s %s, since another has its name", kind, j.Name+suffix)
	return j.Name + suffix
}
