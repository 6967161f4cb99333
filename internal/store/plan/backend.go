package plan

import (
	"cmp"
	"encoding/pem"
	"fmt"
	"net"
	"net/url"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/purser-dev/purser/api/v1beta1"
)

// Backend is what a store's routes lead to.
type Backend struct {
	Service string
	// HTTP and HTTPS are nil where the Service has no such port.
	HTTP, HTTPS *Port
	// CA signed the certificate on the HTTPS port, which is valid for TLSName.
	CA      string
	TLSName string
	// RouterKnowsCA is set for a service serving certificate, which OpenShift's router trusts by itself.
	RouterKnowsCA bool
}

// Port is a port of a Service. Gateway API refers to it by Number, and OpenShift by Target.
type Port struct {
	Name   string
	Number int32
	Target intstr.IntOrString
}

// NamedPort is a port that has a name.
func NamedPort(name string, number int32) *Port {
	return &Port{Name: name, Number: number, Target: intstr.FromString(name)}
}

// ServiceBackend finds a store's ports in its Service.
func ServiceBackend(spec v1beta1.StoreService, service *corev1.Service) (backend Backend, err error) {
	backend.Service = spec.Name
	if backend.HTTP, err = findPort(service, spec.HTTPPort, "http"); err != nil {
		return backend, err
	}
	if backend.HTTPS, err = findPort(service, spec.HTTPSPort, "https"); err != nil {
		return backend, err
	}
	if backend.HTTP == nil && backend.HTTPS == nil {
		return backend, fmt.Errorf("the Service %s has no port named http or https; set httpPort or httpsPort", service.Name)
	}
	return backend, nil
}

func findPort(service *corev1.Service, wanted *intstr.IntOrString, usual string) (*Port, error) {
	ref := cmp.Or(wanted, new(intstr.FromString(usual)))
	for _, port := range service.Spec.Ports {
		if *ref != intstr.FromInt32(port.Port) && *ref != intstr.FromString(port.Name) {
			continue
		}
		if port.Name == "" {
			// OpenShift reads a number as the pods' port, not the Service's.
			return &Port{Number: port.Port, Target: port.TargetPort}, nil
		}
		return NamedPort(port.Name, port.Port), nil
	}
	if wanted != nil {
		return nil, fmt.Errorf("the Service %s has no port %s; add it, or correct %sPort", service.Name, wanted, usual)
	}
	return nil, nil
}

// Certificates returns the certificates in a PEM bundle, and nothing else that it holds.
func Certificates(bundle []byte) (certificates []byte) {
	for block, rest := pem.Decode(bundle); block != nil; block, rest = pem.Decode(rest) {
		if block.Type == "CERTIFICATE" {
			certificates = append(certificates, pem.EncodeToMemory(block)...)
		}
	}
	return certificates
}

// TLSName is the name that a gateway should expect in the certificate of a store's Service.
func TLSName(store *v1beta1.ObjectStore, service string) string {
	if store.Spec.External != nil {
		endpoint, err := url.Parse(store.Spec.External.Endpoint)
		// That name is known to work, since Purser itself connects by it.
		if err == nil && endpoint.Scheme == "https" && net.ParseIP(endpoint.Hostname()) == nil {
			return strings.ToLower(endpoint.Hostname())
		}
	}
	return service + "." + store.Namespace + ".svc"
}

// AnyBackend has everything that a route can need. Planning with it shows which routes a spec rules out while the
// real backend is unknown.
var AnyBackend = Backend{HTTP: &Port{}, HTTPS: &Port{}, CA: "any"}
