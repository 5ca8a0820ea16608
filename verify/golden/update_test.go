package golden_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const userTest = `package user

import ("flag"; "fmt"; "os"; "testing"; "github.com/gonvvm/gonvvm/ir"; "github.com/gonvvm/gonvvm/verify/golden")

func TestK(t *testing.T) {
	fmt.Printf("last arguments %%q, rest %%q\n", os.Args[len(os.Args)-1:], flag.Args())
	for _, arg := range os.Args[1:] {
		if len(arg) > 7 && arg[:7] == "-gonvvm" { t.Error("an argument was left in") }
	}
	t.Run("it's (a+b)", func(t *testing.T) { golden.Check(t, ir.NewModule(), golden.Name("k")) })
}

%s
`

const userMain = `package main

import ("flag"; "fmt"; "os"; _ "github.com/gonvvm/gonvvm/verify/golden")

func main() {
	flag.VisitAll(func(f *flag.Flag) { fmt.Println(f.Name) })
	fmt.Print(os.Args[1:])
}
`

// userModule makes a module outside the checkout, with the given files.
func userModule(t *testing.T, files map[string]string) project {
	if testing.Short() {
		t.Skip("it runs the go command")
	}
	root, err := filepath.Abs("../..")
	p := newProject(t)
	p.must(err)
	_, requires, _ := strings.Cut(p.read(filepath.Join(root, "go.mod")), "\n")
	p.write("go.mod", fmt.Sprintf("module example.com/user\n%s\nrequire github.com/gonvvm/gonvvm v0.0.0\nreplace github.com/gonvvm/gonvvm => %q\n", requires, root))
	p.write("go.sum", p.read(filepath.Join(root, "go.sum")))
	for name, text := range files {
		p.write(name, text)
	}
	for name, value := range map[string]string{"GOFLAGS": os.Getenv("GOFLAGS") + " -mod=mod", "GOPROXY": "off", "GOWORK": "off", "GONVVM_UPDATE": ""} {
		t.Setenv(name, value)
	}
	return p
}

func (p project) exec(succeeds bool, command ...string) string {
	p.Helper()
	out, err := exec.CommandContext(p.Context(), command[0], command[1:]...).CombinedOutput()
	if (err == nil) != succeeds {
		p.Fatalf("%q: %v\n%s", command, err, out)
	}
	return string(out)
}

func TestTheUpdateFlag(t *testing.T) {
	for name, user := range map[string]struct{ code, prints string }{
		"undefined":   {"", "wrote"},
		"a variable":  {`var update = flag.Bool("update", false, ""); func TestOwn(*testing.T) { fmt.Println("own", *update) }`, "own true"},
		"in TestMain": {`func TestMain(m *testing.M) { u := flag.Bool("update", false, ""); flag.Parse(); fmt.Println("own", *u); m.Run() }`, "own true"},
	} {
		t.Run(name, func(t *testing.T) {
			p := userModule(t, map[string]string{"user_test.go": fmt.Sprintf(userTest, user.code)})
			p.says(p.exec(true, "go", "test", "-vet=off", "-v", "-o", "user.exe", "-update"), user.prints, `last arguments ["-update"]`)
			p.exec(true, "./user.exe")

			p.write("testdata/k.typed.ll", "stale")
			p.exec(false, "./user.exe", "-update=false")
			p.says(p.exec(false, "./user.exe", "--", "-update"), `rest ["-update"]`)
			_, advice, _ := strings.Cut(p.exec(false, "./user.exe"), "go test example.com/user -run '")
			filter, _, _ := strings.Cut(advice, "' -update\n")
			p.says(p.exec(true, "./user.exe", "-test.v", "-test.run", filter, "--update"), "wrote testdata/k.typed.ll")
			p.exec(true, "./user.exe")
		})
	}
}

func TestAnUpdateFlagOfAnotherKind(t *testing.T) {
	p := userModule(t, map[string]string{"user_test.go": fmt.Sprintf(userTest, `var _ = flag.String("update", "", "")`)})
	p.says(p.exec(false, "go", "test", "-vet=off", "-o", "user.exe", "-update", "tables"), "GONVVM_UPDATE=1 go test")
	t.Setenv("GONVVM_UPDATE", "1")
	p.exec(true, "./user.exe")
}

func TestAProgramKeepsItsFlagsAndArguments(t *testing.T) {
	p := userModule(t, map[string]string{"main.go": userMain})
	if out := p.exec(true, "go", "run", ".", "-update", "x"); out != "[-update x]" {
		t.Errorf("it printed %q", out)
	}
}
