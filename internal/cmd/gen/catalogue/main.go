// Command catalogue writes the table of signatures that package intrinsics
// embeds. It needs llvm-tblgen, llvm-dis and the headers of LLVM 22, and
// libdevice.
//
//	go run ./internal/cmd/gen/catalogue -libdevice libdevice.10.bc -o intrinsics/signatures.txt
package main

import (
	_ "embed"
	"flag"
	"log"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gonvvm/gonvvm/internal/backend/toolchain"
)

// extra lists, in the table's own format, the intrinsics that LLVM 22 no longer
// defines or never did.
//
//go:embed extra.txt
var extra string

func main() {
	tblgen := flag.String("tblgen", "llvm-tblgen-22", "the llvm-tblgen `program`")
	dis := flag.String("dis", "llvm-dis-22", "the llvm-dis `program`")
	libdevice := flag.String("libdevice", toolchain.LibdeviceFor(""), "the libdevice bitcode `file`")
	out := flag.String("o", "signatures.txt", "the `file` to write")
	flag.Parse()

	text, err := signatures(*tblgen, *dis, *libdevice)
	if err == nil {
		err = os.WriteFile(*out, []byte(text), 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func signatures(tblgen, dis, libdevice string) (string, error) {
	rows, err := llvmRows(tblgen)
	if err != nil {
		return "", err
	}
	library, err := libdeviceRows(dis, libdevice)
	if err != nil {
		return "", err
	}
	rows = append(rows, library...)
	for line := range strings.Lines(extra) {
		if fields := strings.Fields(line); len(fields) == 3 && fields[0] != "#" {
			rows = append(rows, repetition.ReplaceAllStringFunc(strings.Join(fields, " "), spellOut))
		}
	}
	slices.Sort(rows)
	return strings.Join(rows, "\n") + "\n", nil
}

var repetition = regexp.MustCompile(`\w+\*\d+`)

// spellOut turns "f32*2" into "f32,f32".
func spellOut(operands string) string {
	t, count, _ := strings.Cut(operands, "*")
	n, _ := strconv.Atoi(count)
	return strings.Join(slices.Repeat([]string{t}, n), ",")
}

// row formats one line of the table: name, signature and effects.
func row(name string, results, params []string, effects string) string {
	if effects == "" {
		effects = "-"
	}
	return name + " " + strings.Join(results, ",") + "(" + strings.Join(params, ",") + ") " + effects
}
