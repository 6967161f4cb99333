package v1beta1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

func init() { register(&VaultEngine{}, &VaultEngineList{}) }

// EngineType is the kind of secrets engine that a VaultEngine mounts.
// +kubebuilder:validation:Enum=Transit;KV
type EngineType string

// The engine types.
const (
	EngineTransit EngineType = "Transit"
	EngineKV      EngineType = "KV"
)

// Reasons of a VaultEngine and of what depends on one.
const (
	ReasonProvisioned    = "Provisioned"
	ReasonEngineNotFound = "EngineNotFound"
	ReasonEngineNotReady = "EngineNotReady"
	ReasonEngineLost     = "EngineLost"
	ReasonEngineNotEmpty = "EngineNotEmpty"
)

// VaultEngine is a transit or KV version 2 mount in Vault that belongs to one namespace.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:categories=purser
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="Type",type=string,JSONPath=`.spec.type`
// +kubebuilder:printcolumn:name="Path",type=string,JSONPath=`.status.path`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type VaultEngine struct {
	metav1.TypeMeta `json:",inline"`
	// Standard object metadata.
	// +optional
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is the mount that is wanted.
	Spec VaultEngineSpec `json:"spec"`

	// Status is what was observed in Vault.
	// +optional
	// +kubebuilder:default={"observedGeneration":-1}
	Status VaultEngineStatus `json:"status,omitzero"`
}

// VaultEngineSpec is the mount that is wanted.
type VaultEngineSpec struct {
	// Type is Transit for keys or KV for secrets. It cannot change.
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="type cannot change; create another VaultEngine"
	Type EngineType `json:"type"`

	// Connection names the VaultConnection to use. It cannot change, since the data would stay in the old Vault.
	// +optional
	// +kubebuilder:default=default
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="connection cannot change; create another VaultEngine"
	Connection string `json:"connection,omitempty"`

	// AdoptPath takes over an existing mount in place, if the connection's adoptablePaths allow it.
	// Whatever the mount holds then counts as this namespace's.
	// +optional
	// +kubebuilder:validation:MaxLength=512
	// +kubebuilder:validation:Pattern=`^[A-Za-z0-9_][-A-Za-z0-9_.]*(/[A-Za-z0-9_][-A-Za-z0-9_.]*)*$`
	AdoptPath string `json:"adoptPath,omitempty"`

	// DeletionPolicy Delete unmounts the engine when this object is deleted, but never while it holds anything.
	// +optional
	// +kubebuilder:default=Retain
	DeletionPolicy DeletionPolicy `json:"deletionPolicy,omitempty"`

	// Suspend stops Purser from changing anything for this object.
	// +optional
	Suspend bool `json:"suspend,omitempty"`
}

// VaultEngineStatus is what was observed in Vault.
type VaultEngineStatus struct {
	Status `json:",inline"`

	// Path is where the engine is mounted in Vault.
	// +optional
	Path string `json:"path,omitempty"`
}

// CommonStatus returns the part of the status that every kind shares.
func (e *VaultEngine) CommonStatus() *Status { return &e.Status.Status }

// Suspended reports spec.suspend.
func (e *VaultEngine) Suspended() bool { return e.Spec.Suspend }

// VaultEngineList is a list of VaultEngines.
//
// +kubebuilder:object:root=true
type VaultEngineList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []VaultEngine `json:"items"`
}
