package ptx

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"
)

func isSpace(tok string) bool {
	space, _, _ := strings.Cut(strings.TrimPrefix(tok, "."), ".")
	return tok != "" && tok[0] == '.' && slices.Contains([]string{"reg", "param", "global", "const", "shared", "local", "tex"}, space)
}

// variables reads a declaration of one or several.
func (p *parser) variables(extern bool, add func(*Variable)) {
	common := p.variableType()
	common.Extern = extern
	p.list(";", func() {
		v := common
		dims := p.declarator(&v)
		switch {
		case !p.accept("="):
		case p.onlyDeclarations && len(dims) > 0 && dims[0] > 0:
			p.skip("{", "}")
		default:
			p.initializer(&v, dims)
		}
		add(&v)
	})
}

// variableType reads all before the name, such as ".param .u64 .ptr .global .align 4".
func (p *parser) variableType() Variable {
	v := Variable{Line: p.here(), Vector: 1}
	if !isSpace(p.tok) {
		p.unexpected("a state space")
	}
	opaque := false
	for strings.HasPrefix(p.tok, ".") {
		for word := range strings.SplitSeq(p.next()[1:], ".") {
			t, isType := ParseType(word)
			switch {
			case isType:
				v.Type = t
			case isSpace("." + word):
				v.Space = cmp.Or(v.Space, word)
			case word == "align":
				if n := p.count(); bits.OnesCount(uint(n)) != 1 || n > 1<<20 {
					p.fail("%d is no alignment", n)
				} else if !v.IsPointer { // after .ptr it describes the pointee
					v.Align = n
				}
			case word == "v2" || word == "v4" || word == "v8":
				v.Vector = int(word[1] - '0')
			case word == "attribute":
				p.skip("(", ")")
			case word == "ptr":
				v.IsPointer = true
			case strings.HasSuffix(word, "ref"):
				opaque = true
			default:
				p.fail(".%.40s is no type", word)
			}
		}
	}
	if v.Type.Bits == 0 && !opaque {
		p.unexpected("a type")
	}
	v.Size = (v.Type.Bits + 7) / 8 * v.Vector
	v.Align = max(v.Align, v.Size, 1)
	return v
}

// declarator reads the name and what follows it, and returns the lengths of an array.
func (p *parser) declarator(v *Variable) (dims []int) {
	if v.Name = p.name(); p.accept("<") {
		v.Count = p.count()
		p.expect(">")
	}
	for p.accept("[") {
		n := 0
		if p.tok != "]" {
			n = p.count()
		}
		if p.expect("]"); n > 0 && max(v.Size, 1) > maxVariableSize/n || len(dims) == maxDepth {
			p.fail("%s is too large", v.Name)
		}
		dims, v.Size, v.IsArray = append(dims, n), v.Size*n, true
	}
	return dims
}

func (p *parser) initializer(v *Variable, dims []int) {
	if v.Type.Bits == 0 { // a sampler's settings
		p.skip("{", "}")
		return
	}
	if v.Vector > 1 {
		dims = append(dims, v.Vector)
	}
	if end := p.elements(v, dims, 0); v.Size == 0 {
		v.Size = end
	}
}

// elements reads the value of an array with those lengths, or of a number, and returns where it ends.
func (p *parser) elements(v *Variable, dims []int, offset int) (end int) {
	size := (v.Type.Bits + 7) / 8
	if len(dims) == 0 {
		p.element(v, offset, size)
		return offset + size
	}
	for _, n := range dims[1:] {
		if size *= n; size > maxInitialized {
			p.fail("the initialisers reach more than %d MiB", maxInitialized>>20)
		}
	}
	p.expect("{")
	n := 0
	p.list("}", func() {
		if dims[0] > 0 && n == dims[0] || size == 0 {
			p.fail("%s has more values than elements", v.Name)
		}
		p.elements(v, dims[1:], offset+n*size)
		n++
	})
	return offset + n*size
}

func (p *parser) element(v *Variable, offset, size int) {
	more := offset + size - len(v.Data)
	if p.initialized += more; p.initialized > maxInitialized {
		p.fail("the initialisers reach more than %d MiB", maxInitialized>>20)
	}
	v.Data = append(v.Data, make([]byte, more)...)
	x, shift := p.expression(0), 0
	if x.Kind == Integer && p.accept("(") { // a mask picks one byte
		x, shift = p.expression(0), bits.TrailingZeros64(x.Value)%64
		p.expect(")")
	}
	if x.Kind == Name {
		v.Addresses = append(v.Addresses, Relocation{x, offset, size, shift})
	} else {
		copy(v.Data[offset:], binary.LittleEndian.AppendUint64(nil, x.Bits(v.Type)>>shift))
	}
}
