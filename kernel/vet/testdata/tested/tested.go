package tested

var scale = 2

//gonvvm:kernel
func Scale(x []int) { x[0] *= scale }

//gonvvm:kernel
func Wrong() {
	go Wrong() // want `no goroutines`
}
