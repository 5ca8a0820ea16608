package user

type (
	Count uint16
	Vec   [3]float32
	cell  struct {
		on   bool
		_    int16
		n, N int
		at   Vec
	}
	// These two cannot be held by the host as they are.
	view struct {
		First *Count
		Step  uint
	}
	gap struct {
		A    int32
		None [0]int8
		B    int32
	}
)

//gonvvm:kernel
func Slices(n int, bytes []byte, flags []bool, rows [][2]uint, waves []complex64, counts []Count, cells []cell) {
}

//gonvvm:kernel
func Values(z complex128, c cell, v view, g gap, one *Vec) {}
