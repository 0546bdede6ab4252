# The pinned tools are built on first use, outside the checkout.
TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/fanlane/tools
SQLC ?= $(TOOLS)/sqlc-v1.31.1/sqlc
GOLANGCI_LINT ?= $(TOOLS)/golangci-lint-v2.12.2/golangci-lint
OASDIFF ?= $(TOOLS)/oasdiff-v1.39.0/oasdiff

# The race detector needs a C compiler.
RACE ?= $(if $(filter 1,$(shell go env CGO_ENABLED)),$(if $(shell command -v $(shell go env CC)),-race))
BROKERS ?= 1
SEED ?= 0
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64
BASELINES = internal/testkit/compat/baseline

.PHONY: built-programs sdk lint-sdk build release test test-race test-programs chaos chaos-short lint generate check-generated check-compat baseline fixture picture kafka tools

build:
	go build -trimpath -o bin/ ./cmd/...

release:
	deploy/release.sh $(VERSION) dist $(PLATFORMS)

# Linking takes long, so the tests that run the programs start from these.
test test-programs chaos chaos-short: export BUILT_PROGRAMS = $(TOOLS)/built-programs
test test-programs chaos chaos-short: built-programs
built-programs:
	go build -buildvcs=false -ldflags=-w -o $(TOOLS)/built-programs/ ./cmd/...

# Under the race detector, the simulation and the tests of the built programs take several
# times as long. The simulation has one goroutine, and "make test-race" covers the others.
UNRACED = ./e2e ./e2e/packaging ./internal/delivery/lane/simulation
test:
	go test -timeout 15m $(UNRACED)
	go test $(RACE) -timeout 15m $$(go list ./... | grep -vFx "$$(go list $(UNRACED))")

test-race:
	go test -race -timeout 30m ./e2e ./e2e/packaging

# The tests that need other programs, and on Apache Kafka those of e2e in which the
# broker matters. "make test" has covered the rest, and RUN=. runs them too.
PROGRAM_TESTS = $(shell grep -rl --include='*_test.go' '^//go:build programs' .)
BROKER_TESTS = $(patsubst %,e2e/%_test.go,deadletter freeze order payload restart topic upgrade)
RUN ?= ^($(shell grep -ho '^func Test[A-Za-z0-9_]*' $(PROGRAM_TESTS) $(BROKER_TESTS) | cut -c6- | paste -sd'|' -))$$
test-programs:
	go test -p 3 -tags programs -timeout 15m -run '$(RUN)' $(sort $(dir $(PROGRAM_TESTS)))

# Without -race, which would leave two cores too slow for the load. SEED repeats a schedule.
chaos:
	go test -tags chaos -count=1 -v -timeout 45m ./chaos -seed $(SEED)

chaos-short:
	go test -tags chaos -count=1 -v -timeout 15m ./chaos -short -seed $(SEED)

lint: $(GOLANGCI_LINT)
	$(GOLANGCI_LINT) run

# Each package is built, and installed in a project outside the checkout. Its tests are among test-programs.
sdk:
	sdk/install.sh typescript
	sdk/install.sh python

# Building the TypeScript package has checked its source. This checks the tests and the manual against what was built.
lint-sdk:
	project=$$(sdk/install.sh typescript) && PATH="$$project/node_modules/.bin:$$PATH" && \
		cd sdk/typescript && biome ci --error-on-warnings && tsc --project "$$project"
	project=$$(sdk/install.sh python) && PATH="$$project/.venv/bin:$$PATH" && cd sdk/python && \
		ruff check --no-cache && ruff format --no-cache --check && \
		mypy --cache-dir "$$project/.mypy" src && \
		mypy --cache-dir "$$project/.mypy" $(addprefix "$$project"/,pay.py receiver.py worker.py with_asyncpg.py test_emitted.py)

generate: $(SQLC)
	$(SQLC) generate
	go generate ./...

# Compares before and after, so that it also works with uncommitted changes.
check-generated: $(SQLC)
	@sums() { git ls-files -z --cached --others --exclude-standard | xargs -0 cksum 2>/dev/null; }; \
	before=$$(mktemp); trap 'rm -f "$$before"' EXIT; sums >"$$before"; \
	$(MAKE) --no-print-directory generate || exit; \
	sums | diff "$$before" - || { echo 'Generated files were stale. They are fresh now: commit them.' >&2; exit 1; }

# Whatever is in any baseline has to go on working. Additions pass. The first
# baseline is $(BASELINES) itself, and each later one is a directory within it.
check-compat: $(OASDIFF)
	@now=$$(go run ./internal/testkit/compat) || exit; broken=0; \
	for baseline in $$(find $(BASELINES) -type d | sort); do \
		echo "Checking against $$baseline"; \
		printf '%s\n' "$$now" | grep -Fxv -f - $$baseline/go.txt; \
		[ $$? = 1 ] || { broken=1; echo "The Go API breaks $$baseline: the lines above were removed, or changed." >&2; }; \
		$(OASDIFF) breaking --fail-on WARN --severity-levels internal/testkit/compat/severities.txt $$baseline/openapi.json docs/openapi.json || \
			{ broken=1; echo "The OpenAPI document breaks $$baseline." >&2; }; \
	done; exit $$broken

baseline:
	$(if $(BASELINE),,$(error Name the new baseline, as in "make baseline BASELINE=2027-01-31"))
	@saved=$(BASELINES)/$(BASELINE); \
	[ ! -e $$saved ] || { echo "$$saved exists, and a baseline is never replaced." >&2; exit 1; }; \
	now=$$(go run ./internal/testkit/compat) && mkdir $$saved && printf '%s\n' "$$now" >$$saved/go.txt && cp docs/openapi.json $$saved/

fixture:
	$(if $(FIXTURE),,$(error Name the new fixture, as in "make fixture FIXTURE=2027-01-31"))
	go test ./e2e -count 1 -run '^TestWriteFixture$$' -fixture $(FIXTURE)

# Retakes the README's screenshot. It needs chromium.
picture:
	go test -tags programs ./e2e/packaging -count 1 -run '^TestTakePicture$$' -picture $(CURDIR)/docs/portal.png

kafka:
	go build -o bin/kafka ./internal/dev/apachekafka/run
	exec bin/kafka -brokers $(BROKERS)

tools: $(SQLC) $(GOLANGCI_LINT) $(OASDIFF)

# Its parser takes minutes to compile as C, and comes ready as WebAssembly.
$(TOOLS)/sqlc-%/sqlc:
	CGO_ENABLED=0 GOBIN=$(@D) go install github.com/sqlc-dev/sqlc/cmd/sqlc@$*

$(TOOLS)/golangci-lint-%/golangci-lint:
	GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$*

$(TOOLS)/oasdiff-%/oasdiff:
	GOBIN=$(@D) go install github.com/oasdiff/oasdiff@$*
