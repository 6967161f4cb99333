package v1beta1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

func init() { register(&ReplicatedPolicy{}, &ReplicatedPolicyList{}) }

// LabelRootPolicy on a ReplicatedPolicy is NAMESPACE.NAME of its FleetPolicy, shortened with a hash if too long.
const LabelRootPolicy = "purser.dev/root-policy"

// ReasonWithdrawn is the agent's confirmation that it has let go of a withdrawn replica and pruned what it should.
// A replica's other reasons are its verdicts.
const ReasonWithdrawn = "Withdrawn"

// ReplicatedPolicy is one cluster's copy of a FleetPolicy. The hub writes the spec and restores any edit; the
// cluster's agent writes the status.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:categories=purser
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="Mode",type=string,JSONPath=`.spec.mode`
// +kubebuilder:printcolumn:name="Revision",type=string,JSONPath=`.status.revision`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type ReplicatedPolicy struct {
	metav1.TypeMeta `json:",inline"`
	// Standard object metadata.
	// +optional
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is what the hub asks of the cluster.
	Spec ReplicatedPolicySpec `json:"spec"`

	// Status is what the agent observed on the cluster.
	// +optional
	// +kubebuilder:default={"observedGeneration":-1}
	Status ReplicatedPolicyStatus `json:"status,omitzero"`
}

// ReplicatedPolicySpec is what the hub asks of one cluster.
type ReplicatedPolicySpec struct {
	// Revision is the revision of the FleetPolicy that this copy was made from.
	// +kubebuilder:validation:MaxLength=64
	Revision string `json:"revision"`

	// Mode is the policy's mode on this cluster.
	Mode PolicyMode `json:"mode"`

	// Withdrawn tells the agent to stop and to prune. The replica stays until the agent confirms.
	// +optional
	Withdrawn bool `json:"withdrawn,omitempty"`

	// Content is what the cluster has to comply with.
	// +optional
	Content *PolicyContent `json:"content,omitempty"`
}

// ReplicatedPolicyStatus is what an agent observed on its cluster.
type ReplicatedPolicyStatus struct {
	Status `json:",inline"`

	// Verdict is the worst of the rules' verdicts.
	// +optional
	Verdict Verdict `json:"verdict,omitempty"`

	// Revision is the revision that the verdict is about.
	// +optional
	// +kubebuilder:validation:MaxLength=64
	Revision string `json:"revision,omitempty"`

	// Message names the first rule with that verdict, and the cause.
	// +optional
	// +kubebuilder:validation:MaxLength=1024
	Message string `json:"message,omitempty"`

	// Rules has a result for each rule, in the policy's order.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=256
	Rules []RuleResult `json:"rules,omitempty"`

	// History lists the last changes of verdict or revision, the newest first.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=10
	History []VerdictChange `json:"history,omitempty"`
}

// RuleResult is how a cluster stands with one rule.
type RuleResult struct {
	// Name of the rule.
	// +kubebuilder:validation:MaxLength=63
	Name string `json:"name"`

	// Verdict is the worst among the rule's objects.
	Verdict Verdict `json:"verdict"`

	// Severity repeats the rule's.
	// +optional
	// +kubebuilder:validation:MaxLength=16
	Severity string `json:"severity,omitempty"`

	// Message names the objects and the cause.
	// +optional
	// +kubebuilder:validation:MaxLength=1024
	Message string `json:"message,omitempty"`

	// Diff lists the fields that differ, as "PATH: LIVE -> WANTED". It is withheld for Secrets.
	// +optional
	// +kubebuilder:validation:MaxLength=2048
	Diff string `json:"diff,omitempty"`
}

// VerdictChange is one entry of a replica's history.
type VerdictChange struct {
	// Time of the change, by the agent's clock.
	Time metav1.Time `json:"time"`

	// Verdict from then on.
	Verdict Verdict `json:"verdict"`

	// Revision that the verdict was about.
	// +kubebuilder:validation:MaxLength=64
	Revision string `json:"revision"`

	// Message that went with the verdict.
	// +optional
	// +kubebuilder:validation:MaxLength=1024
	Message string `json:"message,omitempty"`
}

// CommonStatus returns the part of the status that every kind shares.
func (p *ReplicatedPolicy) CommonStatus() *Status { return &p.Status.Status }

// ReplicatedPolicyList is a list of ReplicatedPolicies.
//
// +kubebuilder:object:root=true
type ReplicatedPolicyList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []ReplicatedPolicy `json:"items"`
}
