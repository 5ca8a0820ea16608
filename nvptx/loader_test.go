package nvptx

import (
	"errors"
	"testing"

	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/ir/bitcode"
)

func TestTargetsShareOneReadingOfBitcode(t *testing.T) {
	data, err := bitcode.Encode(ir.NewModule(), bitcode.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var load loader
	var units [2]*unit
	for i := range units {
		if units[i], err = load.bitcode(t.Context(), "k.bc", data); err != nil {
			t.Fatal(err)
		}
	}
	if a, b := units[0], units[1]; a == b || a.Module != b.Module || !errors.Is(a.unreadable, b.unreadable) {
		t.Errorf("want two copies of one unit, got %+v and %+v", a, b)
	}
}
