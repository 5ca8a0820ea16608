package verify_test

import (
	"fmt"
	"log"

	"github.com/gonvvm/gonvvm/ir/parse"
	"github.com/gonvvm/gonvvm/verify"
)

// Only the first 16 threads come to the barrier, which is undefined on a GPU.
func ExampleModule() {
	m, err := parse.Text("stuck.ll", `define ptx_kernel void @stuck(ptr %out) {
entry:
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %first = icmp slt i32 %thread, 16
  br i1 %first, label %wait, label %done
wait:
  call void @llvm.nvvm.barrier0()
  br label %done
done:
  store i32 1, ptr %out
  ret void
}`)
	if err != nil {
		log.Fatal(err)
	}
	found, err := verify.Module(m, verify.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range found {
		fmt.Println(d)
	}
	// Output:
	// stuck.ll:7:3: error: some threads of the block can miss this barrier: the branch at line 5 depends on tid.x, read at line 3 [divergent-barrier]
	// 	hint: move it out of the branch, or make the condition the same for the whole block
}
