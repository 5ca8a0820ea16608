package gpu

// Dot4 returns sum plus the products of the elements of x and y, in one instruction. It needs sm_61.
func Dot4[X, Y ~int8 | ~uint8](x [4]X, y [4]Y, sum int32) int32 {
	for i := range x { // it is a primitive
		sum += int32(x[i]) * int32(y[i])
	}
	return sum
}

// PermuteBytes returns four of the eight bytes of low and high. Hexadecimal digit i of selector
// picks byte i of the result: 0 to 3 from low and 4 to 7 from high. With 8 added, that byte's sign fills it.
//
//gonvvm:intrinsic prmt
func PermuteBytes(low, high, selector uint32) (result uint32) {
	for i := range 4 {
		digit := selector >> (4 * i)
		picked := int8((uint64(high)<<32 | uint64(low)) >> (digit & 7 * 8))
		if digit&8 != 0 {
			picked >>= 7
		}
		result |= uint32(uint8(picked)) << (8 * i)
	}
	return result
}
