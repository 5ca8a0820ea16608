package nvptx

import (
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/backend/toolchain"
	"github.com/gonvvm/gonvvm/ir"
)

// ErrNoBackend is wrapped by the error of a compile for which nothing suitable is
// installed. That error says why each back end was passed over, where gonvvm
// looked, and how to get one.
var ErrNoBackend = errors.New("no back end can compile the module")

// BackendError reports that a back end failed, crashed, was interrupted, or wrote
// PTX that is not the module's.
type BackendError struct {
	_ struct{}

	// Compiler names the back end and its version, as in [Program].
	Compiler string
	// Log is what the back end printed.
	Log string
	// IR is what it was given, as text even if that was bitcode. Line numbers in Log refer to it.
	IR string
	// Err is the cause: the context's error if that ended the compile, and
	// [ir.Diagnostics] if the PTX lacks something.
	Err error
}

// Error returns the cause and the start of the log.
func (e *BackendError) Error() string {
	if errors.As(e.Err, new(ir.Diagnostics)) {
		return e.Err.Error() // they name the compiler, after the position
	}
	const maxLines = 8
	text := e.Compiler + " failed"
	if e.Err != nil {
		text += ": " + e.Err.Error()
	}
	log, _, _ := strings.Cut(e.Log, "PLEASE submit a bug report") // LLVM's stack follows
	for i, line := range logLines(log) {
		if i == maxLines {
			return text + "\n\t..."
		}
		text += "\n\t" + line
	}
	return text
}

// Unwrap returns the cause.
func (e *BackendError) Unwrap() error { return e.Err }

func logLines(log string) []string {
	return strings.FieldsFunc(strings.TrimSpace(log), func(r rune) bool { return r == '\n' || r == '\r' })
}

// refusal is the reason to pass over one back end and try the next.
type refusal struct {
	reason string
	// cause is set if the reason lies in the module, and not in what is installed.
	cause error
	// lacks is set if the back end would do, but for these files.
	lacks []toolchain.Kind
}

func (r *refusal) Error() string { return r.reason }

// refuseFor returns the refusal for an error that the user may have to see.
func refuseFor(cause error) *refusal {
	reason, _, _ := strings.Cut(cause.Error(), "\n")
	if d := (ir.Diagnostic{}); errors.As(cause, &d) {
		reason = d.Message
	}
	return &refusal{reason: reason, cause: cause}
}

// passedOver is a back end that did not get the job.
type passedOver struct {
	path string
	*refusal
}

// unserved is the error when every back end has been passed over.
type unserved struct {
	cause error
	notes []string
}

func (e *unserved) Error() string {
	return strings.Join(append([]string{e.cause.Error()}, e.notes...), "\n\t")
}

func (e *unserved) Unwrap() error { return e.cause }

// explain leads with the first refusal that points into the module. Without one,
// the remedy is to install something of the kinds that were searched for.
func (j *job) explain(passed []passedOver, searched []toolchain.Kind) error {
	e := new(unserved)
	var lacks []toolchain.Kind
	for _, p := range passed {
		if e.cause == nil && p.cause != nil {
			e.cause = p.cause
			continue
		}
		e.notes = append(e.notes, "passed over "+p.path+": "+p.reason)
		if lacks == nil {
			lacks = p.lacks
		}
	}
	if e.cause != nil {
		return errors.WithStack(e)
	}
	e.cause = errors.WithMessage(ErrNoBackend, j.Arch.String())
	if lacks != nil {
		searched = lacks
	}
	for _, kind := range searched {
		e.notes = append(e.notes, "looked for "+kind.String()+" in "+strings.Join(toolchain.Find(kind).Tried, ", "))
	}
	for _, kind := range searched {
		if kind != toolchain.DriverNVVM {
			e.notes = append(e.notes, "to get "+kind.String()+", "+kind.HowToGet())
		}
	}
	return errors.WithStack(e)
}
