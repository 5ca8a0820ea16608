package conformance

import (
	"math"
	"regexp"
	"slices"
	"testing"

	"github.com/gonvvm/gonvvm/nvptx/target"
)

func TestInitialisers(t *testing.T) {
	t.Parallel()
	runScenes(t, target.SM50, slices.Concat(trueVariables(), paddedFields(), storedAddresses(), linkages()))
}

func trueVariables() (scenes []scene) {
	for _, kind := range []string{"addrspace(1) global", "addrspace(4) global", "internal addrspace(1) constant"} {
		for _, initial := range []string{"i1 true", "[1 x i1] [i1 true]", "<1 x i1> <i1 true>", "{ i1, i1 } { i1 true, i1 false }"} {
			scenes = append(scenes, scene{kind + " " + initial, fill(`@$flag = KIND INITIAL
				---
				%b = load volatile i1, ptr SPACE @$flag
				%r = zext i1 %b to i64`, "KIND", kind, "INITIAL", initial, "SPACE", regexp.MustCompile(`addrspace\(.\)`).FindString(kind)), always(1)})
		}
	}
	return scenes
}

// paddedFields reads past a field that a gap follows.
func paddedFields() (scenes []scene) {
	for _, field := range []string{
		"i1 true", "i8 1", "i24 1", "i64 1", "i128 -2", "half 1.0", "bfloat 1.0", "double 1.0", "ptr null", "<3 x i8> <i8 1, i8 2, i8 3>", "<1 x i128> <i128 1>",
		"[1 x i128] [i128 1]", "{ i8, i16 } { i8 1, i16 2 }", "<{ i8, i16 }> <{ i8 1, i16 2 }>", `[3 x i8] c"abc"`, "[3 x i16] zeroinitializer", "i32 undef",
	} {
		typ := regexp.MustCompile(`^(<\{.*?\}>|[<\[{].*?[>\]}]|\w+)`).FindString(field)
		scenes = append(scenes, scene{"the gap after " + field, fill(`@$pair = addrspace(1) global { TYPE, <4 x i64> } { FIELD, <4 x i64> <i64 5, i64 6, i64 7, i64 8> }
			---
			%p = getelementptr i64, ptr addrspace(1) @$pair, i32 4
			%r = load volatile i64, ptr addrspace(1) %p`, "TYPE", typ, "FIELD", field), always(5)})
	}
	return append(scenes, scene{"the high half of an i128", `@$wide = addrspace(1) global [1 x i128] [i128 -18446744073709551617]
		---
		%p = getelementptr i64, ptr addrspace(1) @$wide, i32 1
		%r = load volatile i64, ptr addrspace(1) %p`, always(math.MaxUint64 - 1)})
}

// storedAddresses loads the third word of an array through an address in an initialiser.
func storedAddresses() (scenes []scene) {
	const generic = "ptr addrspacecast (ptr addrspace(SPACE) @$data to ptr)"
	const number = "i64 ptrtoint (" + generic + " to i64)"
	for _, form := range []string{
		"i64 add (" + number + ", i64 16)",
		"i64 add (i64 16, " + number + ")",
		"i64 sub (i64 add (" + number + ", i64 24), i64 8)",
		"i64 add (i64 ptrtoint (ptr getelementptr (i64, " + generic + ", i32 3) to i64), i64 -8)",
		"i64 add (" + number + ", i64 ptrtoint (ptr getelementptr (i64, ptr null, i32 2) to i64))",
		"i64 ptrtoint (ptr getelementptr (i64, " + generic + ", i32 2) to i64)",
		"ptr inttoptr (i64 add (" + number + ", i64 16) to ptr)",
		"ptr getelementptr ([4 x i64], " + generic + ", i32 0, i32 2)",
		"ptr addrspacecast (ptr addrspace(SPACE) getelementptr (i64, ptr addrspace(SPACE) @$data, i32 2) to ptr)",
	} {
		for _, place := range []struct {
			initial       string
			offset, space int
		}{
			{"FORM", 0, 1}, {"{ i32, TYPE } { i32 1, FORM }", 8, 1}, {"[2 x TYPE] [TYPE zeroinitializer, FORM]", 8, 4},
			{"<2 x TYPE> <TYPE zeroinitializer, FORM>", 8, 1}, {"<{ TYPE, i8 }> <{ FORM, i8 3 }>", 0, 1},
		} {
			initial := fill(fill(place.initial, "TYPE", form[:3], "FORM", form), "SPACE", place.space)
			scenes = append(scenes, scene{initial, fill(`@$data = addrspace(SPACE) global [4 x i64] [i64 10, i64 20, i64 30, i64 40]
				@$table = addrspace(1) global INITIAL, align 16
				---
				%slot = getelementptr i8, ptr addrspace(1) @$table, i32 OFFSET
				%address = load volatile i64, ptr addrspace(1) %slot
				%p = inttoptr i64 %address to ptr
				%r = load i64, ptr %p`, "INITIAL", initial, "OFFSET", place.offset, "SPACE", place.space), always(30)})
		}
	}
	return append(scenes, scene{"an address in the global space", `@$data = addrspace(1) global [2 x i64] [i64 10, i64 20]
		@$table = addrspace(1) global [1 x i64] [i64 add (i64 ptrtoint (ptr addrspace(1) @$data to i64), i64 8)]
		---
		%address = load volatile i64, ptr addrspace(1) @$table
		%p = inttoptr i64 %address to ptr addrspace(1)
		%r = load i64, ptr addrspace(1) %p`, always(20)}, scene{"a byte after an address", `@$data = addrspace(1) global i64 0
		@$table = addrspace(1) global <{ ptr addrspace(1), i8 }> <{ ptr addrspace(1) @$data, i8 3 }>, align 8
		---
		%slot = getelementptr i8, ptr addrspace(1) @$table, i32 8
		%b = load volatile i8, ptr addrspace(1) %slot
		%r = zext i8 %b to i64`, always(3)}, scene{"the size of a type", `@$size = addrspace(1) global [1 x i64] [i64 ptrtoint (ptr getelementptr ({ i8, i32 }, ptr null, i32 1) to i64)]
		---
		%r = load volatile i64, ptr addrspace(1) @$size`, always(8)})
}

func linkages() (scenes []scene) {
	for _, linkage := range []string{"available_externally", "linkonce", "linkonce_odr", "weak", "weak_odr", "private"} {
		scenes = append(scenes, scene{linkage, fill(`@$primes = LINKAGE addrspace(1) constant [2 x i64] [i64 2, i64 3]
			@$tens = LINKAGE addrspace(4) global [2 x i64] [i64 10, i64 20]
			define LINKAGE i64 @$sum(i64 %x, i64 %y) noinline { %r = add i64 %x, %y
			ret i64 %r }
			---
			%i = and i32 %t, 1
			%p = getelementptr i64, ptr addrspace(1) @$primes, i32 %i
			%q = getelementptr i64, ptr addrspace(4) @$tens, i32 %i
			%x = load i64, ptr addrspace(1) %p
			%y = load i64, ptr addrspace(4) %q
			%r = call i64 @$sum(i64 %x, i64 %y)`, "LINKAGE", linkage), func(t int, _ []byte) uint64 { return either(t&1 == 0, 12, 23) }})
	}
	return scenes
}
