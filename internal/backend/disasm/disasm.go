// Package disasm turns bitcode into a module, by way of an installed llvm-dis.
package disasm

import (
	"context"
	"fmt"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/backend"
	"github.com/gonvvm/gonvvm/internal/backend/llc"
	"github.com/gonvvm/gonvvm/internal/backend/proc"
	"github.com/gonvvm/gonvvm/internal/backend/toolchain"
	"github.com/gonvvm/gonvvm/internal/ptx/object"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/parse"
)

// ErrDamaged is wrapped by the error for bitcode that a new enough llvm-dis refuses.
var ErrDamaged = errors.New("it is not valid bitcode")

// Module reads bitcode, and also returns its text. Positions are in that text,
// under the name that [TextName] gives.
func Module(ctx context.Context, name string, bitcode []byte) (m *ir.Module, text string, err error) {
	if err := object.Check(bitcode); err != nil {
		return nil, "", damaged(name, err.Error())
	}
	producer := object.Producer(bitcode)
	tool := find(ctx, producer)
	if tool == "" {
		version := max(producer, 14)
		return nil, "", errors.Errorf("reading the bitcode in %s needs llvm-dis %d or later, and none is installed; "+
			"install it, as with `apt-get install llvm-%[2]d`, or pass the IR as text", name, version)
	}
	out, log, err := proc.Pipe(bitcode, llc.Command(ctx, tool, "-o", "-", "-"))
	if err != nil && ctx.Err() != nil {
		return nil, "", errors.WithStack(ctx.Err())
	}
	if proc.Killed(err) {
		return nil, "", errors.WithMessagef(err, "reading %s", name)
	}
	if err != nil {
		return nil, "", damaged(name, log+"\n"+err.Error())
	}
	if len(out) == 0 {
		return nil, "", damaged(name, "it does not hold exactly one module")
	}
	m, err = parse.Text(TextName(name), string(out))
	return m, string(out), err
}

func damaged(name, why string) error {
	first, _, _ := strings.Cut(strings.TrimSpace(why), "\n")
	return errors.WithStack(fmt.Errorf("%s: %w (%s); write the file again", name, ErrDamaged, first))
}

// TextName returns the name of the text of a bitcode file.
func TextName(name string) string { return name + " (llvm-dis)" }

var versions backend.Memo[string]

// find returns the oldest llvm-dis that reads the producer, since it changes the least.
func find(ctx context.Context, producer int) (best string) {
	least := 0
	for _, compiler := range toolchain.All(toolchain.LLC) {
		tool, err := toolchain.Companion(compiler, "llvm-dis")
		if err != nil {
			continue
		}
		version, _ := versions.Get(tool, "", func() (string, error) { return llc.Version(ctx, tool) })
		if major := llc.Major(version); major >= max(producer, 1) && (best == "" || major < least) {
			best, least = tool, major
		}
	}
	return best
}
