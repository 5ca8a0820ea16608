// Package async holds what packages kernel and gosrc know alike of asynchronous copies.
package async

import (
	"fmt"

	"github.com/gonvvm/gonvvm/ir"
)

// BulkBytes is the unit of a bulk copy's size and addresses.
const BulkBytes = 16

// Copy returns the intrinsic with which a thread copies n elements of a size, or reports that there is none.
// With ".s" after it, it takes the number of bytes to read.
func Copy(b *ir.Builder, n, size int64) (name string, ok bool) {
	name, ok = map[int64]string{4: "ca.shared.global.4", 8: "ca.shared.global.8", 16: "cg.shared.global.16"}[min(max(n, 0), 17)*size]
	if !ok {
		b.Module().Fail(fmt.Sprintf("an asynchronous copy cannot move %d elements of %d bytes", n, size), "copy 4, 8 or 16 bytes at a time")
	}
	return "cp.async." + name, ok
}

// Groups returns the operand of a wait that leaves n groups pending.
func Groups(b *ir.Builder, t ir.Type, n int64) ir.Value {
	const most = 63
	if n < 0 || n > most {
		return b.Module().Fail(fmt.Sprintf("%d groups cannot be left pending", n), fmt.Sprintf("use 0 to %d", most))
	}
	return ir.Int(t, n)
}

// Policy returns the operand that gives a bulk copy a hint, if it can take that.
func Policy(b *ir.Builder, hint ir.CacheHint) (policy ir.Value, ok bool) {
	priority, ok := map[ir.CacheHint]string{ir.Streaming: "first", ir.EvictLast: "last"}[hint]
	if !ok {
		return policy, false
	}
	return b.Asm(ir.Asm{Text: "createpolicy.fractional.L2::evict_" + priority + ".b64 $0, 1.0;", Constraints: "=l", Pure: true}), true
}
