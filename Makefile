# ARGS goes to the program, as in: make run ARGS='--scene buggy'
ARGS =

.PHONY: run build test lint generate api race soak gallery vsync wine dist install-check help

run: build ## Show the demo; with no display, run it unseen and keep a picture
	@.ci/demo $(ARGS)

build: ## Build bin/cubes
	@.ci/install window
	go build -o bin/ ./cmd/cubes

test: lint ## Lint and run every test
	@.ci/test

lint: ## Check formatting, the linters, and that generated files are fresh
	@.ci/lint

generate: ## Write the generated kernels again
	go generate ./...

api: ## Write docs/api.txt again, after adding to the public API
	go -C cmd/tools/apilist run .

race: ## Time the engine beside ODE, Bullet and Jolt
	@.ci/race $(ARGS)

soak: ## Run an hour of the demo's scene, the showpieces and many random scenes, without a window
	go test -tags soak -run Soak -p 1 -count 1 -timeout 0 -v ./cmd/internal/scene ./world

gallery: build ## Make the pictures of the manual again
	@.ci/gallery

vsync: ## Measure vsync on and off where swaps really block
	@.ci/vsync

wine: ## Run the Windows build under Wine
	@.ci/wine

dist: ## Build the release archives into dist/
	@.ci/dist

install-check: dist ## Try each way of installing, outside the checkout
	@.ci/install-check

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "%-14s %s\n", $$1, $$2 }' Makefile
