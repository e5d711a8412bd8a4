# Tools are installed on first use, without root: see hack/tool.sh.

# Passed to `go test`, as in `make test TESTFLAGS='-race -run TestLifecycle'`.
TESTFLAGS ?=
# Passed to the controller by `make run`, as in ARGS=--log-level=debug, and to
# the benchmark by `make bench`, as in ARGS=-help.
ARGS ?=
# For `make bench`: headline, full, quick or tiny.
SIZE ?= headline
# A KIC binary: for bench and compare, and with KONG for the test that takes over its database.
KIC ?=
# A kong command, for run, test, conformance and bench to use in place of the stand-in gateway.
KONG ?=
# For `make run`: postgres gives the gateway a database, and off none.
DATABASE ?= off
# For `make soak`: the least time and number of changes, and a seed, of which 0 draws one.
DURATION ?= 20m
OPERATIONS ?= 50000
SEED ?= 0
# For `make route-order`, which also takes SEED: the sets of routes for each router flavor.
SETS ?= 1000
# For `make dist`: the release that the binaries report, and the image tag in install.yaml.
VERSION ?= dev
# For `make test-cluster`: a context of your kubeconfig, and a command that loads an image archive
# into that cluster. Neither is taken from the environment, so that no cluster is used by accident.
CLUSTER =
LOAD =
# Also for it: docker, podman or buildah; and for the Helm swap, the paths of Kong's charts and an image of KIC.
BUILDER ?= docker
CHARTS ?=
KIC_IMAGE ?=
# Also for it: an image such as postgres:17, to test config/postgres.
POSTGRES_IMAGE ?=

# Kong dials the addresses in a config as they are, so it runs only in a network namespace with no way out.
ifneq ($(KONG),)
KONG_FOUND := $(shell path=$$(command -v '$(KONG)') && test -f "$$path" && test -x "$$path" && echo "$$path")
ifeq ($(KONG_FOUND),)
$(error KONG=$(KONG) is not a program. Name the kong command, as in KONG=/usr/local/bin/kong, or unset KONG to use the stand-in)
endif
override KONG := $(abspath $(KONG_FOUND))
export KONG
ISOLATE := $(CURDIR)/hack/isolate.sh
endif

.PHONY: help
help: ## Show this list.
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-18s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

.PHONY: build
build: ## Build bin/refgate.
	go build -o bin/refgate ./cmd/refgate

.PHONY: run
run: build cluster-tools ## Run the samples in a local sandbox, until Ctrl-C.
	go build -C test -o ../bin/sandbox ./cmd/sandbox
	@exec $(ISOLATE) bin/sandbox -database='$(DATABASE)' -- $(ARGS)

# The test module runs the binary, whose sources Go's test cache does not see.
.PHONY: test
test: build cluster-tools ## Run the unit tests, then those against a real API server.
	go test $(TESTFLAGS) ./...
	KIC='$(abspath $(KIC))' go test -C test -exec='$(ISOLATE)' -count=1 -timeout=40m -skip=TestConformance $(TESTFLAGS) ./...

# Given no package, go test shows the summary that the suite prints.
.PHONY: conformance
conformance: build cluster-tools ## Run the Gateway API's conformance suite in the sandbox.
	go test -C test/conformance -exec='$(ISOLATE)' -timeout=30m $(TESTFLAGS)

.PHONY: test-cluster
test-cluster: ## Test the image in a throwaway cluster: make test-cluster CLUSTER=kind-kind LOAD='kind load image-archive'.
	$(if $(CLUSTER),,$(error Name a throwaway cluster by its context, as in CLUSTER=kind-kind. The current context is never used))
	$(if $(LOAD),,$(error Say how an image archive gets into that cluster, as in LOAD='kind load image-archive'))
	@for tool in kubectl $(if $(CHARTS),helm); do hack/tool.sh $$tool >/dev/null || exit; done
	hack/cluster-images.sh '$(BUILDER)' '$(LOAD)'
	go test -C test/cluster -count=1 -v -timeout=60m $(TESTFLAGS) \
		-context='$(CLUSTER)' -charts='$(abspath $(CHARTS))' -kic-image='$(KIC_IMAGE)' -postgres-image='$(POSTGRES_IMAGE)'

# Translation starts no goroutine, and its scenarios would take longest.
.PHONY: test-race
test-race: cluster-tools ## Run the unit tests and the model-based test with the race detector.
	go test -race $$(go list ./... | grep -v /internal/translate$$)
	go test -C test -exec='$(ISOLATE)' -race -count=1 ./model

.PHONY: soak
soak: build cluster-tools ## Run the model-based test for long.
	go test -C test -exec='$(ISOLATE)' -count=1 -v -timeout=0 ./model -seed=$(SEED) -duration=$(DURATION) -operations=$(OPERATIONS)

# Given no package, go test shows the counts that the test prints.
.PHONY: route-order
route-order: ## Compare the route that each request takes with an oracle, for many sets of overlapping routes.
	@go mod download -C test
	go test -C test/routeorder -exec='$(ISOLATE)' -timeout=0 $(TESTFLAGS) -seed=$(SEED) -sets=$(SETS)

.PHONY: endurance
endurance: build cluster-tools ## Run the tests of budgets, leaks and isolation at full size.
	go test -C test -exec='$(ISOLATE)' -count=1 -v -timeout=0 ./e2e -long \
		-run 'TestGreedyNamespace|TestOversizedHTTPRoutes|TestNothingPilesUp|TestMissingSecretCosts|TestEndpointChangeIsQuick|TestWebhookFits|TestLabelledCAsWith|LimitOfTheNamedMode|TestOthersChangesAreQuick|TestNamesOfAbsent|TestWatchesThatEnd|RestoreOfEtcd|TestAnOutage|TestRefusedNames|TestLongRetryAfter'

# The benchmark installs Traefik if it can, which it cannot from inside the network namespace.
.PHONY: bench
bench: build cluster-tools ## Measure memory and speed beside the peers, into out/bench.
	go build -C test -o ../bin/bench ./bench
	@$(if $(KONG),hack/tool.sh traefik >/dev/null || true)
	@exec $(ISOLATE) bin/bench -size='$(SIZE)' -kic='$(KIC)' $(ARGS)

.PHONY: compare
compare: build cluster-tools ## Compare the config with that of Kong Ingress Controller: make compare KIC=path/to/binary.
	go build -C test -o ../bin/compare ./compare
	@exec $(ISOLATE) bin/compare -kic='$(KIC)'

.PHONY: dist
dist: ## Make a release's binaries, install.yaml, SBOMs and checksums in dist, and publish nothing.
	VERSION='$(VERSION)' hack/goreleaser.sh release --clean --snapshot
	cp out/install.yaml dist/

# A cache that is shared between clones gives false reports once one of them is deleted.
.PHONY: lint
lint: export GOLANGCI_LINT_CACHE := $(CURDIR)/bin/lint-cache
lint: ## Run go vet and golangci-lint on both modules.
	go vet ./...
	go vet -C test ./...
	lint=$$(hack/tool.sh golangci-lint) && "$$lint" run && cd test && "$$lint" run

.PHONY: generate
generate: ## Regenerate the CRDs and deep-copy functions.
	gen=$$(hack/tool.sh controller-gen) && CONTROLLER_GEN=$$gen hack/generate.sh

.PHONY: verify-generated
verify-generated: ## Fail if a generated file or a go.mod is out of date.
	hack/verify-generated.sh
	go mod tidy -diff
	go mod tidy -C test -diff

.PHONY: update-golden
update-golden: ## Rewrite the expected output of the translation scenarios.
	go test ./internal/translate -update

.PHONY: record-kong
record-kong: ## Record Kong's answers again, and check the stand-in against them: make record-kong KONG=path/to/kong.
	go test -C test -exec='$(ISOLATE)' -count=1 ./recording -record
	KONG= go test -C test -count=1 ./recording

# Installing ahead keeps a first download out of the tests' timeouts, and out of the
# network namespace. The older Gateway API is the oldest whose CRDs the tests install.
.PHONY: cluster-tools
cluster-tools:
	@for tool in etcd kube-apiserver kubectl $(if $(KONG),postgres); do hack/tool.sh $$tool >/dev/null || exit; done
	@go mod download -C test
	@go mod download -C test sigs.k8s.io/gateway-api@v1.1.0
