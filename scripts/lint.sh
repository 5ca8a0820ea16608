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

# Windows takes every file that is not for Linux or Unix. For the others, the packages
# that call the system are enough. Nothing is optimised, since nothing is run.
# check-install.sh builds everything for all three.
cross() {
	echo "go build for $1"
	GOOS=${1%/*} GOARCH=${1#*/} go build -gcflags='all=-N -l -dwarf=false' "${@:2}"
}
cross windows/amd64 ./cmd/... ./device/... ./kernel/... ./verify/...
for system in linux/arm64 darwin/arm64; do
	cross "$system" ./internal/backend/proc ./internal/base/dynlib ./internal/device/cudriver ./internal/backend/cache
done
