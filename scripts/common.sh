# Sourced by the other scripts.

# Where toolchains are installed. internal/backend/toolchain looks in the same folder.
home=${GONVVM_TOOLCHAINS:-${XDG_CACHE_HOME:-$HOME/.cache}}/gonvvm/toolchains

say() { printf 'gonvvm: %s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null 2>&1; }

# quick_builds makes go skip debug info and inlining in the examples and the large suites. Each of those instantiates
# package kernel's generic types anew, which takes most of a first build. The library is built as it is for users, and
# so only once: the tutorial's "go tool" ignores these flags.
quick_builds() {
	local package
	GOFLAGS=$(go env GOFLAGS)
	for package in examples internal/{cmd/bench,test/conformance,testing/kernels,test/stress}; do
		GOFLAGS+=" '-gcflags=github.com/gonvvm/gonvvm/$package/...=-l -dwarf=false'"
	done
	export GOFLAGS CGO_ENABLED=0
}

# conda_install NAME PACKAGE... installs into $home/NAME, and leaves nothing if that fails.
conda_install() {
	local dir=$home/$1
	shift
	if ! have micromamba; then
		say "micromamba is needed to get $*. Install it with your package manager (as in" \
			"'brew install micromamba' or 'conda install -c conda-forge micromamba'), or as the Mamba manual says."
		return 1
	fi
	say "installing $* into $dir"
	mkdir -p "$home" && rm -rf "$dir" || return 1
	micromamba create -q -y -p "$dir" --override-channels -c conda-forge "$@" >&2 || {
		rm -rf "$dir"
		return 1
	}
}
