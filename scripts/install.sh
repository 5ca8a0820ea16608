#!/usr/bin/env bash
# Installs what is missing, by package name.
#
#   install.sh backend      one back end
#   install.sh toolchains   all that the tests cover; internal/testing/testenv has the same list
set -euo pipefail
. "$(dirname "$0")/common.sh"

as_root() {
	if [ "$(id -u)" = 0 ]; then "$@"; else sudo -n "$@"; fi
}

apt_updated=
apt_install() {
	have apt-get && as_root true 2>/dev/null || return 1
	if [ -z "$apt_updated" ]; then
		as_root apt-get update -qq >&2 || true # one broken source must not hide the others
		apt_updated=yes
	fi
	apt-get install -s "$1" >/dev/null 2>&1 || return 1
	say "installing $1 with apt-get"
	as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "$1" >/dev/null
}

have_llvm_tool() {
	have "$1-$2" || [ -x "/usr/lib/llvm-$2/bin/$1" ] || [ -x "$home/llvm-$2/bin/$1" ] || [ -x "$home/$1-$2/bin/$1" ]
}

get_llvm() { have_llvm_tool llc "$1" || apt_install "llvm-$1" || conda_install "llvm-$1" "llvm-tools=$1"; }

# The definitions of the intrinsics, from which the catalogue is generated.
get_headers() {
	[ -e "/usr/lib/llvm-$1/include/llvm/IR/Intrinsics.td" ] || [ -e "$home/llvm-tblgen-$1/include/llvm/IR/Intrinsics.td" ] ||
		apt_install "llvm-$1-dev" || conda_install "llvm-tblgen-$1" "llvmdev=$1"
}

get_clang() { have_llvm_tool clang "$1" || apt_install "clang-$1" || conda_install "clang-$1" "clang=$1"; }

get_cuda() {
	local root
	for root in "$home/cuda-$1" "/usr/local/cuda-$1"; do
		[ -x "$root/bin/ptxas" ] && [ -e "$root/nvvm/lib64/libnvvm.so.4" ] && [ -e "$root/nvvm/libdevice/libdevice.10.bc" ] && return
	done
	conda_install "cuda-$1" "cuda-version=$1" cuda-nvvm-impl cuda-nvvm-tools cuda-nvcc-tools
}

# The back end is llc: it runs on every system, and writes PTX that old drivers read.
backend() {
	have micromamba && conda_install llvm-22 llvm-tools=22 && return
	local version
	for version in 22 21 20 19 18 17 16 15 14; do
		apt_install "llvm-$version" && return
	done
	say "no back end could be installed. Install LLVM 14 or later (as in 'sudo apt-get install llvm' or" \
		"'brew install llvm'), or micromamba, and try again. 'go run ./cmd/gonvvm doctor' says more."
	return 1
}

toolchains() {
	local want missing=
	for want in llvm-14 llvm-16 llvm-19 llvm-22 headers-22 clang-22 cuda-12.9 cuda-13.0; do
		"get_${want%-*}" "${want#*-}" || missing="$missing $want"
	done
	[ -n "$missing" ] || return 0
	say "could not get:$missing"
	# Elsewhere, the tests that need them are skipped.
	[ "${CI:-}" != true ] && [ "${GONVVM_REQUIRE_TOOLCHAINS:-}" != 1 ]
}

case ${1:-} in
backend | toolchains) "$1" ;;
*)
	say "usage: $0 backend|toolchains"
	exit 2
	;;
esac
