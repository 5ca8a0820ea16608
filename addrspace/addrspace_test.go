package addrspace_test

import (
	"fmt"
	"testing"

	"github.com/gonvvm/gonvvm/addrspace"
)

func Example() {
	fmt.Println(addrspace.Shared.CanCast(addrspace.Generic))
	fmt.Println(addrspace.Shared.CanCast(addrspace.Global))
	fmt.Println(addrspace.Constant, addrspace.Constant.Allows(addrspace.Store))
	// Output:
	// true
	// false
	// constant false
}

func TestAccesses(t *testing.T) {
	// In the order of the constants: load, store, atomic, define, initialise, pass.
	for marker, want := range map[addrspace.Marker]string{
		addrspace.GenericSpace{}:       "LSADIP",
		addrspace.GlobalSpace{}:        "LSADIP",
		addrspace.SharedSpace{}:        "LSAD--",
		addrspace.ConstantSpace{}:      "L--DI-",
		addrspace.LocalSpace{}:         "LS----",
		addrspace.ClusterSharedSpace{}: "LSA---",
		addrspace.ParamSpace{}:         "L-----",
	} {
		space := marker.Space()
		for i, letter := range want {
			if got := space.Allows(addrspace.Load + addrspace.Access(i)); got != (letter != '-') {
				t.Errorf("%v allows access %d: %v", space, i, got)
			}
		}
		if _, writable := marker.(addrspace.Writable); writable != space.Allows(addrspace.Store) {
			t.Errorf("the marker of %v is Writable: %v", space, writable)
		}
		if !space.CanCast(addrspace.Generic) || !addrspace.Generic.CanCast(space) || space.CanCast(2) {
			t.Errorf("casts of %v", space)
		}
	}
	if s := addrspace.Space(2); s.Valid() || s.Allows(addrspace.Load) || s.String() != "addrspace(2)" {
		t.Errorf("space 2 is %v", s)
	}
}
