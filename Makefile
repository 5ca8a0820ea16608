.PHONY: demo test lint toolchains

# Get a back end if there is none, then compile the example, and run it if there is a GPU.
demo:
	@go run ./cmd/gonvvm doctor >/dev/null 2>&1 || bash scripts/install.sh backend
	go run ./examples/saxpy

# Get the toolchains, run every test, and name what was skipped.
test: toolchains
	@bash scripts/test.sh

# Get each compiler that the tests cover.
toolchains:
	@bash scripts/install.sh toolchains

lint:
	go build ./...
	@bash scripts/lint.sh
