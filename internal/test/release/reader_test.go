package release

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
)

// A block is a fenced part of a page.
type block struct {
	language, text string
	file           string // the name of a Go file that ends the sentence before it
}

var fenced = regexp.MustCompile("(?s)(?:`(\\w+\\.go)`:\n\n)?```(\\w*)\n(.*?)```\n")

func blocks(page string) (all []block) {
	for _, m := range fenced.FindAllStringSubmatch(read(filepath.Join(root, page)), -1) {
		all = append(all, block{file: m[1], language: m[2], text: m[3]})
	}
	return all
}

// shows reports whether a page's text stands for the output. In that text, a line of
// three dots is any number of lines, and three dots within a line are any part of one.
func shows(text, output string) bool {
	var pattern strings.Builder
	for line := range strings.Lines(text) {
		if line == "...\n" {
			pattern.WriteString(`(?:.*\n)*`)
		} else {
			pattern.WriteString(strings.ReplaceAll(regexp.QuoteMeta(line), `\.\.\.`, `.*`))
		}
	}
	return regexp.MustCompile("^" + pattern.String() + "$").MatchString(output)
}

// A reader works in a folder outside the checkout, with no GPU and no network.
type reader struct {
	t   *testing.T
	dir string
	env []string
}

func newReader(t *testing.T) *reader {
	testenv.NeedLinux(t)
	flags := strings.TrimSpace(string(must.Get(goCommand("env", "GOFLAGS").Output())))
	return &reader{t, t.TempDir(), append(os.Environ(),
		"GOPROXY=off", "GOSUMDB=off", "GOWORK=off", "GOFLAGS="+flags+" -vet=off", "GONVVM_DEVICE=sim", "GONVVM_UPDATE=")}
}

// run returns all that a command prints, and whether it succeeds. A new module gets gonvvm from the checkout.
func (r *reader) run(command string) (output string, ok bool) {
	if strings.HasPrefix(command, "go mod init ") {
		command += ` && go mod edit -replace "` + module + `=$1"`
	}
	cmd := exec.CommandContext(r.t.Context(), "sh", "-c", command, "sh", must.Get(filepath.Abs(root)))
	cmd.Dir, cmd.Env = r.dir, r.env
	out, err := cmd.CombinedOutput()
	return string(out), err == nil
}

var failure = regexp.MustCompile(`: error: |FAIL`)

// console runs each command of a block. One must fail if, and only if, the page shows a failure.
func (r *reader) console(text string) {
	for _, step := range strings.Split(strings.ReplaceAll("\n"+text, "\n$ ", "\n\x00"), "\x00")[1:] {
		command, shown, _ := strings.Cut(step, "\n")
		if output, ok := r.run(command); !shows(shown, output) || ok == failure.MatchString(shown) {
			r.t.Fatalf("$ %s\nsucceeds: %t, and prints:\n%s\nThe page shows:\n%s", command, ok, output, shown)
		}
	}
}

// edit applies a diff, whose old lines must stand once in the file.
func (r *reader) edit(file, diff string) {
	var before, after strings.Builder
	for line := range strings.Lines(diff) {
		if line[0] != '+' {
			before.WriteString(line[1:])
		}
		if line[0] != '-' {
			after.WriteString(line[1:])
		}
	}
	path := filepath.Join(r.dir, file)
	text := read(path)
	if n := strings.Count(text, before.String()); n != 1 {
		r.t.Fatalf("%s has %d places for this change:\n%s", file, n, diff)
	}
	testenv.WriteFile(r.t, path, strings.Replace(text, before.String(), after.String(), 1))
}

// follow does what a page says: it saves each file, makes each change and runs each session.
// It leaves out blocks of "sh", which are for a checkout.
func follow(t *testing.T, page string) {
	t.Parallel()
	r, sessions := newReader(t), 0
	for _, b := range blocks(page) {
		switch {
		case b.language == "go" && b.file != "":
			testenv.WriteFile(t, filepath.Join(r.dir, b.file), b.text)
		case b.language == "diff" && b.file != "":
			r.edit(b.file, b.text)
		case b.language == "console":
			r.console(b.text)
			sessions++
		case b.language != "sh":
			t.Fatalf("this block is no session, and no file is named before it:\n%s", b.text)
		}
	}
	if sessions == 0 {
		t.Errorf("%s has no session", page)
	}
}
