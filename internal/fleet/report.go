package fleet

import (
	"fmt"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/purser-dev/purser/api/v1beta1"
	"github.com/purser-dev/purser/internal/converge"
	"github.com/purser-dev/purser/internal/fleet/place"
	"github.com/purser-dev/purser/internal/fleet/wire"
)

var (
	propagationFailures = promauto.With(metrics.Registry).NewCounterVec(prometheus.CounterOpts{
		Name: "purser_policy_propagation_failures_total",
		Help: "Writes of a policy's replicas that failed.",
	}, []string{"namespace", "policy"})
	policyClusters = promauto.With(metrics.Registry).NewGaugeVec(prometheus.GaugeOpts{
		Name: "purser_policy_clusters",
		Help: "A policy's placed clusters by their verdict on its current revision.",
	}, []string{"namespace", "policy", "verdict"})
)

func forgetMetrics(root types.NamespacedName) {
	propagationFailures.DeleteLabelValues(root.Namespace, root.Name)
	policyClusters.DeletePartialMatch(prometheus.Labels{"namespace": root.Namespace, "policy": root.Name})
}

// refuse reports a spec that cannot be replicated. Nothing is then known about compliance with it.
func refuse(pass *policyPass, cause error) error {
	root := pass.Object
	root.Status.Revision, root.Status.Clusters, root.Status.Placement, root.Status.Problems = "", nil, nil, nil
	policyClusters.DeletePartialMatch(prometheus.Labels{"namespace": root.Namespace, "policy": root.Name})
	pass.Condition(v1beta1.ConditionCompliant, metav1.ConditionUnknown, v1beta1.ReasonInvalidSpec, "this spec has reached no cluster")
	return converge.Stalled(v1beta1.ReasonInvalidSpec, "%w. The clusters keep what they have", cause)
}

// reportFrozen goes on summing up a suspended policy, since its agents go on enforcing and reporting.
func reportFrozen(pass *policyPass, v view, deliveries map[string]delivery) error {
	report(pass, v, deliveries, nil, place.Decision{Sources: pass.Object.Status.Placement, LeftOut: "spec.suspend is set"})
	return converge.Stalled(v1beta1.ReasonSuspended, "spec.suspend is set, so the replicas stay as they are and are still enforced; unset it to go on")
}

// report writes the roll-up to the root's status and to the metrics.
func report(pass *policyPass, v view, deliveries map[string]delivery, failures map[string]error, decision place.Decision) place.Summary {
	root := pass.Object
	reports := make([]place.Report, 0, len(deliveries))
	for i := range v.clusters {
		cluster := &v.clusters[i]
		if d, placed := deliveries[cluster.Name]; placed {
			r := place.Report{Cluster: cluster.Name, Mode: d.spec.Mode}
			r.Verdict, r.Message = standing(root, cluster, d, v.replicas[cluster.Name], failures[cluster.Name])
			reports = append(reports, r)
		}
	}
	summary := place.Summarize(reports, decision.LeftOut)
	counts := summary.Counts
	root.Status.Revision, root.Status.Clusters = wire.Revision(&root.Spec), &counts
	root.Status.Placement, root.Status.Problems = decision.Sources, summary.Problems

	compliant := metav1.ConditionFalse
	if summary.Worst == v1beta1.VerdictCompliant {
		compliant = metav1.ConditionTrue
	}
	pass.Condition(v1beta1.ConditionCompliant, compliant, string(summary.Worst),
		fmt.Sprintf("%d of %d placed clusters comply with revision %s", counts.Compliant, counts.Placed, root.Status.Revision))

	for verdict, count := range map[v1beta1.Verdict]int32{
		v1beta1.VerdictCompliant: counts.Compliant, v1beta1.VerdictNonCompliant: counts.NonCompliant,
		v1beta1.VerdictPending: counts.Pending, v1beta1.VerdictStale: counts.Stale, v1beta1.VerdictError: counts.Error,
	} {
		policyClusters.WithLabelValues(root.Namespace, root.Name, string(verdict)).Set(float64(count))
	}
	return summary
}

// standing believes a replica's verdict only if the agent is live and it is about exactly what should be there.
func standing(root *v1beta1.FleetPolicy, cluster *v1beta1.MemberCluster, d delivery, replica *v1beta1.ReplicatedPolicy, failure error) (v1beta1.Verdict, string) {
	connected := meta.FindStatusCondition(cluster.Status.Conditions, v1beta1.ConditionConnected)
	switch {
	case failure != nil:
		return v1beta1.VerdictError, "the hub cannot write the replica: " + converge.Steady(failure.Error())
	case connected != nil && connected.Status == metav1.ConditionFalse:
		return v1beta1.VerdictStale, connected.Message
	case connected == nil || cluster.Status.Namespace == "":
		return v1beta1.VerdictPending, "the cluster has no namespace on the hub yet; see its MemberCluster"
	case connected.Status != metav1.ConditionTrue:
		return v1beta1.VerdictPending, connected.Message
	case !d.matches(root, replica) || replica.Status.ObservedGeneration != replica.Generation ||
		replica.Status.Revision != d.spec.Revision || replica.Status.Verdict == "":
		return v1beta1.VerdictPending, "the agent has not reported on revision " + d.spec.Revision
	}
	return replica.Status.Verdict, replica.Status.Message
}
