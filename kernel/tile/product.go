package tile

import "github.com/gonvvm/gonvvm/kernel"

// Factor lists the elements that can be multiplied. 8-bit floats need sm_89, and the two kinds can be mixed.
type Factor interface {
	kernel.Value
	kernel.F16 | kernel.BF16 | kernel.E4M3 | kernel.E5M2
}

// depthBytes is how deep one instruction of the tensor cores goes.
const depthBytes = 32

// Sum is a variable for a tile of float32, to which the tensor cores add products in the background.
type Sum struct {
	g *Group
	extent
	bands []band
}

// band is 64 rows of a sum, as a fragment for each 8 columns.
type band interface {
	Get(j int) kernel.FragmentC[kernel.F32]
	Set(j int, c kernel.FragmentC[kernel.F32])
}

// fragments is a band for mma.
type fragments []*kernel.Var[kernel.FragmentC[kernel.F32]]

func (f fragments) Get(j int) kernel.FragmentC[kernel.F32]    { return f[j].Get() }
func (f fragments) Set(j int, c kernel.FragmentC[kernel.F32]) { f[j].Set(c) }

// NewSum returns a sum of zeros.
func (g *Group) NewSum(rows, columns int) *Sum {
	s := &Sum{g: g, extent: g.newExtent(rows, columns)}
	if !g.need(min(s.rows, s.columns) > 1, "a sum cannot be a vector", "use a multiple of 64 rows and of 8 columns") {
		s.extent = extent{bandRows, bandRows}
	}
	const widest = 192 // for an instruction that must fit in the 128 registers which each of 512 threads starts with
	g.need(g.made.Threads < 4*groupSize || s.columns <= widest, "three groups and a producer leave too few registers for a sum of %d columns", "use up to 192, or two groups", s.columns)
	s.use()
	for range s.rows / bandRows {
		if g.hopper() {
			s.bands = append(s.bands, kernel.NewAccumulator[kernel.F32](g.Builder, s.columns))
			continue
		}
		f := make(fragments, s.columns/8)
		for j := range f {
			f[j] = kernel.NewVar(g.Builder, kernel.FillC(g.F32(0)))
		}
		s.bands = append(s.bands, f)
	}
	return s
}

// isSet reports a sum that was never made to b, if there is one.
func (s *Sum) isSet(b *Block) bool {
	return s != nil && s.g != nil || b != nil && b.need(false, "the sum was never made", "use Group.NewSum")
}

// use notes that the sum is read or written here.
func (s *Sum) use() {
	s.g.planUse(func(x any) bool { return x == s }, "the sum is used while a product may still be adding to it")
}

// Get returns what the sum holds at this point.
func (s *Sum) Get() Reg[kernel.F32] {
	if !s.isSet(nil) {
		return Reg[kernel.F32]{}
	}
	s.use()
	var all [][4]kernel.F32
	for _, band := range s.bands {
		for j := range s.columns / 8 {
			all = append(all, band.Get(j).Values)
		}
	}
	return build(s.g, s.extent, func(r, c int) kernel.F32 { return all[r/2*s.columns/8+c/2][r%2*2+c%2] })
}

// Set changes the sum.
func (s *Sum) Set(x Reg[kernel.F32]) {
	if !s.isSet(x.block()) {
		return
	}
	s.use()
	if x.group(s.g.Block) == nil || !x.is(s.rows, s.columns) {
		return
	}
	for i, band := range s.bands {
		for j := range s.columns / 8 {
			band.Set(j, kernel.FragmentC[kernel.F32]{Values: [4]kernel.F32{x.get(2*i, 2*j), x.get(2*i, 2*j+1), x.get(2*i+1, 2*j), x.get(2*i+1, 2*j+1)}})
		}
	}
}

// Left is the left factor of a product: a [Shared], or a [Reg] of 16-bit floats.
type Left[V kernel.Value] interface {
	Shape() (rows, columns int)
	factor(V)
}

func (Shared[V]) factor(V) {}
func (Reg[V]) factor(V)    {}

// Multiply starts to set sum to a*b. Until [Group.Await] has waited for that, the sum cannot be read, and the
// factors must stay as they are.
func Multiply[A, B Factor](sum *Sum, a Left[A], b Shared[B]) { multiply(sum, a, b, false) }

// MultiplyAdd is [Multiply] that adds a*b to the sum. It need not wait for an earlier product.
func MultiplyAdd[A, B Factor](sum *Sum, a Left[A], b Shared[B]) { multiply(sum, a, b, true) }

// Await waits for the group's products, but for the newest so many.
func (g *Group) Await(pending int) {
	if !g.need(pending >= 0 && pending <= maxPending, "%d products cannot be left pending", "use 0 to 7", pending) {
		return
	}
	if g.planWait(pending); g.hopper() {
		g.WaitWGMMA(pending)
	}
}

func multiply[A, B Factor](sum *Sum, a Left[A], b Shared[B], add bool) {
	if !sum.isSet(b.b) {
		return
	}
	p := product[A, B]{Sum: sum, right: b.T(), add: add}
	p.inShared, _ = a.(Shared[A])
	p.inRegisters, _ = a.(Reg[A])
	if !p.check(a) {
		return
	}
	if sum.g.planProduct(sum, p.inShared.part, p.right.part); sum.g.hopper() {
		p.wgmma()
	} else {
		p.mma()
	}
}

// product has one of the two left factors. The right one is transposed, so all have the depth as their columns.
type product[A, B Factor] struct {
	*Sum
	inShared    Shared[A]
	inRegisters Reg[A]
	right       Shared[B]
	depth       int
	add         bool
}

func (p *product[A, B]) check(a Left[A]) bool {
	g, size := p.g, sizeOf[A]()
	if !p.right.isSet(g.Block) || !g.need(p.inShared.b != nil || p.inRegisters.g != nil, "the left factor was never made", "pass a Shared or a Reg that has a value") {
		return false
	}
	rows, depth := a.Shape()
	columns, down := p.right.Shape()
	p.depth = depth
	return g.need(depth == down && p.extent == extent{rows, columns}, "%v times %v does not give the sum's %v",
		"make the shapes agree; T transposes a tile, and Rows takes a group's part", extent{rows, depth}, extent{down, columns}, p.extent) &&
		g.need(size == sizeOf[B]() && (size == 1 || kernel.TypeOf[A]() == kernel.TypeOf[B]()), "the factors are of two kinds of float", "convert one of them") &&
		g.need(depth*size%depthBytes == 0, "a product cannot be %d deep", "use a multiple of 16, or of 32 for 8-bit floats", depth) &&
		g.need(size == 2 || p.inShared.b != nil && !p.inShared.transposed && !p.right.transposed, "8-bit factors must lie in shared memory, along the depth",
			"give both tiles the depth as their columns, and pass the right one's T")
}

// descriptor returns that of the rows from first on, at a depth.
func descriptor[V Factor](x Shared[V], major kernel.Major) func(first, depth int) kernel.Descriptor[V] {
	if x.transposed {
		major ^= kernel.ColumnMajor
	}
	d := kernel.NewDescriptor(x.b.Builder, x.start, kernel.TileLayout{Major: major, Swizzle: x.swizzle(), Across: x.panel})
	return func(first, depth int) kernel.Descriptor[V] {
		line, place := along(x.transposed, first, depth)
		return d.At(x.b.Int((line*x.span+place/x.perSpan()*x.panel)/x.size + place%x.perSpan()))
	}
}

func (p *product[A, B]) wgmma() {
	g, step := p.g, depthBytes/sizeOf[A]()
	var left []kernel.OperandA[A] // by depth, then by band
	for depth := 0; depth < p.depth; depth += step {
		for band := range p.bands {
			if p.inShared.b != nil {
				left = append(left, descriptor(p.inShared, kernel.RowMajor)(band*bandRows, depth))
				continue
			}
			words := p.inRegisters.matrices(band, depth)
			for i, word := range words {
				words[i] = pin(g.Block, word) // so that it is made before the fence
			}
			left = append(left, kernel.FragmentA[A]{Words: words})
		}
	}
	right := descriptor(p.right, kernel.ColumnMajor)
	g.FenceWGMMA()
	for i, a := range left {
		depth := i / len(p.bands) * step
		kernel.WGMMA(g.Builder, p.bands[i%len(p.bands)].(*kernel.Accumulator[kernel.F32]), a, right(0, depth), g.Bool(p.add || depth > 0))
	}
	g.CommitWGMMA()
}

// readMatrices has a warp read 16 rows, or 8, by one instruction's depth. The words go down first, and then along the depth.
func readMatrices[V Factor](x Shared[V], first spot, rows, depth int) []kernel.U32 {
	b, bands := x.b, rows/8
	matrix, line := b.lane().Shr(b.Int(3)), b.lane().And(b.Int(7))
	row := spot{first.own.Add(matrix.And(b.Int(bands - 1)).Mul(b.Int(8))), first.known}
	column := spot{matrix.Shr(b.Int(bands - 1)).And(b.Int(1)).Mul(b.Int(pieceSize / x.size)), depth}
	start, place := along(x.transposed, row, column)
	start.own = start.own.Add(line)
	major := map[bool]kernel.Major{true: kernel.ColumnMajor}[x.transposed]
	return kernel.LoadMatrices(b.Builder, x.at(start, place), 2*bands, major)
}

func (p *product[A, B]) mma() {
	g := p.g
	for depth := 0; depth < p.depth; depth += depthBytes / sizeOf[A]() {
		left := make([]kernel.FragmentA[A], len(p.bands))
		for band := range left {
			if p.inShared.b != nil {
				copy(left[band].Words[:], readMatrices(p.inShared, spot{g.warp.Mul(g.Int(warpRows)), band * bandRows}, warpRows, depth))
			} else {
				left[band].Words = p.inRegisters.matrices(band, depth)
			}
		}
		for first := 0; first < p.columns; first += 16 {
			words := readMatrices(p.right, spot{g.Int(0), first}, min(16, p.columns-first), depth)
			for half := len(words) / 2; half > 0; half-- {
				right, j := kernel.FragmentB[B]{Words: [2]kernel.U32{words[half-1], words[half-1+len(words)/2]}}, first/8+half-1
				for i, band := range p.bands {
					before := kernel.FillC(g.F32(0))
					if p.add || depth > 0 {
						before = band.Get(j)
					}
					band.Set(j, kernel.MMA(g.Builder, left[i], right, before))
				}
			}
		}
	}
}
