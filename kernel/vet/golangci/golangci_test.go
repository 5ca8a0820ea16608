package golangci_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/golangci/plugin-module-register/register"

	"github.com/gonvvm/gonvvm/internal/testing/must"
	_ "github.com/gonvvm/gonvvm/kernel/vet/golangci"
)

func TestSettingsBecomeFlags(t *testing.T) {
	newPlugin := must.Get(register.GetPlugin("gonvvm"))
	must.Get(newPlugin(nil))
	plugin := must.Get(newPlugin(map[string]any{"arch": "sm_90a", "disable": []any{"early-exit", "alignment"}}))
	if got := must.Get(plugin.BuildAnalyzers())[0].Flags.Lookup("arch").Value.String(); got != "sm_90a" {
		t.Errorf("the target is %q", got)
	}
	for want, settings := range map[string]map[string]any{
		`no setting "target"`: {"target": "sm_80"},
		`no rule "nothing"`:   {"disable": []any{"alignment", "nothing"}},
	} {
		if _, err := newPlugin(settings); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
