package ll

import llir "github.com/llir/llvm/ir"

// FirstCall returns the first call in m of the function with the given name, or nil.
func FirstCall(m *llir.Module, name string) *llir.InstCall {
	for _, f := range m.Funcs {
		for n := range Body(f) {
			if call, ok := n.(*llir.InstCall); ok {
				if callee, ok := call.Callee.(*llir.Func); ok && callee.GlobalName == name {
					return call
				}
			}
		}
	}
	return nil
}
