SHELL := bash
.SHELLFLAGS := -euo pipefail -c

MANIFESTS := internal/manifests
GATEWAY_API := internal/third_party/gatewayapi
LINT_VERSION := 2.12.2
LINT := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/purser/golangci-lint-$(LINT_VERSION)/bin/golangci-lint
CONDA := $(firstword $(foreach installer,micromamba mamba conda,$(shell command -v $(installer))))

.PHONY: help build demo test bench verify generate lint system

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / {printf "  %-10s %s\n", $$1, $$2}' Makefile

build: ## Build bin/purser
	go build -o bin/purser ./cmd/purser

demo: build ## Install what is missing, run all five jobs on real local servers, and stop
	@hack/system-packages.sh radosgw:radosgw ceph-mon:ceph-mon ceph-osd:ceph-osd || echo "Going on without Ceph." >&2
	bin/purser up --exit

# One package at a time: each starts servers of its own.
test: system ## Run every test, against real servers
	go test -p 1 -timeout 20m ./...

bench: system ## Measure the budgets of AREA, or of all areas, and fail on a miss
	go test -tags bench -run '(?i)^Test$(AREA)' -v -count=1 -timeout 60m ./test/bench

verify: ## Fail if generating or tidying changes anything, or if go vet or the linter finds anything
	@hack/unchanged.sh $(MAKE) --no-print-directory generate
	go mod tidy -diff
	go vet -tags bench ./...
	@$(MAKE) --no-print-directory lint

generate: ## Write deep copies, CRDs and roles, and copy what the binary embeds
	rm -f $(MANIFESTS)/crds/*.yaml
	go tool controller-gen object crd paths=./api/... output:crd:dir=$(MANIFESTS)/crds
	go mod download sigs.k8s.io/gateway-api
	module=$$(go list -m -f '{{.Dir}}' sigs.k8s.io/gateway-api); \
	install -m 644 "$$module/LICENSE" $(GATEWAY_API)/LICENSE; \
	for crd in $$(cd "$$module/config/crd/standard" && LC_ALL=C grep -l '^kind: CustomResourceDefinition' *.yaml | LC_ALL=C sort); do \
		echo ---; cat "$$module/config/crd/standard/$$crd"; \
	done > $(GATEWAY_API)/crds.yaml
	rm -rf internal/tour/manifests && mkdir internal/tour/manifests && cp examples/tour/*.yaml internal/tour/manifests
	go tool controller-gen rbac:roleName=purser-operator paths=./internal/... output:rbac:dir=$(MANIFESTS)/rbac

lint: $(LINT) ## Run golangci-lint
	$(LINT) run

system:
	@hack/system-packages.sh radosgw:radosgw ceph-mon:ceph-mon ceph-osd:ceph-osd nginx:nginx-light chromium:chromium

$(LINT):
ifneq ($(CONDA),)
	$(CONDA) create --yes --quiet --prefix $(@D:/bin=) --override-channels --channel conda-forge golangci-lint=$(LINT_VERSION)
else
	GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(LINT_VERSION)
endif
