// Package preview says what a policy would find, on a fleet or in files, without changing anything there.
package preview

import (
	"github.com/purser-dev/purser/api/v1beta1"
	"github.com/purser-dev/purser/internal/fleet/place"
)

// Plan is the answer of purser plan.
type Plan struct {
	// Verdict is the worst of the clusters', or Pending if there are none.
	Verdict  v1beta1.Verdict `json:"verdict"`
	Clusters []Cluster       `json:"clusters"`
	// Notes say which clusters are left out, and which would lose a policy.
	Notes []string `json:"notes,omitempty"`
}

// Cluster is how one cluster stands with one policy.
type Cluster struct {
	Cluster string `json:"cluster"`
	// Policy is NAMESPACE/NAME.
	Policy  string               `json:"policy"`
	Mode    v1beta1.PolicyMode   `json:"mode"`
	Wave    string               `json:"wave,omitempty"`
	Verdict v1beta1.Verdict      `json:"verdict"`
	Message string               `json:"message,omitempty"`
	Rules   []v1beta1.RuleResult `json:"rules,omitempty"`
}

// New returns a plan without clusters.
func New() *Plan { return &Plan{Verdict: v1beta1.VerdictPending, Clusters: []Cluster{}} }

// Add adds a cluster's result.
func (p *Plan) Add(cluster Cluster) {
	if len(p.Clusters) == 0 || place.Severity(cluster.Verdict) > place.Severity(p.Verdict) {
		p.Verdict = cluster.Verdict
	}
	p.Clusters = append(p.Clusters, cluster)
}
