package tmpl

import (
	"fmt"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/gonvvm/gonvvm/internal/llvm/parser"
)

// A word of an action is a step, and what takes longer counts for more.
const (
	maxSteps     = 50_000_000 // for a module
	testSteps    = 4          // a comparison or a condition
	callSteps    = 12
	enterSteps   = 24
	jumpSteps    = 10 // break and continue are panics
	pieceSteps   = 4  // for a piece of output, whose origin is kept
	bytesPerStep = 128
)

// maxHeld bounds the bytes of text and lists that a rendering makes and may still hold.
const maxHeld = 128 << 20

// Limits on the blocks that are open across calls. The first keeps the stack small. The second is
// lower because each range catches and throws an error again, which takes quadratic time.
const (
	maxBlocks = 250_000
	maxRanges = 1000
)

// nesting counts open blocks, and the ranges among them.
type nesting struct{ blocks, ranges int }

// A frame is one run of a template. What it makes cannot outlast it.
type frame struct {
	nesting                 // with that of its callers
	held    int             // bytes, also with its callers'
	most    map[*origin]int // the most bytes that one run of each action has made
}

func (r *rendering) frame() *frame { return &r.frames[len(r.frames)-1] }

func (r *rendering) enter(c *call) error {
	outer := r.frame()
	inner := frame{nesting: nesting{outer.blocks + c.blocks + 1, outer.ranges + c.ranges}, held: outer.held}
	r.stack, r.frames = append(r.stack, c), append(r.frames, inner)
	switch {
	case inner.blocks > maxBlocks:
		return r.overrun(fmt.Sprintf("blocks are nested more than %d deep", maxBlocks))
	case inner.ranges > maxRanges:
		return r.overrun(fmt.Sprintf("ranges are nested more than %d deep", maxRanges))
	}
	return r.step(enterSteps)
}

func (r *rendering) leave() {
	r.stack, r.frames = r.stack[:len(r.stack)-1], r.frames[:len(r.frames)-1]
}

func (r *rendering) step(n int) error {
	if r.steps += n; r.steps > maxSteps {
		return r.overrun(fmt.Sprintf("the template takes more than %d steps", maxSteps))
	}
	return nil
}

// spend counts the steps and bytes that a function is about to take. What an action makes
// replaces what it made in the last turn of a loop, unless [rendering.assigned] says otherwise.
func (r *rendering) spend(steps, bytes int) error {
	f := r.frame()
	if r.made += bytes; r.made > f.most[r.action] {
		if f.most == nil {
			f.most = map[*origin]int{}
		}
		f.held += r.made - f.most[r.action]
		f.most[r.action] = r.made
	}
	if f.held > maxHeld {
		return r.overrun(fmt.Sprintf("the template's texts and lists are larger than the limit of %d MiB", maxHeld>>20))
	}
	return r.step(steps + bytes/bytesPerStep)
}

// overrun reports a limit that was passed. Deep recursion is the likelier cause than a loop.
func (r *rendering) overrun(message string) error {
	if len(r.stack) > parser.MaxDepth {
		if err := runaway(r.stack, message); err != nil {
			return err
		}
	}
	return r.errorHere(message, "check the bounds of its loops and its recursion")
}

// A size is about what fmt would make of a value.
type size struct {
	bytes, values int
	hasNull       bool
}

// measure stops once it is past the limit, since a list that holds another twice can be of any size.
func (r *rendering) measure(v reflect.Value) (s size) {
	const deepest, perValue = 10_000, 8
	var add func(v reflect.Value, depth int)
	add = func(v reflect.Value, depth int) {
		if depth > deepest {
			s.bytes = maxHeld + 1
		}
		if s.bytes > maxHeld {
			return
		}
		v, s.values, s.bytes = concrete(v), s.values+1, s.bytes+perValue
		if t, ok := valueOf(v).(dataType); ok {
			v = reflect.ValueOf(t.name + t.text)
		} else if _, ok := valueOf(v).(fmt.Stringer); ok && v.Kind() != reflect.String {
			return
		}
		switch v.Kind() {
		case reflect.Invalid:
			s.hasNull = true
		case reflect.String:
			s.bytes += v.Len()
		case reflect.Slice, reflect.Array:
			for i := range v.Len() {
				add(v.Index(i), depth+1)
			}
		case reflect.Struct:
			for i := range v.NumField() {
				add(v.Field(i), depth+1)
			}
		case reflect.Map:
			for key, element := range v.Seq2() {
				if key.Kind() == reflect.String {
					r.sawKey(key.String())
				}
				add(key, depth+1)
				add(element, depth+1)
			}
		}
	}
	add(v, 0)
	return s
}

var verbFlags = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%[-+# .*\[\]\d]*`) })

// printf first counts what widths and repeated operands can add.
func (r *rendering) printf(format any, operands ...any) (string, error) {
	const widest = 1e6 // as in package fmt
	text, width, starred, repeats := fmt.Sprint(format), 0.0, 0.0, 1.0
	var all size
	for i, operand := range operands {
		v := reflect.ValueOf(operand)
		s := r.measure(v)
		all.bytes, all.values = all.bytes+s.bytes, all.values+s.values
		if isUntyped(v) {
			operands[i] = formatted{v}
		} else if x, _ := numberOf(v); x != nil {
			n, _ := x.Abs(x).Float64()
			starred = max(starred, min(n, widest))
		}
	}
	for _, flags := range verbFlags().FindAllString(text, -1) {
		for digits := range strings.FieldsFuncSeq(flags, func(c rune) bool { return c < '0' || c > '9' }) {
			n, _ := strconv.ParseFloat(digits, 64) // too many give infinity
			width = max(width, n)
		}
		if strings.Contains(flags, "*") {
			width = max(width, starred)
		}
		if strings.Contains(flags, "[") {
			repeats++
		}
	}
	added := (repeats-1)*float64(all.bytes) + repeats*float64(all.values)*min(width, maxHeld)
	if err := r.spend(strings.Count(text, "%"), int(min(added, maxHeld+1))); err != nil {
		return "", err
	}
	return fmt.Sprintf(text, operands...), nil
}
