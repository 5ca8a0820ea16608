// Package ptx reads PTX: the declarations of a module, and what inline PTX needs and does. It also
// holds the fixups of a back end's output.
package ptx

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/nvptx/target"
)

// Module is what a PTX text declares.
type Module struct {
	Version target.PTX
	Target  string // the first word of .target
	Entries map[string]Entry
	// Variables holds the names that are defined in global or constant memory.
	Variables map[string]bool
	// Externs lists the functions that are left for a linker to supply.
	Externs []string
	// ExternVariables lists such variables, in global or constant memory.
	ExternVariables []string
	// HasLines is set if a .file directive names a source file.
	HasLines bool
}

// DriverFunctions are supplied when the PTX is loaded.
var DriverFunctions = []string{"vprintf", "malloc", "free", "__assertfail"}

// Unresolved returns the Externs that the driver does not supply.
func (m *Module) Unresolved() []string {
	return slices.DeleteFunc(slices.Clone(m.Externs), func(name string) bool { return slices.Contains(DriverFunctions, name) })
}

// Missing returns all that keeps the module from standing alone. ptxas would refuse the
// functions, but give each of the variables a new place in silence.
func (m *Module) Missing() []string { return append(m.Unresolved(), m.ExternVariables...) }

// Entry is a kernel that has a body.
type Entry struct {
	Params []Param
	Bounds target.Bounds
	// HasLines is set if the body has a .loc directive.
	HasLines bool

	rest int // how much of the text follows the directives
}

// Param is the place of a kernel's parameter, in bytes.
type Param struct{ Offset, Size int }

type scanner struct {
	lexer
	Module
	err error
}

// Scan reads the declarations of text. It skips the bodies of functions, so nothing in a comment
// or in inline PTX counts as one.
func Scan(text string) (*Module, error) {
	s := scanner{lexer: lexer{rest: text}, Module: Module{Entries: map[string]Entry{}, Variables: map[string]bool{}}}
	for s.next(); s.tok != "" && s.err == nil; {
		s.declaration()
	}
	if s.Version == 0 || s.Target == "" {
		s.fail("it lacks .version or .target")
	}
	if s.err != nil {
		return nil, s.err
	}
	return &s.Module, nil
}

func (s *scanner) fail(format string, args ...any) {
	if s.err == nil {
		s.err = errors.Errorf("the text is not PTX: "+format, args...)
	}
	s.lexer = lexer{}
}

func (s *scanner) declaration() {
	extern := s.accept(".extern")
	switch s.tok {
	case "{": // the contents of a .section
		s.group("{", "}")
		return
	case "}":
		s.fail("a brace closes nothing")
	}
	switch s.next() {
	case ".version":
		s.Version, _ = target.ParsePTX(s.next()) // zero is reported at the end
	case ".target":
		s.Target = s.next()
	case ".file":
		s.HasLines = true
	case ".entry":
		s.entry()
	case ".func":
		if name := s.name(); extern {
			s.Externs = append(s.Externs, name)
		}
		s.finish()
	case ".global", ".const":
		if name := s.name(); !extern {
			s.Variables[name] = true
		} else {
			s.ExternVariables = append(s.ExternVariables, name)
		}
		s.finish()
	}
}

// name returns the next identifier outside parentheses, which hold a function's
// results or a variable's attributes.
func (s *scanner) name() string {
	for s.tok != "" && !isName(s.tok) {
		if s.tok == "(" {
			s.group("(", ")")
		} else {
			s.next()
		}
	}
	return s.next()
}

// finish skips to the end of a declaration, and reports whether it has a body.
func (s *scanner) finish() (body bool) {
	for s.tok != "{" {
		switch s.next() {
		case ";":
			return false
		case "":
			s.fail("it ends inside a declaration")
			return false
		}
	}
	s.group("{", "}")
	return true
}

func (s *scanner) group(open, shut string) {
	if !s.skipGroup(open, shut) {
		s.fail("a %q is never closed", open)
	}
}

func (s *scanner) entry() {
	var e Entry
	name, end := s.next(), 0
	if s.accept("(") {
		for s.tok != "" && !s.accept(")") {
			size, align := s.param()
			offset := (end + align - 1) / align * align
			e.Params, end = append(e.Params, Param{offset, size}), offset+size
		}
	}
	for strings.HasPrefix(s.tok, ".") {
		s.bound(&e.Bounds)
	}
	e.rest = len(s.tok) + len(s.rest)
	if before := s.locs; s.finish() {
		e.HasLines = s.locs > before
		s.Entries[name] = e
	}
}

// param reads ".param .u64 .ptr .align 4 p" or ".param .align 8 .b8 p[24]".
func (s *scanner) param() (size, align int) {
	count, pointer := 1, false
	for s.tok != "" && s.tok != ")" && !s.accept(",") {
		switch tok := s.next(); tok {
		case ".ptr":
			pointer = true
		case ".align":
			if n := s.number(); !pointer { // after .ptr it describes the pointee
				align = n
			}
		case "[":
			count = s.number()
		default:
			size = cmp.Or(typeSize(tok), size)
		}
	}
	return size * count, max(align, size, 1)
}

// typeSize returns the bytes of a type such as ".u32", or 0 for other words.
func typeSize(tok string) int {
	if len(tok) < 3 || tok[0] != '.' || !strings.Contains("bsuf", tok[1:2]) {
		return 0
	}
	bits, _ := strconv.ParseUint(tok[2:], 10, 8)
	return int(bits / 8)
}

func (s *scanner) bound(b *target.Bounds) {
	switch s.next() {
	case ".maxntid":
		b.MaxBlock = s.dim()
	case ".reqntid":
		b.Block = s.dim()
	case ".reqnctapercluster":
		b.Cluster = s.dim()
	case ".minnctapersm":
		b.MinBlocksPerSM = s.number()
	case ".maxnreg":
		b.MaxRegisters = s.number()
	case ".maxclusterrank":
		b.MaxClusterBlocks = s.number()
	case ".pragma":
		for s.tok != "" && s.next() != ";" {
			continue
		}
	default:
		for s.tok == "," || s.tok != "" && isDigit(s.tok[0]) {
			s.next()
		}
	}
}

func (s *scanner) dim() target.Dim {
	d := target.Dim{X: s.number()}
	for _, axis := range []*int{&d.Y, &d.Z} {
		if s.accept(",") {
			*axis = s.number()
		}
	}
	return d.Full()
}

func (s *scanner) number() int {
	tok := s.next()
	n, err := strconv.ParseUint(tok, 0, 31)
	if err != nil {
		s.fail("%q stands where a number should", tok)
	}
	return int(n)
}
