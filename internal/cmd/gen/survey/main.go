// Command survey compiles and assembles every NVVM intrinsic. It writes which
// targets have each and which compilers know it, and its form as inline PTX.
//
// It runs in the folder of package intrinsics, and needs all that `make toolchains` installs.
package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/catalog"
	"github.com/gonvvm/gonvvm/intrinsics"
)

var (
	cache   = flag.String("cache", "", "a `folder` in which to keep the tools' answers for the next run")
	verbose = flag.Bool("v", false, "show the code that is refused, or differs from the reference")
)

func main() {
	flag.Parse()
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	signatures, err := os.ReadFile("signatures.txt")
	if err != nil {
		return errors.WithStack(err)
	}
	compilers, err := findCompilers()
	if err != nil {
		return err
	}
	assemblers, err := findAssemblers()
	if err != nil {
		return err
	}
	var entries []*entry
	for in := range intrinsics.All() {
		if strings.HasPrefix(in.Name, "llvm.nvvm.") || in.Name == "llvm.debugtrap" || written[in.Name] != nil {
			signature, _ := catalog.Find(string(signatures), in.Name)
			entries = append(entries, newEntry(in, signature))
		}
	}
	derive(compilers, entries)
	var translated []*probe
	for _, e := range entries {
		translated = append(translated, e.usable()...)
	}
	if err := findTargets(assemblers, translated); err != nil {
		return err
	}
	log.Printf("ptxas has judged %d calls", len(translated))
	for _, backEnd := range allBackends {
		findNative(backEnd, compilers, entries)
	}
	if err := addFallbacks(entries); err != nil {
		return err
	}
	return write(compilers, entries)
}

func write(compilers []*compiler, entries []*entry) error {
	var surveyed, forms []byte
	for _, e := range entries {
		targets, backEnds, err := e.facts(compilers)
		if err != nil {
			return errors.WithMessage(err, e.Name)
		}
		surveyed = fmt.Appendf(surveyed, "%s %s %s %s\n", e.Name, targets, letters(e.native), letters(backEnds))
		if backEnds == 0 && len(e.probes) > 0 {
			explain(compilers[0], 0, e.probes[0], nil)
		} else if backEnds != 0 && !catalog.NoteOn(e.Name).Replaces() {
			var texts []string
			for _, f := range e.forms() {
				texts = append(texts, f.String())
			}
			forms = fmt.Appendf(forms, "%s %s\n", e.Name, strings.Join(texts, "\t"))
		}
	}
	if err := os.WriteFile("surveyed.txt", surveyed, 0o644); err != nil {
		return errors.WithStack(err)
	}
	return errors.WithStack(os.WriteFile("../internal/catalog/forms.txt", forms, 0o644))
}

// letters spells a set of back ends: llc 14, 16, 19 and 22 by their last digits, then libNVVM's two.
func letters(set intrinsics.Backends) string {
	text := []byte("46927m")
	for i, backEnd := range allBackends {
		if set&backEnd == 0 {
			text[i] = '-'
		}
	}
	return string(text)
}

// explain shows why p does not count for a back end, or with none, why it is of no use.
func explain(c *compiler, backEnd intrinsics.Backends, p *probe, got *code) {
	switch {
	case !*verbose:
	case got != nil:
		fmt.Printf("%s %s: %s (%s) writes %q, not %q\n", p.Name, p.suffixes, c.name, letters(backEnd), got.statements, p.code.statements)
	case backEnd == 0 && p.code != nil:
		fmt.Printf("%s %s: unusable: %q\n", p.Name, p.suffixes, p.code.statements)
	case backEnd == 0:
		fmt.Printf("%s %s: unusable: no compiler translates it\n", p.Name, p.suffixes)
	}
}

// remember returns what ask answered to the same question before, if there is a cache.
func remember(question string, ask func() string) string {
	if *cache == "" {
		return ask()
	}
	path := filepath.Join(*cache, fmt.Sprintf("%x", sha256.Sum256([]byte(question))))
	if answer, err := os.ReadFile(path); err == nil {
		return string(answer)
	}
	answer := ask()
	if err := os.WriteFile(path, []byte(answer), 0o600); err != nil {
		log.Fatal(err)
	}
	return answer
}
