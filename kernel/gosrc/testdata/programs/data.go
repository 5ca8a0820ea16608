package programs

import (
	"math"

	"github.com/gonvvm/gonvvm/kernel/gpu"
)

type point struct{ x, y int32 }

func (p point) norm() int32   { return p.x*p.x + p.y*p.y }
func (p *point) move(d int32) { p.x, p.y = p.y+d, p.x }

type sample struct {
	point
	*counter
	weight float32
	ok     bool
	_      int16
	empty  struct{}
	grid   [2][3]int8
}

type counter int

func (c *counter) bump() int  { *c++; return int(*c) }
func (c counter) double() int { return 2 * int(c) }

type node struct {
	value int
	next  *node
}

func (n *node) sum() (total int) {
	for ; n != nil; n = n.next {
		total += n.value
	}
	return total
}

type stack struct{ items []int }

func (s *stack) use(memory []int) { s.items = memory[:0] }

func (s *stack) push(x int) {
	s.items = s.items[:len(s.items)+1]
	s.items[len(s.items)-1] = x
}

type queue []int

func (q *queue) push(x int) { *q = append(*q, x) }

func (q *queue) drop() { *q = (*q)[1:] }

type walker struct {
	todo queue
	pad  [40]int
}

func peek(w walker) int {
	w.todo.drop()
	return len(w.todo)
}

type hollow struct {
	_ struct{}
	v int
}

type quad struct {
	kids *[4]quad
	n    int
}

type large struct {
	tag  int8
	data [150]int16
}

func reversed(x large) (y large) {
	for i := range x.data {
		y.data[len(x.data)-1-i] = x.data[i]
	}
	x.tag++
	y.tag = x.tag
	return y
}

var (
	primes  = [...]uint16{2, 3, 5, 7, 11, 13, 7: 19}
	Weights = []float32{0.5, float32(math.Inf(-1)), 1e-3}
	jagged  = [][]int8{{1}, nil, {2, 3, 4}}
	corners = [2]point{{1, 2}, {y: 4}}
	origin  = &point{7, 8}
	chain   = []*node{{1, &tail}, {value: 2}}
	tail    = node{value: 40}
	letters = []byte("gonvvm")
	flags   = struct {
		on    bool
		scale complex64
		copy  [2]point
	}{true, 1 + 2i, corners}
	halves = [2]gpu.F16{gpu.ToF16(0.1), gpu.F16(0x4000)}
	least  = math.Float32frombits(1)
	//gonvvm:constant
	taps = [3]float64{1, -2, 1}
)

//gonvvm:kernel
func Data(in [][2]uint64, out [][Notes]uint64) {
	each(in, out, func(l *log, a, b uint64) {
		i, j := int(a%3), int(b%4)
		var c counter
		s := sample{point: point{int32(a), int32(b)}, counter: &c, grid: [2][3]int8{1: {1: int8(a)}}}
		t := s
		t.move(3)
		t.grid[j&1][i]++
		l.int(int(t.norm()-s.norm()) + t.bump() + s.bump() + s.double())
		l.bool(s == t)
		l.bool(s.grid != t.grid && s.point == point{int32(a), int32(b)})
		t = s
		l.bool(t == s)
		t.weight = float32(math.Float64frombits(a))
		l.bool(t == t)
		s.point = point{s.y, s.x}
		l.int(int(s.x) - int(struct{ x, y int32 }(s.point).y))

		array := [6]int{1, 2, 3, 4, 5, 6}
		part := array[i : i+2 : 5]
		part[1] = 70
		more := part[1:cap(part)]
		l.int(len(part) + 10*cap(part) + 100*len(more) + more[0])
		l.int(copy(array[i:], array[j:]))
		l.int(array[0] + 7*array[2] + 49*array[5])
		pair, view := [2]int(array[j:]), (*[2]int)(array[j:])
		clear(array[j : j+1])
		l.int(pair[0] + 10*view[0] + 100*view[1])
		var none []int
		l.bool(none == nil && nil != part && len(none[:0]) == 0)
		i, array[i] = j, 9
		array[0], array[1], array[0] = array[1], array[0], array[0]+5
		l.int(i + array[0] + 3*array[1] + 9*array[2] + []int{4, 5, 3: 6}[j])

		var nodes [4]node
		var head *node
		for k := range nodes[:j] {
			p := &nodes[k]
			p.value, p.next, head = k+i, head, p
		}
		l.int(head.sum())
		pp := &head
		*pp = &node{value: 3}
		l.int((**pp).value)
		var st stack
		st.use(array[:])
		st.push(i)
		st.push(j)
		l.int(len(st.items) + array[1])

		q := make(queue, 0, 4)
		q.push(i)
		w := walker{todo: q}
		saved := w
		w.todo.push(j)
		l.int(len(saved.todo) + 10*peek(w) + 100*peek(w))
		hollows := []hollow{{v: i}, {v: 5}, {v: 6}, {v: 7}}
		*(*[3]hollow)(hollows[1:]) = [3]hollow(hollows)
		l.int(hollows[3].v + 10*len(array[1<<(i+7)>>9:1<<(i+7)>>9+uint8(5)]))

		kids := [4]quad{{n: 7}, {n: i}}
		root := quad{kids: &kids}
		for kids[0].n, kids[3] = range kids[:1] {
		}
		l.int(root.kids[j].n)

		var x large
		x.data[a%150], x.tag = int16(b), 1
		y := reversed(x)
		l.bool(x.data == reversed(y).data)
		x, y = y, x
		*(*[149]int16)(x.data[1:]) = *(*[149]int16)(x.data[:])
		l.int(int(x.data[(150-a%150)%150]) + int(x.tag) + 10*int(y.tag))

		l.int(int(primes[a%8]) + len(jagged[i%3]) + int(jagged[2][j%3]) + int(corners[j&1].norm()+origin.norm()) + chain[j&1].sum())
		l.float(float64(Weights[i%3]) * taps[j%3])
		l.float(float64(halves[j&1].Float32()) * float64(least))
		table := [17]int8{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17}
		mine, bytes := &[17]int8{9, 8, 7, 6, 5, 4, 3, 2, 1, 0, 1, 2, 3, 4, 5, 6, 7}, []byte("text")
		mine[j] += table[a%17]
		bytes[j]++
		l.int(int(mine[1]) + int(bytes[2]) + len(mine[i+1:i+1+j]))
		var word [8]byte
		l.int(copy(word[:], letters[j:]) + copy(word[6:], "abc") + int(word[1]) + int(word[7]))
		l.bool(flags.on && flags.copy == corners && imag(flags.scale) == 2)
	})
}
