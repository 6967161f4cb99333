package v1beta1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

func init() { register(&VaultBinding{}, &VaultBindingList{}) }

// Reasons of a VaultBinding and of a VaultSync.
const (
	ReasonBindingsNotEnabled = "BindingsNotEnabled"
	ReasonLoginNotReady      = "LoginNotReady"
	ReasonReferenceNotFound  = "ReferenceNotFound"
	ReasonReferenceNotReady  = "ReferenceNotReady"
)

// Capability is one operation that a binding allows.
type Capability string

// The capabilities.
const (
	CapabilityEncrypt      Capability = "encrypt"
	CapabilityDecrypt      Capability = "decrypt"
	CapabilityDatakey      Capability = "datakey"
	CapabilityRewrap       Capability = "rewrap"
	CapabilitySign         Capability = "sign"
	CapabilityHMAC         Capability = "hmac"
	CapabilityVerify       Capability = "verify"
	CapabilityRead         Capability = "read"
	CapabilityReadPublic   Capability = "read_public"
	CapabilityReadPrivate  Capability = "read_private"
	CapabilityIssue        Capability = "issue"
	CapabilitySignCSR      Capability = "sign_csr"
	CapabilitySignVerbatim Capability = "sign_verbatim"
)

// VaultBinding lets a ServiceAccount log in to Vault and use keys, secrets and certificates. All bindings of one
// ServiceAccount share one policy, and whatever is removed from them is revoked at once, also from live tokens.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:categories=purser
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="Subject",type=string,JSONPath=`.spec.subject.name`
// +kubebuilder:printcolumn:name="Role",type=string,JSONPath=`.status.role`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type VaultBinding struct {
	metav1.TypeMeta `json:",inline"`
	// Standard object metadata.
	// +optional
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is the access that is wanted.
	Spec VaultBindingSpec `json:"spec"`

	// Status is what was observed in Vault.
	// +optional
	// +kubebuilder:default={"observedGeneration":-1}
	Status VaultBindingStatus `json:"status,omitzero"`
}

// VaultBindingSpec is the access that is wanted.
type VaultBindingSpec struct {
	// Subject names a ServiceAccount in this namespace.
	Subject LocalReference `json:"subject"`

	// Connection names the VaultConnection that everything named here is on. It cannot change.
	// +optional
	// +kubebuilder:default=default
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	// +kubebuilder:validation:XValidation:rule="self == oldSelf",message="connection cannot change; create another VaultBinding"
	Connection string `json:"connection,omitempty"`

	// Capabilities may hold encrypt, which allows reading the public key of "purser encrypt", and encrypting with
	// Heist's key where the connection names it.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:items:Enum=encrypt
	Capabilities []Capability `json:"capabilities,omitempty"`

	// TransitKeys are keys in this namespace.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=256
	TransitKeys []TransitKeyGrant `json:"transitKeys,omitempty"`

	// KVSecrets are secrets in this namespace.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=256
	KVSecrets []KVSecretGrant `json:"kvSecrets,omitempty"`

	// CertificateAuthorities are CAs in this namespace.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=64
	CertificateAuthorities []CertificateAuthorityGrant `json:"certificateAuthorities,omitempty"`

	// CertificateRoles are roles in this namespace, or ones that are open to it.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=64
	CertificateRoles []CertificateRoleGrant `json:"certificateRoles,omitempty"`

	// Suspend stops Purser from changing anything for this object.
	// +optional
	Suspend bool `json:"suspend,omitempty"`
}

// TransitKeyGrant allows operations on a TransitKey.
type TransitKeyGrant struct {
	LocalReference `json:",inline"`

	// Capabilities are the operations. read shows the key's settings and public keys, never its secret.
	// +listType=atomic
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:items:Enum=encrypt;decrypt;datakey;rewrap;sign;hmac;verify;read
	Capabilities []Capability `json:"capabilities"`
}

// KVSecretGrant allows reading a KVSecret.
type KVSecretGrant struct {
	LocalReference `json:",inline"`

	// Capabilities is read, also if empty.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:items:Enum=read
	Capabilities []Capability `json:"capabilities,omitempty"`
}

// CertificateAuthorityGrant allows reading a CertificateAuthority.
type CertificateAuthorityGrant struct {
	LocalReference `json:",inline"`

	// Capabilities is read_public if empty. read_private needs an exported CA.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:items:Enum=read_public;read_private
	Capabilities []Capability `json:"capabilities,omitempty"`
}

// CertificateRoleGrant allows getting certificates from a CertificateRole.
type CertificateRoleGrant struct {
	NamespacedReference `json:",inline"`

	// Capabilities is issue if empty. sign_verbatim ignores the role's limits on names, so it is only for roles in
	// this namespace.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=16
	// +kubebuilder:validation:items:Enum=issue;sign_csr;sign_verbatim
	Capabilities []Capability `json:"capabilities,omitempty"`
}

// VaultBindingStatus says how to log in.
type VaultBindingStatus struct {
	Status `json:",inline"`

	// AuthPath is the Kubernetes auth mount. The login is at auth/AUTHPATH/login.
	// +optional
	AuthPath string `json:"authPath,omitempty"`

	// Role is the role to log in with.
	// +optional
	Role string `json:"role,omitempty"`

	// Audience is the audience that the ServiceAccount's token needs.
	// +optional
	Audience string `json:"audience,omitempty"`

	// Policy is the name of the ServiceAccount's policy in Vault.
	// +optional
	Policy string `json:"policy,omitempty"`
}

// CommonStatus returns the part of the status that every kind shares.
func (b *VaultBinding) CommonStatus() *Status { return &b.Status.Status }

// Suspended reports spec.suspend.
func (b *VaultBinding) Suspended() bool { return b.Spec.Suspend }

// VaultBindingList is a list of VaultBindings.
//
// +kubebuilder:object:root=true
type VaultBindingList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []VaultBinding `json:"items"`
}
