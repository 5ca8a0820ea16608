package gpu

// A fragment is one lane's part of a matrix that a warp holds in registers. In the comments, K is
// the number of factors in 32 bytes: 8 of TF32, 16 of F16, 32 of int8. Lane l has the group
// g = l/4 and the place t = l%4. All 32 lanes must reach the same call with the same matrix, so
// the calls that move or multiply fragments panic on the host.

type (
	// MatrixElement is an element of the matrices that the tensor cores multiply.
	MatrixElement interface {
		F16 | BF16 | TF32 | int8 | uint8 | E4M3 | E5M2
	}
	// SumElement is an element of the matrices that they add the products to.
	SumElement interface{ float32 | F16 | int32 }

	// FragmentA is a part of a left factor of 16 by K.
	FragmentA[T MatrixElement] struct {
		// Words 0 and 2 are words t and t+4 of row g; 1 and 3 are those of row g+8.
		Words [4]uint32
	}
	// FragmentB is a part of a right factor of K by 8.
	FragmentB[T MatrixElement] struct {
		// Words are words t and t+4 of column g.
		Words [2]uint32
	}
	// FragmentC is a part of a sum of 16 by 8. Its zero value is a sum of zeros.
	FragmentC[T SumElement] struct {
		// Values lie where [FragmentPlace] says.
		Values [4]T
	}
)

// MMA has the warp's tensor core compute a*b + c.
//
//	Factors         Sum              Needs
//	F16             float32 or F16   sm_80
//	BF16 or TF32    float32          sm_80
//	int8 and uint8  int32            sm_80
//	E4M3 and E5M2   float32 or F16   sm_89
//
// Integer sums wrap around. The order and the rounding of float sums are the hardware's.
func MMA[A, B MatrixElement, C SumElement](a FragmentA[A], b FragmentB[B], c FragmentC[C]) FragmentC[C] {
	panic(noWarp) // it is a primitive
}

const noWarp = "a matrix operation needs a whole warp, but the host is one thread"

// FillC returns a sum with x in every place.
func FillC[T SumElement](x T) FragmentC[T] { return FragmentC[T]{[4]T{x, x, x, x}} }

// FragmentPlace returns the row and column of value i of this lane's [FragmentC]: row g
// for 0 and 1 and g+8 for 2 and 3, and columns 2t and 2t+1.
func FragmentPlace(i int) (row, column int32) {
	if checked() && uint(i) > 3 {
		panic("a fragment has the values 0 to 3")
	}
	return Lane()>>2 + int32(i)&2*4, Lane()&3*2 + int32(i)&1
}
