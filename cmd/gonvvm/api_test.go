package main

import (
	"fmt"
	"testing"

	"github.com/spf13/pflag"

	"github.com/gonvvm/gonvvm/internal/testing/apifile"
)

func TestTheCommandLineIsKept(t *testing.T) {
	var features []string
	for _, cmd := range rootCommand().Commands() {
		features = append(features, cmd.Name())
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			value := " VALUE"
			if f.NoOptDefVal != "" {
				value = ""
			}
			features = append(features, fmt.Sprintf("%s --%s%s, by default %q", cmd.Name(), f.Name, value, f.DefValue))
			if f.Shorthand != "" {
				features = append(features, fmt.Sprintf("%s -%s is --%s", cmd.Name(), f.Shorthand, f.Name))
			}
		})
	}
	apifile.Check(t, "../../api/command.txt", features)
}
