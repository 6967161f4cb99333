SHELL := bash
.SHELLFLAGS := -euo pipefail -c
MANIFESTS := internal/manifests

.PHONY: generate
generate: ## Write deep copies, CRDs and roles
	rm -f $(MANIFESTS)/crds/*.yaml
	go tool controller-gen object crd paths=./api/... output:crd:dir=$(MANIFESTS)/crds
	go tool controller-gen rbac:roleName=purser-operator paths=./internal/... output:rbac:dir=$(MANIFESTS)/rbac
