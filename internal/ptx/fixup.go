package ptx

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gonvvm/gonvvm/internal/catalog/workaround"
)

// textFixups work on a whole module, in order.
var textFixups = []struct {
	bug   *workaround.Workaround
	apply func(text string) string
}{
	{workaround.PackedAddress, placeAddresses},
	{workaround.DeadRecursiveCall, keepRecursiveFunctions},
	{workaround.WholeAfterCall, markAfterCalls},
	{workaround.DirectPrototype, dropPrototypes},
	{workaround.TrapFallThrough, exitAfterTraps},
	{workaround.RotationCount, maskRotations},
	{workaround.FalseRotation, invertAroundShifts},
	{workaround.DoubleExtreme, keepExtremesWhole},
}

// A statementFixup returns the lines that replace a statement, or "" if it does not apply.
type statementFixup struct {
	bug   *workaround.Workaround
	apply func(*fixer, statement) string
}

// statementFixups are then offered each statement. The first that applies wins.
var statementFixups = []statementFixup{
	{workaround.ShortNegation, (*fixer).multiplyToNegate},
	{workaround.NegatedOperand, (*fixer).invertToNegate},
	{workaround.AbsOfLeast, (*fixer).absByMax},
	{workaround.NegatedExtreme, (*fixer).selectExtreme},
	{workaround.ShortExtreme, (*fixer).widenExtreme},
	{workaround.PackedAdd, (*fixer).addLanes},
	{workaround.SignedBitField, (*fixer).shiftAndMask},
	{workaround.WideProductSign, (*fixer).negateProduct},
	{workaround.WideBitField, (*fixer).insertInWord},
	{workaround.NaNInRange, (*fixer).compareOpposite},
	{workaround.CopysignOfSelf, (*fixer).moveForCopysign},
	{workaround.StoreOfFloatPart, (*fixer).untypeStored},
	{workaround.ParameterLanes, (*fixer).loadLanes},
	{workaround.ConstantWindow, (*fixer).convertPerLane},
	{workaround.SharedAtomicLoop, (*fixer).separateAtomic},
}

// A fixer holds what a statement's fixup needs to know of the rest.
type fixer struct {
	line   string          // of the statement
	floats map[string]bool // the registers of this function that a float instruction has written
	inline bool            // the statement is inline PTX
	ranged bool            // the module has an instruction of ofKnownRange
}

// Fixup avoids the bugs of the back ends and of ptxas that no form of the IR avoids.
func Fixup(text string, set workaround.Set) string {
	for _, fix := range textFixups {
		if set.Has(fix.bug) {
			text = fix.apply(text)
		}
	}
	taken := slices.DeleteFunc(slices.Clone(statementFixups), func(fix statementFixup) bool { return !set.Has(fix.bug) })
	f := fixer{floats: map[string]bool{}, ranged: slices.ContainsFunc(ofKnownRange, func(opcode string) bool { return strings.Contains(text, opcode) })}
	var out strings.Builder
	out.Grow(len(text))
	words := make([]string, 0, 16)
	for f.line = range strings.Lines(text) {
		var fixed string
		if s, ok := parseStatement(f.line, words); ok {
			for i := 0; i < len(taken) && fixed == ""; i++ {
				fixed = taken[i].apply(&f, s)
			}
			f.noteFloats(s)
		} else if startsFunction(f.line) {
			clear(f.floats)
		} else {
			f.inline = isInline(f.line, f.inline)
		}
		out.WriteString(cmp.Or(fixed, f.line))
	}
	return out.String()
}
