package gen

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/llvm/parser"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

// marker tells Go's tools, and us, that a file is generated. It never changes.
const marker = parser.GeneratedMark + " DO NOT EDIT.\n"

// formatVersion goes up when files of the last format should be generated again.
// They must still compile and load.
const formatVersion = 1

const (
	formatKey   = "format"
	irKey       = "ir"
	linesKey    = "lines"
	linkKey     = "link"
	checksumKey = "checksum"
)

// header is what a file was generated from: all that the user chose, and nothing
// that depends on what is installed. An option at its default is left out, so that
// a new option does not make old files stale.
type header map[string]string

// newHeader takes options that are complete. It needs no back end.
func newHeader(m *ir.Module, o *Options) (header, error) {
	fingerprint, err := fingerprint(m, o.Archs, len(o.Compile.Link) > 0)
	if err != nil {
		return nil, err
	}
	c := &o.Compile
	h := header{
		formatKey: strconv.Itoa(formatVersion), irKey: fingerprint,
		"package": o.Package, "prefix": o.Prefix, "arch": joinArchs(o.Archs, ","),
		"numerics": numerics(c), "min-ptx": c.MinPTX.String(), "max-ptx": c.MaxPTX.String(),
	}
	if o.SourceTypes {
		h["types"] = "source"
	}
	if c.Backend != nvptx.Auto {
		h["backend"] = c.Backend.String()
	}
	if c.Format&^nvptx.PTX != 0 {
		h["forms"] = c.Format.String()
	}
	if h[linkKey], err = linkFingerprint(o); err != nil {
		return nil, err
	}
	if h["opt-level"] = c.OptLevel.String(); c.RelaxedAtomics {
		h["atomics"] = "relaxed"
	}
	if c.Debug {
		h["debug"] = "true"
	}
	if c.LineInfo || c.Debug {
		h[linesKey] = linesFingerprint(m)
	}
	maps.DeleteFunc(h, func(_, value string) bool { return value == "" })
	return h, nil
}

func joinArchs(archs []target.Arch, separator string) string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(archs), "[]"), " ", separator)
}

func linkFingerprint(o *Options) (string, error) {
	var all string
	for _, lib := range o.Compile.Link {
		all += digest(string(lib.Data))
		if lib.Module != nil {
			one, err := fingerprint(lib.Module, o.Archs, true)
			if err != nil {
				return "", err
			}
			if all += one; o.Compile.LineInfo || o.Compile.Debug {
				all += linesFingerprint(lib.Module)
			}
		}
	}
	if all == "" {
		return "", nil
	}
	return digest(all), nil
}

// checkLine matches the line number that a check reports. The fingerprint leaves it out, so that a comment can move.
var checkLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^(\s+call void @__assertfail\(.*?, i32) -?\d+`) })

func fingerprint(m *ir.Module, archs []target.Arch, linked bool) (string, error) {
	in, err := nvptx.Describe(m)
	if err != nil {
		return "", err
	}
	if len(in.Kernels)+len(in.Variables) == 0 && !linked {
		return "", errors.New("the module has no kernel to launch; mark one with //gonvvm:kernel in Go source or ptx_kernel in IR, or add one with kernel.Define")
	}
	var text string
	for _, arch := range archs {
		one, err := m.Text(ir.Typed, arch) // the dialect that keeps what pointers point to
		if err != nil {
			return "", err
		}
		text += checkLine().ReplaceAllString(one, "$1")
	}
	var names []string // printing may change or drop these
	seen := map[*nvptx.Field]bool{}
	for _, k := range in.Kernels {
		for _, p := range k.Params {
			names = appendGoNames(append(names, p.Name), &p.Type, seen)
		}
	}
	for _, v := range in.Variables {
		names = appendGoNames(names, &v.Type, seen)
	}
	return digest(fmt.Sprintf("%q\n%s", names, text)), nil
}

// linesFingerprint leaves out folders, which differ from one checkout to the next.
func linesFingerprint(m *ir.Module) string {
	var text strings.Builder
	add := func(n ir.Node) {
		p := m.PosOf(n)
		fmt.Fprintf(&text, "%q %d %d\n", ll.BaseName(p.File), p.Line, p.Column)
		for o := m.Diagnose(n, "", "", "").Origin; o != nil; o = o.InlinedAt {
			fmt.Fprintf(&text, "from %d %d\n", o.Pos.Line, o.Pos.Column)
		}
	}
	for _, f := range friend.Facts(m).Funcs {
		add(f)
		for n := range ll.Body(f) {
			add(n)
		}
	}
	return digest(text.String())
}

// appendGoNames appends what t has beyond the IR: signs, and the names of types and fields.
func appendGoNames(names []string, t *nvptx.Type, seen map[*nvptx.Field]bool) []string {
	if t.Unsigned {
		names = append(names, "unsigned")
	}
	if t.Basic != "" || t.Declared != "" {
		names = append(names, t.Basic+" "+t.Declared)
	}
	if t.Elem != nil {
		names = appendGoNames(names, t.Elem, seen)
	}
	for i := range t.Fields {
		if f := &t.Fields[i]; !seen[f] && f.Name != "" {
			seen[f] = true
			names = appendGoNames(append(names, f.Name), &f.Type, seen)
		}
	}
	return names
}

func numerics(c *nvptx.Options) string {
	switch {
	case c.FastMath:
		return "fast-math"
	case c.Contract && c.FlushToZero:
		return "contract,flush-to-zero"
	case c.Contract:
		return "contract"
	case c.FlushToZero:
		return "flush-to-zero"
	}
	return "ieee"
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", sum[:16])
}

func headerLine(key, value string) string { return fmt.Sprintf("// %-9s %s\n", key+":", value) }

// seal puts the header above body. The checksum covers every line but its own.
func (h header) seal(body string) string {
	top := marker + "//\n" + headerLine(formatKey, h[formatKey])
	for _, key := range slices.Sorted(maps.Keys(h)) {
		if key != formatKey {
			top += headerLine(key, h[key])
		}
	}
	body = "\n" + body
	return top + headerLine(checksumKey, digest(top+body)) + body
}

// isGenerated looks for the marker above the package clause, where a tool may have
// put a licence before it.
func isGenerated(text string) bool {
	for line := range strings.Lines(text) {
		if strings.TrimSpace(line) == strings.TrimSpace(marker) {
			return true
		}
		if strings.HasPrefix(line, "package ") {
			break
		}
	}
	return false
}

// readHeader returns the header of a generated file, and whether its checksum holds.
func readHeader(text string) (h header, intact bool) {
	h = header{}
	_, rest, _ := strings.Cut(text, marker)
	for line := range strings.Lines(rest) {
		comment, ok := strings.CutPrefix(line, "//")
		if !ok {
			break
		}
		if key, value, ok := strings.Cut(comment, ":"); ok {
			h[strings.TrimSpace(key)] = strings.TrimSpace(value)
		}
	}
	sum := h[checksumKey]
	delete(h, checksumKey)
	return h, sum == digest(strings.Replace(text, headerLine(checksumKey, sum), "", 1))
}

func (h header) isNewer() bool {
	version, err := strconv.Atoi(h[formatKey])
	return err == nil && version > formatVersion
}

// changesTo says in words how want differs from h.
func (h header) changesTo(want header) []string {
	all := maps.Clone(h)
	maps.Copy(all, want)
	var changes []string
	for _, key := range slices.Sorted(maps.Keys(all)) {
		switch {
		case h[key] == want[key]:
		case key == linesKey && h[key] != "" && want[key] != "":
			changes = append(changes, "the kernels' source lines have moved")
		case key == linesKey:
			changes = append(changes, "line info was switched on or off")
		case key == linkKey:
			changes = append(changes, "the linked code has changed")
		case key != irKey:
			changes = append(changes, fmt.Sprintf("%s was %s and is now %s",
				key, cmp.Or(h[key], "the default"), cmp.Or(want[key], "the default")))
		case h["arch"] == want["arch"]: // another target alone can change the printed IR
			changes = append(changes, "the kernels' IR has changed")
		}
	}
	return changes
}
