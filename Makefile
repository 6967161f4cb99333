SHELL := bash
.SHELLFLAGS := -euo pipefail -c

CRDS := internal/crds
GATEWAY_API := internal/dev/gatewayapi
CHART := charts/purser
VERSION ?= 0.0.0-g$(shell git rev-parse --short HEAD)
IMAGE ?= purser
ARCH ?= $(shell go env GOARCH)
PLATFORMS ?= $(shell go env GOOS)/$(ARCH)
FAULTS ?= 200
SEED ?= 1

TOOLS := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/purser
FIRST_RELEASE := d77a47c
RELEASED := $(TOOLS)/purser-$(FIRST_RELEASE)
HELM_VERSION := 3.19.0
HELM := $(TOOLS)/helm-$(HELM_VERSION)/bin/helm
# Unlike go tool, go run takes GOFLAGS, and so shares compiled packages with the other targets.
CONTROLLER_GEN := go run sigs.k8s.io/controller-tools/cmd/controller-gen
EGCTL_VERSION := 1.9.0
EGCTL := $(TOOLS)/egctl-$(EGCTL_VERSION)/bin/egctl
VULNCHECK_VERSION := 1.11.0
LINT_VERSION := 2.12.2
LINT := $(TOOLS)/golangci-lint-$(LINT_VERSION)/bin/golangci-lint
CONDA := $(firstword $(foreach installer,micromamba mamba conda,$(shell command -v $(installer))))

.PHONY: help build demo test race race-controllers cluster-test skew-test envoy-gateway-test bench chaos verify generate lint vulncheck system image dist manifests

help: ## List the targets
	@awk -F ':.*## ' '/^[-a-z]+:.*## / {printf "  %-17s %s\n", $$1, $$2}' Makefile

build: ## Build bin/purser
	go build -o bin/purser ./cmd/purser

demo: build ## Install what is missing, run all five jobs on real local servers, and stop
	@hack/system-packages.sh radosgw:radosgw ceph-mon:ceph-mon ceph-osd:ceph-osd || echo "Going on without Ceph." >&2
	bin/purser up --exit

# Most packages wait on servers of their own, so more run at once than there are cores.
test: system ## Run every test, against real servers
	go test -vet=off -p 3 -timeout 40m ./...

# A package that needs servers starts them in its TestMain.
packages = $$(go list -f '{{if or .TestGoFiles .XTestGoFiles}}{{.Dir}}{{end}}' $(1) | \
	while read -r dir; do if $(2) grep -q '^func TestMain' "$$dir"/*_test.go; then echo "$$dir"; fi; done)

race: ## Run the unit tests with the race detector
	go test -vet=off -race $(call packages,./...,!)

race-controllers: system ## Run the controllers' tests with the race detector, against real servers
	go test -vet=off -race -p 1 -timeout 60m $(call packages,./internal/...)

cluster-test: system $(RELEASED)/dist/image.tar ## Install, upgrade and uninstall the chart on a real node, in namespaces of its own
	@hack/system-packages.sh containerd:containerd runc:runc /usr/lib/cni/bridge:containernetworking-plugins \
		iptables:iptables ip:iproute2 busybox:busybox-static
	@$(MAKE) --no-print-directory image IMAGE=purser VERSION=1
	go test -vet=off -tags cluster -v -count=1 -timeout 40m ./test/cluster -image $(CURDIR)/dist/purser-1-image-$(ARCH).tar \
		-released-image $(RELEASED)/dist/image.tar -released-chart $(RELEASED)/$(CHART)

$(RELEASED)/dist/image.tar:
	mkdir -p $(RELEASED) && git archive $(FIRST_RELEASE) | tar -x -C $(RELEASED)
	$(MAKE) -C $(RELEASED) image IMAGE=purser VERSION=released
	mv $(RELEASED)/dist/purser-released-image-$(ARCH).tar $@

skew-test: $(RELEASED)/bin/purser ## Run the first release's agent under this hub, and this agent under that release's hub
	go test -vet=off -tags cluster -v -count=1 ./test/skew -released $(RELEASED)/bin/purser

$(RELEASED)/bin/purser:
	mkdir -p $(RELEASED) && git archive $(FIRST_RELEASE) | tar -x -C $(RELEASED)
	$(MAKE) -C $(RELEASED) build

envoy-gateway-test: $(EGCTL) ## Hold the model of Envoy Gateway, with routes that SEED gives, and its recipes against its translator
	go test -vet=off -tags egctl -v -count=1 ./test/envoygateway -egctl $(EGCTL) -seed $(SEED)

$(EGCTL):
	GOBIN=$(@D) go install github.com/envoyproxy/gateway/cmd/egctl@v$(EGCTL_VERSION)

bench: system ## Measure the budgets of AREA, or of all areas, and fail on a miss
	missed=0; \
	go test -tags bench -run '(?i)^Test$(AREA)' -v -count=1 -timeout 2h ./test/bench || missed=1; \
	go test -run '^$$' -bench '(?i)^Benchmark$(AREA)' -benchtime 9x ./internal/console && exit $$missed

chaos: system $(RELEASED)/bin/purser ## Inject FAULTS faults, in the order that SEED gives, while objects are edited and used
	go test -v -count=1 -timeout 3h ./test/chaos -faults $(FAULTS) -seed $(SEED) -released $(RELEASED)/bin/purser

verify: ## Fail if generating or tidying changes anything, if a CRD breaks a released one, or if go vet or the linter finds anything
	@hack/unchanged.sh $(MAKE) --no-print-directory generate
	go mod tidy -diff
	go test -vet=off ./internal/crds -run Breaking
	go vet -tags bench,cluster,egctl ./...
	@$(MAKE) --no-print-directory lint

generate: ## Write deep copies, CRDs and roles, and copy what the binary embeds
	rm -f $(CRDS)/bases/*.yaml
	$(CONTROLLER_GEN) object crd paths=./api/... output:crd:dir=$(CRDS)/bases
	go mod download sigs.k8s.io/gateway-api
	module=$$(go list -m -f '{{.Dir}}' sigs.k8s.io/gateway-api); \
	install -m 644 "$$module/LICENSE" $(GATEWAY_API)/LICENSE; \
	for crd in $$(cd "$$module/config/crd/standard" && LC_ALL=C grep -l '^kind: CustomResourceDefinition' *.yaml | LC_ALL=C sort); do \
		echo ---; cat "$$module/config/crd/standard/$$crd"; \
	done > $(GATEWAY_API)/crds.yaml
	rm -rf internal/dev/tour/manifests && mkdir internal/dev/tour/manifests && cp examples/tour/*.yaml internal/dev/tour/manifests
	$(CONTROLLER_GEN) rbac:roleName=purser-operator paths=./internal/... output:rbac:dir=$(CRDS)/rbac
	rm -rf $(CHART)/files/crds && cp -r $(CRDS)/bases $(CHART)/files/crds && cp $(CRDS)/rbac/role.yaml $(CHART)/files/rbac.yaml
	go run ./hack/apidocs > docs/api.md

release = CGO_ENABLED=0 GOOS=$(1) GOARCH=$(2) go build -trimpath -gcflags=all=-dwarf=false -o $(3) \
	-ldflags '-s -w -X github.com/purser-dev/purser/internal/version.release=$(VERSION)' $(4)

image: ## Write the image IMAGE:VERSION for ARCH to dist/, without a Docker daemon
	$(call release,linux,$(ARCH),bin/image-$(ARCH)/purser,./cmd/purser-image)
	mkdir -p dist && go run ./hack/image -binary bin/image-$(ARCH)/purser -arch $(ARCH) -tag $(IMAGE):$(VERSION) -out dist/purser-$(VERSION)-image-$(ARCH).tar

# The CRDs are apart, so that deleting what this prints takes no object with it.
manifests: $(HELM) ## Print plain manifests, without the CRDs, for the cluster CLUSTER_ID; SET takes further values
	@$(HELM) template purser $(CHART) --namespace purser-system --kube-version 1.34.0 --set crds.install=false \
		--set-string clusterId=$(CLUSTER_ID),image.repository=$(IMAGE),image.tag=$(VERSION) $(if $(SET),--set '$(SET)')

dist: $(HELM) ## Write the archives for PLATFORMS with notices and SBOMs, the chart, plain manifests and their checksums to dist/
	mkdir -p dist
	for platform in $(PLATFORMS); do \
		os=$${platform%/*} arch=$${platform#*/}; \
		$(call release,$$os,$$arch,bin/$$os-$$arch/purser,./cmd/purser); \
		go run ./hack/notices -binary bin/$$os-$$arch/purser -version $(VERSION) \
			-notices bin/$$os-$$arch/THIRD_PARTY_NOTICES -sbom dist/purser-$(VERSION)-$$os-$$arch.cdx.json; \
		tar -czf dist/purser-$(VERSION)-$$os-$$arch.tar.gz LICENSE README.md -C bin/$$os-$$arch purser THIRD_PARTY_NOTICES; \
	done
	$(HELM) package $(CHART) --version $(VERSION) --app-version $(VERSION) --destination dist
	@# The operator refuses this id, so that no two clusters share it by accident.
	$(MAKE) --silent manifests CLUSTER_ID=placeholder-id | sed s/placeholder-id/CLUSTER_ID/ > dist/purser-$(VERSION).yaml
	cat $(CRDS)/bases/*.yaml > dist/purser-$(VERSION)-crds.yaml
	cd dist && sha256sum purser-$(VERSION)* > SHA256SUMS

# The linter's cache holds absolute paths, so one that checkouts share reports the files of another checkout.
lint: $(LINT) ## Run golangci-lint
	GOLANGCI_LINT_CACHE=$(CURDIR)/bin/lint-cache $(LINT) run

vulncheck: ## Look for known vulnerabilities in the code that is called; it needs Go's vulnerability database
	go run golang.org/x/vuln/cmd/govulncheck@v$(VULNCHECK_VERSION) ./cmd/...

system:
	@hack/system-packages.sh radosgw:radosgw ceph-mon:ceph-mon ceph-osd:ceph-osd nginx:nginx-light chromium:chromium curl:curl \
		promtool:prometheus pg_createcluster:postgresql rclone:rclone

$(HELM):
ifneq ($(CONDA),)
	@$(CONDA) create --yes --quiet --prefix $(@D:/bin=) --override-channels --channel conda-forge kubernetes-helm=$(HELM_VERSION) >&2
else
	@GOBIN=$(@D) go install helm.sh/helm/v3/cmd/helm@v$(HELM_VERSION)
endif

$(LINT):
ifneq ($(CONDA),)
	$(CONDA) create --yes --quiet --prefix $(@D:/bin=) --override-channels --channel conda-forge golangci-lint=$(LINT_VERSION)
else
	GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$(LINT_VERSION)
endif
