package tested

func init() {
	scale = 3
	offset = 1 // want `offset can be changed`
}

var offset int

func ForTest() int { return 4 }
