// Package golangci lets golangci-lint check kernels in Go source. It registers the analyser of package
// kernel/vet as a module plugin named gonvvm, and has nothing to call. Name it in .custom-gcl.yml:
//
//	plugins:
//	  - module: github.com/gonvvm/gonvvm
//	    import: github.com/gonvvm/gonvvm/kernel/vet/golangci
//	    version: latest
//
// Then build the linter with "golangci-lint custom", and enable gonvvm in .golangci.yml. Its settings are
// the analyser's flags: arch, disable and build-tags.
package golangci

import (
	"fmt"
	"strings"

	"github.com/golangci/plugin-module-register/register"
	"github.com/pkg/errors"
	"golang.org/x/tools/go/analysis"

	"github.com/gonvvm/gonvvm/kernel/vet"
)

func init() { register.Plugin("gonvvm", newPlugin) }

type plugin struct{ analyzer *analysis.Analyzer }

func newPlugin(settings any) (register.LinterPlugin, error) {
	flags, err := register.DecodeSettings[map[string]any](settings)
	if err != nil {
		return nil, errors.WithStack(err)
	}
	p := plugin{vet.New()}
	for name, value := range flags {
		if p.analyzer.Flags.Lookup(name) == nil {
			return nil, errors.Errorf("there is no setting %q; there are arch, disable and build-tags", name)
		}
		if err := p.analyzer.Flags.Set(name, strings.Trim(fmt.Sprint(value), "[]")); err != nil {
			return nil, errors.Wrapf(err, "the setting %s", name)
		}
	}
	return p, nil
}

func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	return []*analysis.Analyzer{p.analyzer}, nil
}

func (plugin) GetLoadMode() string { return register.LoadModeSyntax }
