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
	ReasonProvisioned     = "Provisioned"
	ReasonEngineNotFound  = "EngineNotFound"
	ReasonEngineNotReady  = "EngineNotReady"
	ReasonEngineLost      = "EngineLost"
	ReasonEngineNotEmpty  = "EngineNotEmpty"
	ReasonAdoptionRefused = "AdoptionRefused"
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
//
// +kubebuilder:validation:XValidation:rule="!has(self.maxVersions) || self.type == 'KV'",message="maxVersions is for KV engines"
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
	AdoptPath VaultPath `json:"adoptPath,omitempty"`

	// MaxVersions is how many versions of each secret a KV engine keeps; older ones are dropped at the next write.
	// If unset it is Vault's default of 10, and an adopted mount keeps its own setting.
	// +optional
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=10000
	MaxVersions int32 `json:"maxVersions,omitempty"`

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
