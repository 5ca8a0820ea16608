package conformance

import (
	"regexp"
	"slices"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/gputest"
	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func TestBranches(t *testing.T) {
	t.Parallel()
	runScenes(t, target.SM70, slices.Concat(activeMasks(), sharedChoices()))
}

// activeMasks looks for the lanes of the other side of a branch.
func activeMasks() (scenes []scene) {
	const wrapper = "define internal i32 @$mask() convergent ATTRIBUTE { %m = call i32 @llvm.nvvm.activemask()\n ret i32 %m }\n---"
	for _, form := range []struct{ symbols, call string }{
		{"", "call i32 @llvm.nvvm.activemask()"},
		{fill(wrapper, "ATTRIBUTE", "alwaysinline"), "call i32 @$mask()"},
		{fill(wrapper, "ATTRIBUTE", "noinline"), "call i32 @$mask()"},
	} {
		const branch = "%low = icmp ult i32 %t, 8\n br i1 %low, label %a, label %b\n"
		scenes = append(scenes, scene{"first in a branch: " + form.symbols, form.symbols + fill(branch+`a: %ma = CALL
			%ra = and i32 %ma, 65280
			br label %join
			b: %mb = CALL
			%rb = and i32 %mb, 255
			br label %join
			join: %others = phi i32 [%ra, %a], [%rb, %b]
			%r = zext i32 %others to i64`, "CALL", form.call), always(0)}, scene{"last in a branch: " + form.symbols, form.symbols + fill(branch+`a: %ma = CALL
			br label %join
			b: store i8 1, ptr %mem
			%mb = CALL
			br label %join
			join: %m = phi i32 [%ma, %a], [%mb, %b]
			%side = phi i32 [65280, %a], [255, %b]
			%others = and i32 %m, %side
			%r = zext i32 %others to i64`, "CALL", form.call), func(t int, mem []byte) uint64 {
			if t >= 8 {
				mem[0] = 1
			}
			return 0
		}})
	}
	return scenes
}

func sharedChoices() (scenes []scene) {
	var arrays, stores, cases, blocks, incoming string
	for i := range 5 {
		arrays += fill("@$aN = internal addrspace(3) global [32 x i64] undef\n", "N", i)
		stores += fill("%pN = getelementptr i64, ptr addrspace(3) @$aN, i32 %tid\n store i64 N, ptr addrspace(3) %pN\n", "N", i)
		cases += fill("i32 N, label %caseN ", "N", i)
		blocks += fill("caseN: br label %join\n", "N", i)
		incoming += fill("[BEFORE@$aNAFTER, %caseN], ", "N", i)
	}
	for _, form := range [][]any{
		{"TYPE", "ptr addrspace(3)", "BEFORE", "", "AFTER", ""},
		{"TYPE", "ptr", "BEFORE", "addrspacecast (ptr addrspace(3) ", "AFTER", " to ptr)"},
	} {
		scenes = append(scenes, scene{fill("a switch among shared arrays, as TYPE", form...), fill(arrays+"---"+stores+`call void @llvm.nvvm.barrier0()
			%n = and i32 %t, 7
			switch i32 %n, label %join [`+cases+"]\n"+blocks+"join: %array = phi TYPE "+incoming+`[BEFORE@$a4AFTER, %entry]
			%p = getelementptr i64, TYPE %array, i32 %t
			%r = load i64, TYPE %p`, form...), func(t int, _ []byte) uint64 { return uint64(min(t&7, 4)) }})
	}
	return scenes
}

// No GPU that is old enough can be had, so this reads the PTX.
func TestExitAfterTrapsReachThePTX(t *testing.T) {
	t.Parallel()
	m := must.Get(parse.Text("trap.ll", `
declare void @__assertfail(ptr, ptr, i32, ptr, i64) noreturn
define ptx_kernel void @k(i32 %n) {
entry:
  switch i32 %n, label %wait [i32 1, label %trap  i32 2, label %fail]
trap:
  call void @llvm.trap()
  unreachable
fail:
  call void @__assertfail(ptr null, ptr null, i32 1, ptr null, i64 1) noreturn
  unreachable
wait:
  call void @llvm.nvvm.barrier0()
  ret void
}`))
	for _, name := range testenv.Names() {
		if !testenv.Named(t, name).Serves(target.SM61) {
			continue
		}
		text := gputest.Compile(t, m, name, target.SM61).PTX
		if !regexp.MustCompile(`(?s)call\.uni.*trap;`).MatchString(text) || len(regexp.MustCompile(`trap;\s+(//.*\s+)*exit;`).FindAllString(text, -1)) != len(regexp.MustCompile(`trap;`).FindAllString(text, -1)) {
			t.Errorf("%s lets a block run into the next:\n%s", name, text)
		}
	}
}
