package tested

//gonvvm:kernel
func Inner(x []int) { x[0] = ForTest() + offset }
