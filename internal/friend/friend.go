// Package friend gives the library's other packages what package ir does not export.
// That package sets the variables. Since it imports this one, a *ir.Module is an "any" here.
package friend

import (
	llir "github.com/llir/llvm/ir"

	"github.com/gonvvm/gonvvm/internal/wellformed"
)

var (
	// Check checks a module in the way that suits it. Unlike the LLIR method, it does not
	// count as handing the module out.
	Check func(module any) *wellformed.Module
	// FromFresh is ir.FromLLIR for a module in which no recorded type is stale.
	FromFresh func(*llir.Module) (module any)
)
