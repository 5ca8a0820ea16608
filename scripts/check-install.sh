#!/usr/bin/env bash
# Installs the last commit as a user would, from a module zip and from a git URL, and runs it.
# Nothing is fetched: the dependencies come from this machine's module cache.
set -euo pipefail
. "$(dirname "$0")/common.sh"
cd "$(dirname "$0")/.."

module=$(go list -m) version=v0.0.1 checkout=$PWD
dependencies=file://$(go env GOMODCACHE)/cache/download
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp go.mod "$work/copy.mod" && cp go.sum "$work/copy.sum" # downloading adds to the sums
go mod download -modfile="$work/copy.mod" all

proxy=$work/proxy/$module/@v
mkdir -p "$proxy"
git archive --format=zip --prefix="$module@$version/" -o "$proxy/$version.zip" HEAD
git show HEAD:go.mod >"$proxy/$version.mod"
echo "{\"Version\": \"$version\"}" >"$proxy/$version.info"
echo "$version" >"$proxy/list"

git init -q --bare "$work/gonvvm.git"
git push -q "$work/gonvvm.git" HEAD:refs/heads/main "HEAD:refs/tags/$version"

# use NAME installs the command, and builds the README's program in a new module.
use() {
	say "from a $1"
	mkdir "$work/$1" && cd "$work/$1"
	export GOBIN=$PWD/bin GOMODCACHE=$PWD/modules GONOSUMDB='*' GOFLAGS='-modcacherw -trimpath' GOWORK=off CGO_ENABLED=0
	go install "$module/cmd/gonvvm@$version"
	bin/gonvvm ptx "$checkout/examples/saxpy/saxpy.ll" | grep '\.entry saxpy('

	mkdir user && cd user
	awk -F '`' '/\.go`:$/ { file = $(NF-1) } /^```go/ { on = 1; next } /^```/ { on = 0 } on { print >file }' "$checkout/README.md"
	go mod init example.com/user
	go get "$module@$version" .
	go run . | tail -n 1 | grep -F '[12 24 36]'
}

(GOPROXY=file://$work/proxy,$dependencies use zip)
(
	export GIT_CONFIG_COUNT=2 GIT_CONFIG_KEY_0="url.file://$work/gonvvm.git.insteadOf" GIT_CONFIG_VALUE_0="https://$module"
	export GIT_CONFIG_KEY_1=protocol.file.allow GIT_CONFIG_VALUE_1=always
	GONOPROXY=$module GOPROXY=$dependencies use repository
)

for system in linux/arm64 darwin/arm64 windows/amd64; do
	say "go build for $system"
	CGO_ENABLED=0 GOOS=${system%/*} GOARCH=${system#*/} go build ./...
done
say "all is well"
