package user

type (
	Point  struct{ X, Y float32 }
	points []Point
	cloud  struct {
		Scale int32
		At    points
		Pairs [2][][2]uint8
	}
)

//gonvvm:kernel
func Move(c cloud) {}
