package refused

import (
	"flag"
	"fmt"
	"sort"
)

type (
	holder  struct{ p *int }
	wrapper struct{ *holder }
	counter struct{ n int }
	setter  interface{ set() }
	direct  struct{}
	generic struct{}
	printed struct{}
	row     []int
)

var a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q int

var (
	toA                         = &a
	inStruct                    = holder{&b}
	embedded                    = wrapper{&holder{&c}}
	inMap                       = map[string]*int{"d": &d}
	boxed                   any = &e
	hooks                       = []func(){func() { f++ }} // want go-subset: f can be changed
	tally                   counter
	increment                      = tally.increment
	dynamic                 setter = direct{}
	array, rest                    = [4]int{}, [4]int{}
	window                         = array[:]
	shared                         = []int{1}
	sameAsIt                       = shared
	copied, cleared, sorted        = [2]int{}, []int{1}, []int{2, 1}
	_                              = copy(copied[:], shared)          // want go-subset: copied can be changed
	_                              = func() int { l = 1; return 0 }() // want go-subset: l can be changed
	pointers                       = [...]*int{&m}
	line                           = row{1}
	letters                        = []byte("ab")
)

func (c *counter) increment() { c.n++ }    // want go-subset: tally can be changed
func (direct) set()           { g = 1 }    // want go-subset: g can be changed
func (generic) reset()        { h = 1 }    // want go-subset: h can be changed
func (w wrapper) write()      { *w.p = 1 } // want go-subset: c can be changed
func (r row) fill()           { r[0] = 2 } // want go-subset: line can be changed

func (printed) String() string {
	i++ // want go-subset: i can be changed
	return ""
}

func resetAll[T interface{ reset() }](x T) { x.reset() }

func second(all ...*int) (_ int, last *int) {
	last = all[1]
	return
}

func each(yield func(*int) bool) { yield(&o) } // want go-subset: o can be changed

func init() {
	*toA = 1 // want go-subset: a can be changed
	local := inStruct
	*local.p = 1 // want go-subset: b can be changed
	embedded.write()
	*inMap["d"] = 1 // want go-subset: d can be changed
	switch x := boxed.(type) {
	case *int:
		*x = 1 // want go-subset: e can be changed
	}
	hooks[0]()
	increment()
	dynamic.set()
	resetAll(generic{})
	fmt.Println(printed{})
	flag.IntVar(&j, "j", 0, "") // want go-subset: j can be changed
	for k = range 3 {           // want go-subset: k can be changed
	}
	window[1:][0] = 1 // want go-subset: array can be changed
	sameAsIt[0] = 2   // want go-subset: shared can be changed
	clear(cleared)    // want go-subset: cleared can be changed
	sort.Ints(sorted) // want go-subset: sorted can be changed
	for _, x := range pointers {
		*x = 1 // want go-subset: m can be changed
	}
	_, x := second(new(int), &n)
	*x = 1 // want go-subset: n can be changed
	for y := range each {
		*y = 1
	}
	var slot *int
	indirect := &slot
	*indirect = &p
	defer func() { *slot = 1 }() // want go-subset: p can be changed
	through := make(chan *int, 1)
	through <- &q
	*<-through = 1          // want go-subset: q can be changed
	_ = append(rest[:0], 1) // want go-subset: rest can be changed
	letters[0] = 'b'        // want go-subset: letters can be changed
	line.fill()
}

//gonvvm:kernel
func Changed(x []int) {
	x[0] = a + b + c + d + e + f + g + h + i + j + k + l + m + n + o + p + q
	x[1] = tally.n + array[0] + rest[0] + shared[0] + copied[0] + cleared[0] + sorted[0] + line[0] + int(letters[0])
}

var keyed, counted, literal, thrown int

func init() {
	seen, counts := map[*int]bool{}, map[holder]int{}
	seen[&keyed] = true
	counts[holder{&counted}]++
	for key := range seen {
		*key = 1 // want go-subset: keyed can be changed
	}
	for key := range counts {
		*key.p = 1 // want go-subset: counted can be changed
	}
	for key := range map[*int]bool{&literal: true} {
		*key = 1 // want go-subset: literal can be changed
	}
	defer func() { *recover().(*int) = 1 }()
	panic(&thrown) // want go-subset: thrown can be changed
}

//gonvvm:kernel
func Hidden(x []int) { x[0] = keyed + counted + literal + thrown }

// The package's initialisation only reads these.
var (
	factor   = 2
	toFactor = &factor
	primes   = [3]int{2, 3, 5}
	view     = primes[:]
	hits     int
	settings = &struct {
		verbose bool
		table   []int
	}{table: view}
	later   = func() { hit() }
	scratch = func() int { t := []int{1}; t[0]++; return t[0] }
)

func hit() { hits++ }

func sum(list []int) (total int) {
	for _, x := range list {
		total += x
	}
	return total
}

func init() {
	settings.verbose = toFactor != nil && *toFactor > sum(view)+scratch()
	mine := make([]int, len(primes))
	copy(mine, primes[:])
	sort.Ints(append(mine, view...))
	fmt.Println(factor, primes, later == nil)
}

//gonvvm:kernel
func Unchanged(x []int) { x[0] = factor + *toFactor + primes[0] + view[1] + hits + scratch() }
