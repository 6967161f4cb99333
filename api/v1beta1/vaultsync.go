package v1beta1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

func init() { register(&VaultSync{}, &VaultSyncList{}) }

// Reasons of a VaultSync.
const (
	ReasonSynced        = "Synced"
	ReasonFieldNotFound = "FieldNotFound"
)

// EventCertificateIssued is raised when a VaultSync has stored a new certificate.
const EventCertificateIssued = "CertificateIssued"

// VaultSync keeps a Secret in its own namespace filled from Vault. The Secret is deleted with it.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
// +kubebuilder:resource:categories=purser
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="Secret",type=string,JSONPath=`.status.secretName`
// +kubebuilder:printcolumn:name="Renewal",type=string,JSONPath=`.status.nextRenewal`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type VaultSync struct {
	metav1.TypeMeta `json:",inline"`
	// Standard object metadata.
	// +optional
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec is the Secret that is wanted.
	Spec VaultSyncSpec `json:"spec"`

	// Status is what the Secret holds.
	// +optional
	// +kubebuilder:default={"observedGeneration":-1}
	Status VaultSyncStatus `json:"status,omitzero"`
}

// VaultSyncSpec is the Secret that is wanted.
type VaultSyncSpec struct {
	// Target describes the Secret.
	// +optional
	Target VaultSyncTarget `json:"target,omitzero"`

	// Data says where each key of the Secret comes from. If one is missing, the Secret stays as it is.
	// +kubebuilder:validation:MinProperties=1
	// +kubebuilder:validation:MaxProperties=256
	// +kubebuilder:validation:XValidation:rule="self.all(key, key.matches('^[-._a-zA-Z0-9]{1,253}$'))",message="a key has up to 253 letters, digits, hyphens, underscores and dots"
	Data map[string]VaultSyncSource `json:"data"`

	// CertificateTemplates are the certificates that data refers to. Each is renewed after two thirds of its life.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=16
	CertificateTemplates []CertificateTemplate `json:"certificateTemplates,omitempty"`

	// Connection names the VaultConnection that decrypts cipherText. The other sources bring their own.
	// +optional
	// +kubebuilder:default=default
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Connection string `json:"connection,omitempty"`

	// Suspend stops Purser from changing anything for this object.
	// +optional
	Suspend bool `json:"suspend,omitempty"`
}

// VaultSyncTarget describes a Secret.
type VaultSyncTarget struct {
	// Name is the Secret's; the VaultSync's own if unset.
	// +optional
	Name SecretName `json:"name,omitempty"`

	// Type is the Secret's; Opaque if unset. Changing it deletes the Secret and makes it again.
	// +optional
	// +kubebuilder:validation:Enum=Opaque;kubernetes.io/dockercfg;kubernetes.io/dockerconfigjson;kubernetes.io/basic-auth;kubernetes.io/ssh-auth;kubernetes.io/tls
	Type string `json:"type,omitempty"`

	// AdditionalLabels are put on the Secret.
	// +optional
	// +kubebuilder:validation:MaxProperties=64
	// +kubebuilder:validation:XValidation:rule="!('app.kubernetes.io/managed-by' in self)",message="Purser sets app.kubernetes.io/managed-by itself"
	AdditionalLabels map[string]string `json:"additionalLabels,omitempty"`

	// AdditionalAnnotations are put on the Secret.
	// +optional
	// +kubebuilder:validation:MaxProperties=64
	// +kubebuilder:validation:XValidation:rule="self.all(key, !key.startsWith('purser.dev/'))",message="annotations under purser.dev/ are Purser's own"
	AdditionalAnnotations map[string]string `json:"additionalAnnotations,omitempty"`

	// Adopt takes over an existing Secret of that name and type, and replaces all of its data.
	// +optional
	Adopt bool `json:"adopt,omitempty"`
}

// VaultSyncSource is where one key of a Secret comes from.
//
// +kubebuilder:validation:XValidation:rule="[has(self.cipherText), has(self.kvSecret), has(self.certificateAuthority), has(self.certificate)].exists_one(given, given)",message="set exactly one of cipherText, kvSecret, certificateAuthority and certificate"
type VaultSyncSource struct {
	// CipherText is the value, encrypted.
	// +optional
	CipherText Ciphertext `json:"cipherText,omitempty"`

	// KVSecret is a field of a KVSecret in this namespace.
	// +optional
	KVSecret *KVFieldReference `json:"kvSecret,omitempty"`

	// CertificateAuthority is a part of a CertificateAuthority in this namespace.
	// +optional
	CertificateAuthority *CertificateFieldReference `json:"certificateAuthority,omitempty"`

	// Certificate is a part of one of certificateTemplates, named by its alias or, without one, by its role.
	// +optional
	Certificate *CertificateFieldReference `json:"certificate,omitempty"`
}

// KVFieldReference names a field of a KVSecret.
type KVFieldReference struct {
	LocalReference `json:",inline"`

	// Field is the field's name.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Field string `json:"field"`
}

// CertificateFieldReference names a part of a certificate.
type CertificateFieldReference struct {
	// Name is that of the CA or of the template.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Name string `json:"name"`

	// Field is the part. cert_chain is the CA and the intermediates above it, and full_cert_chain adds the root.
	// certificate_with_chain is what a TLS server presents.
	Field CertificateField `json:"field"`
}

// CertificateTemplate asks for one certificate.
type CertificateTemplate struct {
	// Alias is the name by which data refers to it; the role's name if unset.
	// +optional
	// +kubebuilder:validation:MaxLength=253
	Alias string `json:"alias,omitempty"`

	// CertificateRole is a role in this namespace, or one that is open to it.
	CertificateRole NamespacedReference `json:"certificateRole"`

	// CommonName is the subject's CN.
	// +optional
	CommonName SubjectText `json:"commonName,omitempty"`

	// DNSSans are the certificate's host names.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=256
	DNSSans []AlternativeName `json:"dnsSans,omitempty"`

	// IPSans are the certificate's IP addresses.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=64
	IPSans []AlternativeName `json:"ipSans,omitempty"`

	// URISans are the certificate's URIs.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=64
	URISans []AlternativeName `json:"uriSans,omitempty"`

	// OtherSans are further names, each as OID;UTF8:VALUE.
	// +optional
	// +listType=atomic
	// +kubebuilder:validation:MaxItems=64
	OtherSans []OtherName `json:"otherSans,omitempty"`

	// TTL is the lifetime, up to the role's maxTTL; the role's ttl if unset.
	// +optional
	TTL *Duration `json:"ttl,omitempty"`

	// ExcludeCNFromSans keeps the common name out of the alternative names.
	// +optional
	ExcludeCNFromSans bool `json:"excludeCNFromSans,omitempty"`
}

// VaultSyncStatus is what the Secret holds.
type VaultSyncStatus struct {
	Status `json:",inline"`

	// SecretName is the Secret that was last written.
	// +optional
	SecretName string `json:"secretName,omitempty"`

	// NextRenewal is when the first of the certificates is due.
	// +optional
	NextRenewal *metav1.Time `json:"nextRenewal,omitempty"`

	// Certificates describes the certificates in the Secret.
	// +optional
	// +listType=map
	// +listMapKey=name
	// +kubebuilder:validation:MaxItems=16
	Certificates []IssuedCertificate `json:"certificates,omitempty"`
}

// IssuedCertificate describes a certificate in a Secret.
type IssuedCertificate struct {
	// Name is the template's.
	Name string `json:"name"`

	// SerialNumber is the certificate's, in hexadecimal.
	SerialNumber string `json:"serialNumber"`

	// NotAfter is when it expires.
	NotAfter metav1.Time `json:"notAfter"`
}

// CommonStatus returns the part of the status that every kind shares.
func (s *VaultSync) CommonStatus() *Status { return &s.Status.Status }

// Suspended reports spec.suspend.
func (s *VaultSync) Suspended() bool { return s.Spec.Suspend }

// VaultSyncList is a list of VaultSyncs.
//
// +kubebuilder:object:root=true
type VaultSyncList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []VaultSync `json:"items"`
}
