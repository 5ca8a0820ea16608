package lower_test

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

const aliasing = `
@flag = addrspace(1) global i32 0
@kept = addrspace(1) global ptr null
declare void @outside()
define void @sync() convergent {
  call void @llvm.nvvm.barrier0()
  ret void
}
define void @reads(ptr %%q) {
  load i32, ptr %%q
  ret void
}
define void @writes(ptr %%q) convergent {
  store i32 0, ptr %%q
  call void @sync()
  ret void
}
define ptx_kernel void @k(ptr noalias %%p) {
  %%slot = alloca ptr
  store ptr %%p, ptr %%slot
  %%held = load ptr, ptr %%slot
  %%next = getelementptr i32, ptr %%held, i32 1
  %s
  ret void
}`

func TestNoAliasIsDroppedWhereThreadsShareMemory(t *testing.T) {
	const write, barrier = "store i32 1, ptr %next\n", "call void @llvm.nvvm.barrier0()\n"
	for body, kept := range map[string]bool{
		write: true,
		write + "atomicrmw add ptr addrspace(1) @flag, i32 1 syncscope(\"device\") monotonic": true,
		write + `call i32 asm "mov.u32 $0, 1;", "=r"()`:                                       true,
		write + "call void @reads(ptr %p)":                                                    true,
		barrier + "load i32, ptr %next":                                                       true,
		barrier + "call void @reads(ptr %next)":                                               true,

		write + barrier:                                                    false,
		write + "call void @sync()":                                        false,
		write + "call void @outside()":                                     false,
		write + "fence seq_cst":                                            false,
		write + "call void @llvm.nvvm.membar.gl()":                         false,
		write + "call void @llvm.nvvm.bar.warp.sync(i32 -1)":               false,
		write + "load atomic i32, ptr addrspace(1) @flag acquire, align 4": false,
		write + "load volatile i32, ptr addrspace(1) @flag":                false,
		write + `call void asm sideeffect "membar.gl;", ""()`:              false,
		"call void @writes(ptr noalias %next)":                             false,
		barrier + "store ptr %next, ptr addrspace(1) @kept":                false,
		barrier + "call void @reads(ptr %slot)":                            false,
	} {
		for _, dialect := range []ir.Dialect{ir.NVVM7, ir.Typed, ir.Opaque} {
			text := must.Get(must.Get(parse.Text("k.ll", fmt.Sprintf(aliasing, body))).Text(dialect, target.SM80))
			if regexp.MustCompile(`\bnoalias\b`).MatchString(text) != kept {
				t.Errorf("%s: want noalias kept: %v\n%s", body, kept, text)
			}
			if again := must.Get(must.Get(parse.Text("k.ll", text)).Text(dialect, target.SM80)); again != text {
				t.Errorf("%s: lowering again gives\n%s\nnot\n%s", body, again, text)
			}
		}
	}
}
