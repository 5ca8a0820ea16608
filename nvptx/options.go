// Package nvptx compiles a module for NVIDIA GPUs. It needs no GPU, but it does need a back end, which is
// LLVM's llc or NVIDIA's libNVVM, and it finds one by itself. If you only want to run a kernel, the Compile
// method of package device does all this for you.
//
// [Compile] returns a [Program] for one target, as PTX, a cubin or LTO-IR. [Build] compiles for several
// targets into an [Artifact], which you can store in a file. [Describe] gives the layout of a module's
// kernels without compiling them.
//
// The back ends are not trusted. A module is verified before they see it, and their PTX is checked against
// the module afterwards. They run in child processes, so that a crash or a hang cannot take your program down.
//
// To be able to load NVIDIA's libraries, a Linux binary that imports this package links libc dynamically
// even with cgo off. A container therefore needs an image that has glibc.
package nvptx

import (
	"slices"
	"strconv"
	"time"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Backend is a kind of compiler.
type Backend uint8

// The back ends.
const (
	Auto    Backend = iota // the first that can compile the module: libNVVM, then llc
	LLC                    // LLVM's llc, with the opt and llvm-link of the same version
	LibNVVM                // NVIDIA's libNVVM
)

var backendNames = [...]string{Auto: "auto", LLC: "llc", LibNVVM: "libnvvm"}

// String returns "auto", "llc" or "libnvvm", or "" for an unknown value.
func (b Backend) String() string {
	if b > LibNVVM {
		return ""
	}
	return backendNames[b]
}

// MarshalText implements [encoding.TextMarshaler].
func (b Backend) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (b *Backend) UnmarshalText(text []byte) error {
	i := slices.Index(backendNames[:], string(text))
	if i < 0 {
		return errors.Errorf("unknown back end %q; use auto, llc or libnvvm", text)
	}
	*b = Backend(i)
	return nil
}

// OptLevel is a level of optimisation. libNVVM takes all but O0 as O3, and ptxas optimises at any.
type OptLevel uint8

// The levels, after the zero value that stands for the default.
const (
	O0 OptLevel = iota + 1
	O1
	O2
	O3
)

// String returns "0" to "3", or "" for any other value.
func (l OptLevel) String() string {
	if l < O0 || l > O3 {
		return ""
	}
	return strconv.Itoa(int(l - O0))
}

// MarshalText implements [encoding.TextMarshaler].
func (l OptLevel) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (l *OptLevel) UnmarshalText(text []byte) error {
	for level := range O3 + 1 {
		if level.String() == string(text) {
			*l = level
			return nil
		}
	}
	return errors.Errorf("unknown level of optimisation %q; use 0, 1, 2 or 3", text)
}

// Options control a compile. The zero value is ready.
type Options struct {
	_ struct{}

	// Arch is the target. Zero means that of the first GPU, or else target.Default.
	// The GPU's own variant, such as sm_90a, is taken if the module needs it.
	// If no back end serves the GPU, zero means the newest older target that one does.
	Arch    target.Arch
	Backend Backend // the kind of compiler; zero means either
	// Format is what the program holds. Zero means PTX.
	Format Format
	// Link supplies the functions that the module declares and does not define.
	Link []Library

	// By default float arithmetic is IEEE 754's on every back end. These relax it.
	Contract    bool // fuse a multiply and an add wherever the back end likes
	FlushToZero bool // treat subnormal f32 values as zero
	FastMath    bool // both of those, and approximate f32 division and square root

	// RelaxedAtomics makes each read-modify-write that is sequentially consistent for the whole system a relaxed one of
	// the device. That is what CUDA's atomicAdd and its kin mean, though clang writes the former for them.
	RelaxedAtomics bool

	// OptLevel is how hard LLVM's optimiser works. Zero means O3, or O0 with Debug.
	OptLevel OptLevel

	// LineInfo maps the PTX to the lines of the Go, IR, template or DSL source, for
	// compute-sanitizer and Nsight. The code is optimised as without it.
	LineInfo bool

	// Debug adds to that the variables, types and scopes, for cuda-gdb. Nothing is optimised.
	Debug bool

	// TextIR gives libNVVM text, which NVIDIA has deprecated, in place of bitcode.
	// llc always gets text.
	TextIR bool

	// MinPTX raises the PTX version that llc is asked for, for inline PTX whose
	// needs gonvvm does not know. MaxPTX passes over back ends that would write a
	// newer version; if Arch comes from the GPU, it defaults to the driver's. For a
	// cubin it passes over only a ptxas of a later major release of CUDA.
	MinPTX, MaxPTX target.PTX

	// LLC, LibNVVM, Libdevice and PTXAS name files. They win over the variables GONVVM_LLC,
	// GONVVM_LIBNVVM, GONVVM_LIBDEVICE and GONVVM_PTXAS, which win over any search.
	LLC, LibNVVM, Libdevice, PTXAS string
	// Cache is the folder that keeps compiled code, or "off". It wins over the variable
	// GONVVM_CACHE, and defaults to gonvvm/compiled in the user's cache folder.
	Cache string

	// InProcess loads libNVVM into this process. That saves a child, but a crash in
	// the library then ends the program, and a hang cannot be cancelled.
	InProcess bool
	// Timeout bounds the back end's run. Zero means five minutes.
	Timeout time.Duration

	// DisableRules names rules of package verify to switch off.
	DisableRules []string
}
