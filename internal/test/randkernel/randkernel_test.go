package randkernel_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gonvvm/gonvvm/internal/llvm/ll"
	"github.com/gonvvm/gonvvm/internal/test/randkernel"
	"github.com/gonvvm/gonvvm/ir"
)

func TestKernelDependsOnItsSeedAlone(t *testing.T) {
	among, alone := newBatch(0, 8), newBatch(7, 8)
	if diff := cmp.Diff(among.kernels[7], alone.kernels[0], cmp.Comparer(func(a, b ir.Type) bool { return a == b })); diff != "" {
		t.Error(diff)
	}
	if !slices.Equal(among.simulate(t)[7], alone.simulate(t)[0]) {
		t.Error("the outputs differ")
	}
}

// A kernel that wrote the same everywhere would agree with any device.
func TestOutputsVary(t *testing.T) {
	b := newBatch(0, 100)
	var columns, varied int
	for i, output := range b.simulate(t) {
		for column := range slices.Chunk(output, b.kernels[i].Threads()) {
			if columns++; slices.ContainsFunc(column, func(c randkernel.Cell) bool { return c != column[0] }) {
				varied++
			}
		}
	}
	if t.Logf("%d of %d columns differ among the threads", varied, columns); 100*varied < 80*columns {
		t.Error("want at least 80%")
	}
}

func TestKernelsCoverTheLanguage(t *testing.T) {
	seen := map[string]bool{}
	for _, f := range newBatch(0, 300).module.LLIR().Funcs {
		seen[f.GlobalName] = true
		for _, block := range f.Blocks {
			seen[ll.Opcode(block.Term)] = true
			for _, inst := range block.Insts {
				seen[ll.Opcode(inst)] = true
			}
		}
	}
	var all string
	for name := range seen {
		all += " " + strings.TrimPrefix(strings.TrimPrefix(name, "llvm."), "nvvm.")
	}
	for want := range strings.FieldsSeq(`add sub mul sdiv udiv srem urem shl lshr ashr and or xor fadd fsub fmul fdiv frem fneg icmp fcmp
		select freeze trunc zext sext fptrunc fpext fptosi fptoui sitofp uitofp bitcast addrspacecast ptrtoint inttoptr
		switch phi atomicrmw cmpxchg
		extractelement insertelement shufflevector extractvalue insertvalue smin umax abs ctlz cttz ctpop bswap bitreverse fshl fshr
		sadd.sat usub.sat smul.with.overflow fma sqrt floor round copysign minnum maximum fptosi.sat vector.reduce memcpy memmove memset
		barrier0.popc bar.warp.sync shfl.sync.idx shfl.sync.up shfl.sync.down shfl.sync.bfly vote.uni match.any match.all redux.sync`) {
		if !strings.Contains(all, " "+want) {
			t.Errorf("no kernel has %s", want)
		}
	}
}

func TestOneWrongBitShows(t *testing.T) {
	b := newBatch(0, 1)
	k, want := b.kernels[0], b.simulate(t)[0]
	got := slices.Clone(want)
	if err := k.Compare(got, want); err != nil {
		t.Fatal(err)
	}
	got[5*k.Threads()+1][1] ^= 1 << 63
	if err := k.Compare(got, want); err == nil || !strings.Contains(err.Error(), "c5, ") || !strings.Contains(err.Error(), "in thread 1 ") {
		t.Errorf("got %v, want a difference in thread 1 of column 5", err)
	}
	if randkernel.Digest(got) == randkernel.Digest(want) {
		t.Error("the digest is the same")
	}
}
