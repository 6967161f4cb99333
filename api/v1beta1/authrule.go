package v1beta1

import (
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// AuthPhases are the named rules that AuthPolicy and AuthConfig share. The phases run in the order of the fields.
type AuthPhases struct {
	// Authentication finds out who is calling. The first rule to succeed gives auth.identity. With none, access is anonymous.
	// +optional
	// +kubebuilder:validation:MaxProperties=64
	Authentication map[string]AuthenticationRule `json:"authentication,omitempty"`

	// Metadata fetches more facts into auth.metadata.NAME.
	// +optional
	// +kubebuilder:validation:MaxProperties=64
	Metadata map[string]MetadataRule `json:"metadata,omitempty"`

	// Authorization rules must all pass.
	// +optional
	// +kubebuilder:validation:MaxProperties=64
	Authorization map[string]AuthorizationRule `json:"authorization,omitempty"`

	// Callbacks are sent after the answer, whether it allowed or denied.
	// +optional
	// +kubebuilder:validation:MaxProperties=64
	Callbacks map[string]CallbackRule `json:"callbacks,omitempty"`
}

// AuthRuleOptions are the fields of every rule.
type AuthRuleOptions struct {
	// When limits the rule to requests that meet all of these conditions.
	// +optional
	// +kubebuilder:validation:MaxItems=64
	When []AuthCondition `json:"when,omitempty"`

	// Priority orders the rules of a phase, lowest first.
	// +optional
	Priority int32 `json:"priority,omitempty"`

	// Cache remembers the rule's result.
	// +optional
	Cache *AuthCache `json:"cache,omitempty"`

	// Metrics counts and times this rule under its own name.
	// +optional
	Metrics bool `json:"metrics,omitempty"`
}

// AuthCache remembers a rule's result in each replica.
type AuthCache struct {
	// Key says which requests share a result.
	Key AuthValue `json:"key"`

	// TTL is how long a result is kept, in seconds. The default is 60.
	// +optional
	// +kubebuilder:validation:Minimum=0
	TTL int32 `json:"ttl,omitempty"`
}

// AuthCondition is one of: a predicate; a selector with an operator; a patternRef; all; any.
// +kubebuilder:validation:MinProperties=1
type AuthCondition struct {
	// Predicate is a CEL expression that must be true.
	// +optional
	// +kubebuilder:validation:MaxLength=8192
	Predicate string `json:"predicate,omitempty"`

	// Selector is a path whose text is compared. A missing path is "".
	// +optional
	// +kubebuilder:validation:MaxLength=2048
	Selector string `json:"selector,omitempty"`

	// Operator compares the selected text with value.
	// +optional
	// +kubebuilder:validation:Enum=eq;neq;incl;excl;matches
	Operator string `json:"operator,omitempty"`

	// Value is text, or for matches a regular expression.
	// +optional
	// +kubebuilder:validation:MaxLength=4096
	Value string `json:"value,omitempty"`

	// PatternRef names one of this object's patterns.
	// +optional
	// +kubebuilder:validation:MaxLength=253
	PatternRef string `json:"patternRef,omitempty"`

	// All lists conditions that must all hold.
	// +optional
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=64
	All []runtime.RawExtension `json:"all,omitempty"`

	// Any lists conditions of which one must hold.
	// +optional
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=64
	Any []runtime.RawExtension `json:"any,omitempty"`
}

// AuthValue is one of value, selector and expression.
// +kubebuilder:validation:MaxProperties=1
type AuthValue struct {
	// Value is any fixed JSON.
	// +optional
	Value *apiextensionsv1.JSON `json:"value,omitempty"`

	// Selector is a path, or text with {path} parts.
	// +optional
	// +kubebuilder:validation:MaxLength=4096
	Selector string `json:"selector,omitempty"`

	// Expression is CEL.
	// +optional
	// +kubebuilder:validation:MaxLength=8192
	Expression string `json:"expression,omitempty"`
}

// AuthValues are values by name.
// +kubebuilder:validation:MaxProperties=64
type AuthValues map[string]AuthValue

// AuthCredentials says where a credential travels. The default is "Authorization: Bearer".
// +kubebuilder:validation:MaxProperties=1
type AuthCredentials struct {
	// AuthorizationHeader is the Authorization header, after a prefix.
	// +optional
	AuthorizationHeader *CredentialPrefix `json:"authorizationHeader,omitempty"`

	// CustomHeader is a whole header.
	// +optional
	CustomHeader *CredentialName `json:"customHeader,omitempty"`

	// QueryString is a query parameter.
	// +optional
	QueryString *CredentialName `json:"queryString,omitempty"`

	// Cookie is a cookie.
	// +optional
	Cookie *CredentialName `json:"cookie,omitempty"`
}

// CredentialPrefix is the scheme name in an Authorization header.
type CredentialPrefix struct {
	// Prefix matches in any case. The default is Bearer.
	// +optional
	// +kubebuilder:validation:MaxLength=64
	Prefix string `json:"prefix,omitempty"`
}

// CredentialName names a header, a query parameter or a cookie.
type CredentialName struct {
	// Name to look for.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=256
	Name string `json:"name"`
}

// AuthSecretKey names one entry of a Secret in the same namespace.
type AuthSecretKey struct {
	LocalReference `json:",inline"`

	// Key of the entry.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=253
	Key string `json:"key"`
}

// AuthCASecret names PEM certificates in a Secret in the same namespace.
type AuthCASecret struct {
	LocalReference `json:",inline"`

	// Key of the entry. The default is ca.crt.
	// +optional
	// +kubebuilder:validation:MaxLength=253
	Key string `json:"key,omitempty"`
}

// AuthTimeout limits one call.
type AuthTimeout struct {
	// Timeout in milliseconds. The default is 5000.
	// +optional
	// +kubebuilder:validation:Minimum=0
	// +kubebuilder:validation:Maximum=60000
	Timeout int32 `json:"timeout,omitempty"`
}

// AuthConnection are the fields of every call to another server.
type AuthConnection struct {
	AuthTimeout `json:",inline"`

	// CASecretRef holds the authorities to trust in place of the system's.
	// +optional
	CASecretRef *AuthCASecret `json:"caSecretRef,omitempty"`
}

// AuthHTTPCall is a request to another server.
// +kubebuilder:validation:XValidation:rule="has(self.url) != has(self.urlExpression)",message="set exactly one of url and urlExpression"
type AuthHTTPCall struct {
	// URL may have {path} parts, whose values are escaped.
	// +optional
	// +kubebuilder:validation:MaxLength=4096
	URL string `json:"url,omitempty"`

	// URLExpression is CEL that gives the URL.
	// +optional
	// +kubebuilder:validation:MaxLength=8192
	URLExpression string `json:"urlExpression,omitempty"`

	// Method defaults to GET.
	// +optional
	// +kubebuilder:validation:Enum=GET;POST;PUT;PATCH;DELETE;HEAD;OPTIONS
	Method string `json:"method,omitempty"`

	// Body is the whole body.
	// +optional
	Body *AuthValue `json:"body,omitempty"`

	// BodyParameters are encoded as contentType says.
	// +optional
	BodyParameters AuthValues `json:"bodyParameters,omitempty"`

	// ContentType of the body. The default is a form.
	// +optional
	// +kubebuilder:validation:Enum=application/x-www-form-urlencoded;application/json
	ContentType string `json:"contentType,omitempty"`

	// Headers to send.
	// +optional
	Headers AuthValues `json:"headers,omitempty"`

	// SharedSecretRef is a credential to send.
	// +optional
	SharedSecretRef *AuthSecretKey `json:"sharedSecretRef,omitempty"`

	// OAuth2 gets the credential to send by the client credentials grant.
	// +optional
	OAuth2 *AuthOAuth2Client `json:"oauth2,omitempty"`

	// Credentials says where that credential goes.
	// +optional
	Credentials *AuthCredentials `json:"credentials,omitempty"`

	AuthConnection `json:",inline"`
}

// AuthOAuth2Client is a client of an OAuth 2.0 token endpoint.
type AuthOAuth2Client struct {
	// TokenURL is the token endpoint.
	// +kubebuilder:validation:MaxLength=2048
	TokenURL string `json:"tokenUrl"`

	// ClientID names the client.
	// +kubebuilder:validation:MaxLength=512
	ClientID string `json:"clientId"`

	// ClientSecretRef holds the client's secret.
	ClientSecretRef AuthSecretKey `json:"clientSecretRef"`

	// Scopes to ask for.
	// +optional
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:MaxLength=512
	Scopes []string `json:"scopes,omitempty"`

	// ExtraParams are added to the token request.
	// +optional
	// +kubebuilder:validation:MaxProperties=64
	ExtraParams map[string]string `json:"extraParams,omitempty"`

	// Cache keeps the token until it expires. The default is true.
	// +optional
	Cache *bool `json:"cache,omitempty"`

	AuthConnection `json:",inline"`
}

// AuthDenials replace the standard denials.
type AuthDenials struct {
	// Unauthenticated replaces the 401.
	// +optional
	Unauthenticated *AuthDenial `json:"unauthenticated,omitempty"`

	// Unauthorized replaces the 403.
	// +optional
	Unauthorized *AuthDenial `json:"unauthorized,omitempty"`
}

// AuthDenial is what a refused client gets.
type AuthDenial struct {
	// Code is the HTTP status.
	// +optional
	// +kubebuilder:validation:Minimum=300
	// +kubebuilder:validation:Maximum=599
	Code int32 `json:"code,omitempty"`

	// Message goes in the header X-Ext-Auth-Reason.
	// +optional
	Message *AuthValue `json:"message,omitempty"`

	// Headers for the client.
	// +optional
	Headers AuthValues `json:"headers,omitempty"`

	// Body for the client. The default is the message.
	// +optional
	Body *AuthValue `json:"body,omitempty"`
}
