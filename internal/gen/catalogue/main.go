// Command catalogue writes the table of signatures that package intrinsics
// embeds. It needs llvm-tblgen, llvm-dis and the headers of LLVM 22, and
// libdevice.
//
//	go run ./internal/gen/catalogue -libdevice libdevice.10.bc -o intrinsics/signatures.txt
package main

import (
	_ "embed"
	"flag"
	"log"
	"os"
	"slices"
	"strings"
)

// extra lists, in the table's own format, the intrinsics that LLVM 22 no longer
// defines or never did.
//
//go:embed extra.txt
var extra string

func main() {
	tblgen := flag.String("tblgen", "llvm-tblgen-22", "the llvm-tblgen `program`")
	dis := flag.String("dis", "llvm-dis-22", "the llvm-dis `program`")
	include := flag.String("I", "/usr/include/llvm-22", "the `folder` that holds llvm/IR/Intrinsics.td")
	libdevice := flag.String("libdevice", os.Getenv("GONVVM_LIBDEVICE"), "the libdevice bitcode `file`")
	out := flag.String("o", "signatures.txt", "the `file` to write")
	flag.Parse()

	rows, err := llvmRows(*tblgen, *include)
	if err != nil {
		log.Fatal(err)
	}
	library, err := libdeviceRows(*dis, *libdevice)
	if err != nil {
		log.Fatal(err)
	}
	rows = append(rows, library...)
	for line := range strings.Lines(extra) {
		if fields := strings.Fields(line); len(fields) == 3 && fields[0] != "#" {
			rows = append(rows, strings.Join(fields, " "))
		}
	}
	slices.Sort(rows)
	if err := os.WriteFile(*out, []byte(strings.Join(rows, "\n")+"\n"), 0o644); err != nil {
		log.Fatal(err)
	}
}

// row formats one line of the table: name, signature and effects.
func row(name string, results, params []string, effects string) string {
	if effects == "" {
		effects = "-"
	}
	return name + " " + strings.Join(results, ",") + "(" + strings.Join(params, ",") + ") " + effects
}
