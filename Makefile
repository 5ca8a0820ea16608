.PHONY: demo test lint toolchains check-install

# Get a back end if there is none, then compile the example, run it and check the result.
# A GPU is of no use without a back end, so the simulator then takes its place.
demo:
	@go run ./cmd/gonvvm doctor >/dev/null 2>&1 || bash scripts/install.sh backend || export GONVVM_DEVICE=$${GONVVM_DEVICE:-sim}; \
	echo go run ./examples/saxpy; go run ./examples/saxpy

# Get the toolchains, run every test, and name what was skipped.
test: toolchains
	@bash scripts/test.sh

# Get each compiler that the tests cover.
toolchains:
	@bash scripts/install.sh toolchains

lint:
	@bash scripts/lint.sh

# Install the last commit as a user would, and build it for other systems.
check-install:
	@bash scripts/check-install.sh
