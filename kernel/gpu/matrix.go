package gpu

// Major says which neighbours in a matrix are neighbours in memory.
type Major uint8

// The orders of a matrix.
const (
	RowMajor    Major = iota // the elements of a row
	ColumnMajor              // the elements of a column
)

// Layout is how a matrix lies in a slice. It starts with the slice, at a multiple of 16 bytes.
type Layout struct {
	_ struct{}

	Major Major // rows by default
	// Stride is the elements from one row to the next, or from one column to the next
	// in a ColumnMajor matrix. They take a multiple of 16 bytes.
	Stride int32
}

// lineBytes is the row of the tensor cores' smallest matrix.
const lineBytes = 16

// offset returns the index of an element.
func (l Layout) offset(row, column int32) int {
	if l.Major != RowMajor {
		row, column = column, row
	}
	return int(row)*int(l.Stride) + int(column)
}

// checkMatrix checks once, and alike in all lanes, that m holds a matrix.
func checkMatrix[T any](m []T, l Layout, rows, columns int32) {
	if !onDevice() {
		panic(noWarp)
	}
	if checked() {
		if l.Stride <= 0 || int(l.Stride)*sizeOf[T]()&(lineBytes-1) != 0 {
			panic("the stride of a matrix is no positive multiple of 16 bytes")
		}
		_ = &m[l.offset(rows-1, columns-1)]
		requireAligned(m, lineBytes)
	}
}

// LoadA has the warp read the left factor that m starts with. From shared memory it takes
// one ldmatrix, unless the factor is ColumnMajor and not of 16 bits.
func LoadA[T MatrixElement](m []T, l Layout) FragmentA[T] {
	return FragmentA[T]{loadFactor[[4]uint32](m, l, 2)}
}

// LoadB has the warp read the right factor that m starts with. From shared memory it takes
// one ldmatrix, unless the factor is RowMajor and not of 16 bits.
func LoadB[T MatrixElement](m []T, l Layout) FragmentB[T] {
	// Its transpose is like the top half of a left factor.
	return FragmentB[T]{loadFactor[[2]uint32](m, Layout{Major: Major(bit(l.Major == RowMajor)), Stride: l.Stride}, 1)}
}

// loadFactor reads so many bands of 8 rows by K, as blocks of 8 rows by 16 bytes: first down, then across.
func loadFactor[W [2]uint32 | [4]uint32, T MatrixElement](m []T, l Layout, bands int32) (words W) {
	perWord := int32(4 / sizeOf[T]())
	checkMatrix(m, l, 8*bands, 8*perWord)
	corner := func(block int32) (row, column int32) {
		return block & (bands - 1) * 8, block >> uint32(bands-1) & 1 * 4 * perWord
	}
	if inShared(m) && (sizeOf[T]() == 2 || l.Major == RowMajor) {
		row, column := corner(Lane() >> 3)
		if l.Major == RowMajor {
			return loadMatrices[W](at[T](m, int((row+Lane()&7)*l.Stride+column)), false)
		}
		return loadMatrices[W](at[T](m, int((column+Lane()&7)*l.Stride+row)), true)
	}
	//gonvvm:unroll
	for i := range len(words) {
		row, column := corner(int32(i))
		if row, column = row+Lane()>>2, column+Lane()&3*perWord; l.Major == RowMajor || sizeOf[T]() == 4 {
			words[i] = *at[uint32](m, l.offset(row, column))
		} else if first, step := l.offset(row, column), int(l.Stride); sizeOf[T]() == 2 {
			words[i] = uint32(*at[uint16](m, first)) | uint32(*at[uint16](m, first+step))<<16
		} else {
			//gonvvm:unroll
			for j := range uint32(4) {
				words[i] |= uint32(*at[uint8](m, first+int(j)*step)) << (8 * j)
			}
		}
	}
	return words
}

// LoadC has the warp read the sum that m starts with.
func LoadC[T SumElement](m []T, l Layout) (c FragmentC[T]) {
	checkMatrix(m, l, 16, 8)
	//gonvvm:unroll
	for half := range 2 {
		pair := (*[2]T)(c.Values[2*half:])
		if first := l.offset(FragmentPlace(2 * half)); l.Major == RowMajor {
			*pair = Load(at[[2]T](m, first))
		} else {
			*pair = [2]T{*at[T](m, first), *at[T](m, first+int(l.Stride))}
		}
	}
	return c
}

// StoreC is the opposite of [LoadC].
func StoreC[T SumElement](m []T, l Layout, c FragmentC[T]) {
	checkMatrix(m, l, 16, 8)
	//gonvvm:unroll
	for half := range 2 {
		pair := [2]T{c.Values[2*half], c.Values[2*half+1]}
		if first := l.offset(FragmentPlace(2 * half)); l.Major == RowMajor {
			Store(at[[2]T](m, first), pair)
		} else {
			*at[T](m, first), *at[T](m, first+int(l.Stride)) = pair[0], pair[1]
		}
	}
}

// LoadMatrices has the warp read 1, 2 or 4 matrices of 8 by 8 pieces of 16 bits from shared memory, as in
// gpu.LoadMatrices[[4]uint32](line, major). In lane 8i+j, line starts with line j of matrix i: 16 aligned bytes
// that are a row or a column as major says. Word i of lane l is pieces 2(l%4) and 2(l%4)+1 in row l/4 of matrix i.
// This is ldmatrix, and needs sm_75; [LoadA] and [LoadB] work the addresses out.
func LoadMatrices[W [1]uint32 | [2]uint32 | [4]uint32, T Number](line []T, major Major) W {
	if checkLine(line); major == RowMajor {
		return loadMatrices[W](at[T](line, 0), false)
	}
	return loadMatrices[W](at[T](line, 0), true)
}

// StoreMatrices is the opposite of [LoadMatrices]. This is stmatrix, and needs sm_90.
func StoreMatrices[W [1]uint32 | [2]uint32 | [4]uint32, T Number](line []T, words W, major Major) {
	if checkLine(line); major == RowMajor {
		storeMatrices(at[T](line, 0), words, false)
	} else {
		storeMatrices(at[T](line, 0), words, true)
	}
}

func checkLine[T Number](line []T) {
	_ = &line[lineBytes/sizeOf[T]()-1]
	requireAligned(line, lineBytes)
}

// These are primitives. Their last operand says whether to transpose.

func loadMatrices[W, T any](*T, bool) W   { panic(noWarp) }
func storeMatrices[W, T any](*T, W, bool) { panic(noWarp) }
