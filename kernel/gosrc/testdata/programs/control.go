package programs

import "iter"

const verbose = false

func classify(x int) (kind int) {
	switch y := x % 7; y {
	case 0, 1:
		kind = 10
		fallthrough
	default:
		kind++
		if x > 9 {
			break
		}
		fallthrough
	case 5:
		kind *= 3
	case x - 7:
		return -1
	}
	switch {
	case x < 3:
		return
	case x < 8 && x != 5, x == 15:
		kind += 100
	}
	return kind
}

func collatz(n uint64) (steps int) {
again:
	if n <= 1 || steps > 40 {
		goto done
	}
	if steps++; n%2 == 0 {
		n /= 2
		goto again
	}
	n = 3*n + 1
	goto again
done:
	return
}

func evens(n int, finished *int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for i := 0; i < n && yield(i, 2*i); i++ {
		}
		*finished += 1000
	}
}

func twice(yield func() bool) { _ = yield() && yield() }

func squares(seq iter.Seq2[int, int]) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, x := range seq {
			if !yield(x * x) {
				break
			}
		}
	}
}

func search(n, wanted int, finished *int) (int, bool) {
rows:
	for i, x := range evens(n, finished) {
		for y := range squares(evens(i, finished)) {
			switch {
			case x+y == wanted:
				return i, true
			case y == 16 && wanted&1 == 0:
				continue rows
			case x+y > 2*wanted:
				break rows
			case y == wanted:
				goto missed
			}
		}
		*finished++
	}
	return -1, false
missed:
	return -2, false
}

//gonvvm:kernel
func Control(in [][2]uint64, out [][Notes]uint64) {
	each(in, out, func(l *log, a, b uint64) {
		n, m := int(a%17), int(b%13)
		l.int(classify(n))
		l.int(collatz(a % 100))
		if d := n - m; d > 3 {
			l.int(d)
		} else if e := d * d; e > 4 {
			l.int(e)
		} else {
		}
		if verbose {
			l.int(-1)
		}
		if n > m {
		}

		sum := 0
	outer:
		for i := range n {
			for j := m; ; j-- {
				switch {
				case j < 0:
					continue outer
				case i*j == 30:
					break outer
				case j%2 == 0:
					continue
				}
				sum += i * j
			}
		}
		for sum > 50 {
			sum /= 3
		}
		for i := range uint8(m) {
			sum += int(i)
			i = 200 // it is a copy
		}
		var last int8
		for last = range int8(n - 3) {
		}
		l.int(sum + int(last))

		//gonvvm:unroll 2
		for i := 0; i < n; i++ {
			if i == m {
				continue
			}
			p := &i
			*p += sum & 1
			sum += i
		}
		//gonvvm:unroll
		for i := range 4 {
			var zeroed [2]int
			zeroed[i&1] += sum
			sum += zeroed[0] - zeroed[1]/2
		}
		//gonvvm:unroll
		for i := range 3 {
			if i == n {
				break
			} else if i > 0 || m > 20 {
				sum += 100 / i
			}
		}
		l.int(sum)

		array := [4]int{n, m, 3, 4}
		for i, x := range array {
			array[3-i] += x // the loop has a copy
		}
		for i, x := range &array {
			array[3-i] += x
		}
		rest := array[:]
		for i, x := range rest {
			rest = rest[1:]
			sum += i * x
		}
		var none *[3]int
		for i := range none {
			sum += i + len(none)
		}
		l.int(sum + array[0] + array[3])

		finished := 0
		at, found := search(n, m*3, &finished)
		l.int(at + finished)
		l.bool(found)
		for range twice {
			l.int(finished)
		}

		calls := 0
		count := func(result bool) bool {
			calls = 2*calls + 1
			return result
		}
		either := count(n > 4) && count(m > 4) || !count(n == m)
		l.bool(either)
		l.int(calls)
	})
}
