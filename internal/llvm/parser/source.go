package parser

import (
	"fmt"
	"go/build"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/pkg/errors"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gonvvm/gonvvm/ir"
)

// Limits on the input, far above real use.
const (
	MaxBytes = 256 << 20
	MaxDepth = 128 // of nested types, constants and metadata
)

// TooLarge returns the error for an input of more than MaxBytes.
func TooLarge(name string) error {
	return ir.Diagnostics{{
		Pos: ir.Pos{File: name}, Rule: RuleSyntax,
		Message: fmt.Sprintf("the input is larger than %d MiB", MaxBytes>>20), Hint: "split it into several modules",
	}}.Err()
}

// ReadFile returns the bytes of a file, and refuses one that is too large without reading it.
func ReadFile(path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", errors.WithStack(err)
	}
	defer func() { _ = f.Close() }() // it was only read
	if info, err := f.Stat(); err == nil && info.Size() > MaxBytes {
		return "", TooLarge(path)
	}
	return Read(path, f)
}

// Read is ReadFile for a stream, which may be endless.
func Read(name string, r io.Reader) (string, error) {
	var text strings.Builder
	if _, err := io.Copy(&text, io.LimitReader(r, MaxBytes+1)); err != nil {
		return "", errors.WithStack(err)
	}
	if text.Len() > MaxBytes {
		return "", TooLarge(name)
	}
	return text.String(), nil
}

// Decode returns text as UTF-8 with plain line feeds. It accepts a byte order
// mark, UTF-16 with one, and the line ends of any system. Other bytes stay as they are.
func Decode(text string) string {
	text, _, _ = transform.String(unicode.BOMOverride(transform.Nop), text) // neither decoder can fail
	if strings.IndexByte(text, '\r') >= 0 {
		text = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
	}
	return text
}

// IsGo reports whether a text, or a template, is Go source rather than IR. Its name
// decides if it can.
func IsGo(name, text string) bool {
	switch path.Ext(strings.TrimSuffix(strings.ToLower(name), ".tmpl")) {
	case ".go":
		return true
	case ".ll":
		return false
	}
	for line := range strings.Lines(Decode(text)) {
		if strings.HasPrefix(line, "package ") {
			return true
		}
	}
	return false
}

// otherLanguages are what is given as IR by mistake.
var otherLanguages = [...]struct{ pattern, what, hint string }{
	{`\A(BC|\x{FFFD}{2}\x17\x0b)[^\n]{0,40}[\x00-\x08]`, "LLVM bitcode", "compile it with nvptx.CompileBitcode, or turn it into text with llvm-dis"},
	{`\A\x7fELF`, "a compiled binary", "pass the IR that it was made from"},
	{`\A[^\x00]\x00[^\x00]\x00|\A\x00[^\x00]\x00[^\x00]`, "UTF-16 without a byte order mark", "save it as UTF-8"},
	{`(?m)^\s*\.(version\s+\d|target\s+sm_|(visible\s+\.)?entry\s)`, "PTX, the output of a compile", "load it with the driver, or assemble it with ptxas"},
	{`(?m)^\s*#\s*(include|pragma|define)\b|^[^;"\n]*(extern "C" *)?__(global|device)__\b`, "CUDA C",
		"turn it into IR with clang -x cuda --cuda-device-only -S -emit-llvm"},
	{`(?m)^package \w+$`, "Go source", "name the file *.go; in a program, read it with package gosrc"},
	{`(?m)^\s*(module|gpu\.module|func\.func|llvm\.func)\b.*\{$`, "MLIR", "turn it into IR with mlir-translate --mlir-to-llvmir"},
}

// identify names the language of a text that failed to parse, if it is not IR.
func identify(text string) (what, hint string) {
	const enough = 64 << 10
	text = text[:min(len(text), enough)]
	for _, l := range &otherLanguages {
		if regexp.MustCompile(l.pattern).MatchString(text) {
			return l.what, l.hint
		}
	}
	return "", ""
}

// IsBuilt reports whether the go command takes a file for a part of its folder's package.
func IsBuilt(file string, tags ...string) bool {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() || filepath.Ext(file) != ".go" || strings.HasSuffix(file, "_test.go") {
		return false
	}
	context := BuildContext(tags)
	matches, err := context.MatchFile(filepath.Split(file))
	return matches || err != nil // its error is then reported with its line
}

// BuildContext returns the go command's rules with the given build tags, or if that is nil, those of GOFLAGS.
func BuildContext(tags []string) build.Context {
	context := build.Default
	context.BuildTags = tags
	for flag := range strings.FieldsSeq(os.Getenv("GOFLAGS")) {
		if list, ok := strings.CutPrefix(strings.TrimLeft(flag, "-"), "tags="); ok && tags == nil {
			context.BuildTags = strings.Split(list, ",")
		}
	}
	return context
}
