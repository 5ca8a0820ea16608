package main

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/pflag"

	"github.com/gonvvm/gonvvm/internal/testing/must"
)

func TestTheManualListsTheFlags(t *testing.T) {
	const page, marker = "../../docs/command.md", "<!-- GONVVM_UPDATE=1 go test ./cmd/gonvvm -run Manual writes the rest. -->\n"
	got := strings.ReplaceAll(string(must.Get(os.ReadFile(page))), "\r", "")
	before, _, _ := strings.Cut(got, marker)
	want := before + marker + flagReference()
	if os.Getenv("GONVVM_UPDATE") == "1" {
		must.Succeed(t, os.WriteFile(page, []byte(want), 0o600))
	} else if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s is stale; rewrite it with GONVVM_UPDATE=1:\n%s", page, diff)
	}
}

// flagReference gives each command's usage, and a table in which commands share the row of a flag that means the same in them.
func flagReference() string {
	type row struct{ name, spelling, meaning string }
	commands := map[row][]string{}
	text := "\n```\n"
	for _, cmd := range rootCommand().Commands() {
		text += "gonvvm " + cmd.Use + "\n"
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			value, meaning := pflag.UnquoteUsage(f)
			spelling := "`" + strings.TrimSpace("--"+f.Name+" "+value) + "`"
			if f.Shorthand != "" {
				spelling += ", `-" + f.Shorthand + "`"
			}
			if !slices.Contains([]string{"", "[]", "0", "0s", "false"}, f.DefValue) {
				meaning += " (default " + f.DefValue + ")"
			}
			r := row{f.Name, spelling, strings.ReplaceAll(meaning, "$", `\$`)}
			commands[r] = append(commands[r], cmd.Name())
		})
	}
	text += "```\n\n| Flag | Commands | Meaning |\n|---|---|---|\n"
	for _, r := range slices.SortedFunc(maps.Keys(commands), func(a, b row) int {
		return slices.Compare([]string{a.name, commands[a][0]}, []string{b.name, commands[b][0]})
	}) {
		text += fmt.Sprintf("| %s | %s | %s |\n", r.spelling, strings.Join(commands[r], ", "), r.meaning)
	}
	return text
}
