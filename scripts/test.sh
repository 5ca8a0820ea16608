#!/usr/bin/env bash
# Runs every test, and then names what was skipped. Vetting is left to the linter.
set -uo pipefail
. "$(dirname "$0")/common.sh"

GONVVM_SKIP_LOG=$(mktemp) || exit 1
export GONVVM_SKIP_LOG
trap 'rm -f "$GONVVM_SKIP_LOG"' EXIT

quick_builds
status=0
go test -count=1 -vet=off ./... || status=1

if have "$(go env CC)"; then
	echo "With the race detector:"
	parallel='Concurren|Goroutines' # in the name of each test that it is for
	# shellcheck disable=SC2046 # one word for each folder
	CGO_ENABLED=1 go test -count=1 -vet=off -race -gcflags=all=-dwarf=false -gcflags='github.com/gonvvm/gonvvm/...=-l -dwarf=false' -run "^Test.*($parallel)" \
		$(grep -rlE --include='*_test.go' "^func Test.*($parallel)" . | sed 's|/[^/]*$||' | sort -u) || status=1
else
	printf 'skip\t-race\tthe race detector needs a C compiler\n' >>"$GONVVM_SKIP_LOG"
fi

if [ -s "$GONVVM_SKIP_LOG" ]; then
	echo "Some tests were skipped:"
	sort -u "$GONVVM_SKIP_LOG" |
		awk -F '\t' '{ where[$3] = where[$3] " " $2 } END { for (why in where) print "  " why " (in" where[why] ")" }' | sort
else
	echo "No test was skipped."
fi
exit $status
