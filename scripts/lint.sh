#!/usr/bin/env bash
# Runs golangci-lint on all code, tests included, and checks that other systems still build.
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
export CGO_ENABLED=0
"$linter" run ./...

for system in linux/arm64 darwin/arm64 windows/amd64; do
	echo "go build for $system"
	GOOS=${system%/*} GOARCH=${system#*/} go build ./...
done
