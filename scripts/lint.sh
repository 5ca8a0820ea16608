#!/usr/bin/env bash
# Builds all code, runs golangci-lint on it, tests included, and checks that other systems still build.
set -euo pipefail
. "$(dirname "$0")/common.sh"

linter=$home/lint/bin/golangci-lint
if [ ! -x "$linter" ]; then
	if [[ $(golangci-lint version 2>/dev/null) =~ version\ v?2\. ]]; then
		linter=golangci-lint
	else
		conda_install lint 'golangci-lint=2.12'
	fi
fi
quick_builds
go build ./...
"$linter" run ./...

# For other systems, the packages that call the system are enough. Nothing is optimised, since
# nothing is run. These two reach every file that Linux on amd64 leaves out; check-install.sh builds everything for three systems.
for system in windows/amd64 darwin/arm64; do
	echo "go build for $system"
	GOOS=${system%/*} GOARCH=${system#*/} go build -gcflags='all=-N -l -dwarf=false' \
		./internal/backend/{cache,proc} ./internal/base/{dynlib,wholefile} ./internal/device/cudriver ./ir/internal/callers
done
