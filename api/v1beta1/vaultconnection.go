package v1beta1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

func init() { register(&VaultConnection{}, &VaultConnectionList{}) }

// Reasons of a VaultConnection and of what depends on one.
const (
	ReasonConnected           = "Connected"
	ReasonVaultSealed         = "VaultSealed"
	ReasonVaultUnreachable    = "VaultUnreachable"
	ReasonVaultForbidden      = "VaultForbidden"
	ReasonCredentialsNotFound = "CredentialsNotFound"
	ReasonConnectionNotFound  = "ConnectionNotFound"
	ReasonConnectionSuspended = "ConnectionSuspended"
	ReasonNamespaceNotAllowed = "NamespaceNotAllowed"
)

// VaultConnection says how Purser reaches one Vault, and which namespaces may use it.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:categories=purser,scope=Cluster
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="Address",type=string,JSONPath=`.spec.address`
// +kubebuilder:printcolumn:name="Version",type=string,JSONPath=`.status.version`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type VaultConnection struct {
	metav1.TypeMeta `json:",inline"`
	// Standard object metadata.
	// +optional
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is the Vault to reach.
	Spec VaultConnectionSpec `json:"spec"`

	// Status is what was observed of Vault.
	// +optional
	// +kubebuilder:default={"observedGeneration":-1}
	Status VaultConnectionStatus `json:"status,omitzero"`
}

// VaultConnectionSpec is the Vault to reach.
//
// +kubebuilder:validation:XValidation:rule="has(self.pathPrefix) == has(oldSelf.pathPrefix) && (!has(self.pathPrefix) || self.pathPrefix == oldSelf.pathPrefix)",message="pathPrefix cannot change, since the data would stay under the old one"
// +kubebuilder:validation:XValidation:rule="!has(self.caSecretRef) || self.address.startsWith('https://')",message="caSecretRef needs an https address"
type VaultConnectionSpec struct {
	// Address is Vault's URL, such as https://vault.example.com:8200.
	// +kubebuilder:validation:MaxLength=512
	// +kubebuilder:validation:Pattern=`^https?://[^/?#@\s]+(/[^?#\s]*)?$`
	Address string `json:"address"`

	// CASecretRef names a Secret in Purser's namespace whose key ca.crt holds the certificates to trust in place of
	// the system's.
	// +optional
	CASecretRef *LocalReference `json:"caSecretRef,omitempty"`

	// VaultNamespace is the namespace inside Vault Enterprise or OpenBao. It is refused by a Vault that has none.
	// +optional
	VaultNamespace VaultPath `json:"vaultNamespace,omitempty"`

	// Auth says how Purser logs in.
	Auth VaultAuth `json:"auth"`

	// PathPrefix is where Purser's mounts go; purser/CLUSTER-ID if unset. It cannot change.
	// +optional
	PathPrefix VaultPath `json:"pathPrefix,omitempty"`

	// Namespaces lists the Kubernetes namespaces that may use this connection, or "*" for all. None may if it is empty.
	// +optional
	// +listType=set
	// +kubebuilder:validation:MaxItems=1000
	Namespaces []NamespacePattern `json:"namespaces,omitempty"`

	// AdoptablePaths lists the existing mounts that a namespace may take over. A segment may be {namespace}, which
	// stands for the adopting namespace, or * for any one segment.
	// +optional
	// +listType=set
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:MaxLength=512
	// +kubebuilder:validation:items:Pattern=`^[A-Za-z0-9_][-A-Za-z0-9_.]*(/(\*|\{namespace\}|[A-Za-z0-9_][-A-Za-z0-9_.]*))*$`
	AdoptablePaths []string `json:"adoptablePaths,omitempty"`

	// RequestsPerSecond bounds the load that Purser puts on Vault.
	// +optional
	// +kubebuilder:default=1000
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=100000
	RequestsPerSecond int32 `json:"requestsPerSecond,omitempty"`

	// Suspend stops Purser from making any request through this connection, as during maintenance of Vault.
	// +optional
	Suspend bool `json:"suspend,omitempty"`
}

// VaultPath is a path in Vault. It has no character that means something in a URL or in a Vault policy.
// +kubebuilder:validation:MaxLength=512
// +kubebuilder:validation:Pattern=`^[A-Za-z0-9_][-A-Za-z0-9_.]*(/[A-Za-z0-9_][-A-Za-z0-9_.]*)*$`
type VaultPath string

// VaultAuth is one way to log in.
//
// +kubebuilder:validation:XValidation:rule="has(self.kubernetes) != has(self.tokenSecretRef)",message="set exactly one of kubernetes and tokenSecretRef"
type VaultAuth struct {
	// Kubernetes logs in as the ServiceAccount purser-vault in Purser's namespace, which needs no rights.
	// +optional
	Kubernetes *VaultKubernetesAuth `json:"kubernetes,omitempty"`

	// TokenSecretRef names a Secret in Purser's namespace whose key token holds a Vault token. Purser renews it.
	// +optional
	TokenSecretRef *LocalReference `json:"tokenSecretRef,omitempty"`
}

// VaultKubernetesAuth is a login through Vault's Kubernetes auth method.
type VaultKubernetesAuth struct {
	// MountPath is where the auth method is enabled, without "auth/".
	// +optional
	// +kubebuilder:default=kubernetes
	MountPath VaultPath `json:"mountPath,omitempty"`

	// Role is the role to log in with.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Role string `json:"role"`

	// Audience is the audience that the role expects.
	// +optional
	// +kubebuilder:default=vault
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Audience string `json:"audience,omitempty"`
}

// VaultConnectionStatus is what was observed of Vault.
type VaultConnectionStatus struct {
	Status `json:",inline"`

	// PathPrefix is where Purser's mounts go.
	// +optional
	PathPrefix string `json:"pathPrefix,omitempty"`

	// Version is the server's version.
	// +optional
	Version string `json:"version,omitempty"`
}

// CommonStatus returns the part of the status that every kind shares.
func (c *VaultConnection) CommonStatus() *Status { return &c.Status.Status }

// Suspended reports spec.suspend.
func (c *VaultConnection) Suspended() bool { return c.Spec.Suspend }

// VaultConnectionList is a list of VaultConnections.
//
// +kubebuilder:object:root=true
type VaultConnectionList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []VaultConnection `json:"items"`
}
