// Package program has loops that a careless guard would get wrong, and that chance seldom writes. c chooses one.
package program

import "github.com/gonvvm/gonvvm/kernel/gpu"

//gonvvm:kernel
func Run(a, b, c int, x, y, out []int32) {
	o := (*[2]int32)(out[2*gpu.GlobalX():])
	from, to := int8(a), int8(b)
	switch c {
	case 0: // the index wraps
		for i := range int8(9) {
			o[0] += x[i+from]
		}
	case 1: // the counter wraps upwards
		for i := from; i <= to; i += 2 {
			o[0] += x[i]
		}
	case 2: // and downwards
		for i := to; i >= from && o[1] < 200; i-- {
			o[1]++
			o[0] += x[int(to)-int(i)]
		}
	case 3: // the sum that is tested wraps at once
		for i := from; i+4 <= to && o[1] < 9; i++ {
			o[1]++
			o[0] += x[i]
		}
	case 4: // the stride has either sign
		for i := from; i < 9 && o[1] < 9; i += to {
			o[1]++
			o[0] += x[i]
		}
	case 5: // the slice shrinks
		for i := range to {
			o[0] += x[i]
			x = x[1:]
		}
	case 6: // a second variable wraps
		for range 9 {
			o[0] += x[from]
			from += to
		}
	case 7: // only the last thread could pass the end, and it does not
		for i := range 3 {
			if o[1] < 0 {
				o[0] += x[i+int(gpu.ThreadX())+296]
			}
			gpu.Barrier()
		}
	case 8: // checks in a row, with stores between them
		i, j := int32(a), int32(b)
		o[0] += x[i+1]
		o[0] += x[j]
		o[1] += y[i]
		o[0] += x[i-1]
		j += x[0]
		o[1] += x[j]
		gpu.Barrier()
	case 9: // no stride passes its test, so the first round is the last
		j := 5
		for range 9 {
			o[0] += x[j]
			stride := int(y[0])
			if uint(stride) >= uint(a) {
				break
			}
			j += stride
		}
	}
}
