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

// Callee returns the function that n calls by name, also through a cast, or nil.
func Callee(n Node) *llir.Func {
	call, ok := n.(*llir.InstCall)
	if !ok {
		return nil
	}
	f, _ := Speller{Opaque: true}.Through(call.Callee).(*llir.Func)
	return f
}

// AsmOf returns the inline PTX that n calls, or nil.
func AsmOf(n any) *llir.InlineAsm {
	call, ok := n.(*llir.InstCall)
	if !ok {
		return nil
	}
	asm, _ := call.Callee.(*llir.InlineAsm)
	return asm
}
