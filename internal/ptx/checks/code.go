package checks

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Operands starts the inline PTX that stands before a call of __assertfail to name its operands. The rest is a
// [Check.Format]. It computes nothing, so the module suits any compiler.
const Operands = "mov.u32 $0, 0; // operands: "

// findSlot leaves the state's address in state and the launch's slot in slot, and sets ready unless that address is null.
const findSlot = `.reg .pred ready; .reg .b64 state; .reg .b32 slot;
ld.global.u64 state, [` + Symbol + `];
setp.ne.u64 ready, state, 0;
mov.u32 slot, %dynamic_smem_size;
and.b32 slot, slot, 63;
`

// Report takes the number of a check, its path and its two operands. It returns only if the thread is to trap.
func Report() string {
	text := "{\n" + findSlot + fmt.Sprintf(`.reg .pred first, leaves; .reg .b64 record; .reg .b32 word, mode;
@!ready bra DONE;
ld.global.u64 record, [state+%d];
ld.global.u32 mode, [state+%d];
mad.wide.u32 record, slot, %d, record;
mad.wide.u32 state, slot, 4, state;
atom.global.exch.b32 word, [state], 1;
setp.eq.u32 first, word, 0;
@!first bra REPORTED;
`, RecordsAt, ModeAt, RecordSize)
	for i, register := range strings.Fields("tid.x tid.y tid.z ctaid.x ctaid.y ctaid.z") {
		text += fmt.Sprintf("mov.u32 word, %%%s;\nst.global.u32 [record+%d], word;\n", register, 4+4*i)
	}
	return text + `ld.global.u32 word, [` + Symbol + `+8];
st.global.u32 [record+28], word;
st.global.u64 [record+32], $1;
st.global.u64 [record+40], $2;
st.global.u64 [record+48], $3;
membar.sys;
st.volatile.global.u32 [record], $0;
REPORTED:
or.b32 mode, mode, $0;
setp.ge.s32 leaves, mode, 0;
@leaves exit;
WAIT:
ld.volatile.global.u32 word, [record];
setp.eq.u32 leaves, word, 0;
@leaves bra WAIT;
membar.sys;
DONE:
}`
}

// ifFailed runs an instruction if a check of the launch has failed.
func ifFailed(instruction string) string {
	return "{\n" + findSlot + `mad.wide.u32 state, slot, 4, state;
mov.u32 slot, 0;
@ready ld.volatile.global.u32 slot, [state];
setp.ne.u32 ready, slot, 0;
@ready ` + instruction + ";\n}\n"
}

// GiveUp ends the thread if a check of its launch has failed.
func GiveUp() string { return ifFailed("exit") }

// GridBarrier is for one thread of each block. It takes the address of the counter that the driver gives a cooperative
// launch, and what the block adds to it. The sum of all that is 2^31, so the top bit turns when the last has come.
const GridBarrier = `{
.reg .pred waits; .reg .b32 before, now, other;
atom.release.gpu.global.add.u32 before, [$0], $1;
SPIN:
ld.acquire.gpu.global.u32 now, [$0];
xor.b32 other, now, before;
setp.ge.s32 waits, other, 0;
` + spinAgain + "}"

const spinAgain = "@waits bra SPIN;\n"

// leaveGrid takes back what the block has added, because the next launch uses the same counter.
const leaveGrid = `bra SPIN;
LEAVE:
sub.u32 other, now, $1;
atom.relaxed.gpu.global.cas.b32 other, [$0], now, other;
setp.ne.u32 waits, other, now;
@waits bra SPIN;
exit;
PASS:
`

var (
	listens = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(atom\.|ld\.(volatile|relaxed|acquire)|mbarrier\.(try|test)_wait)`)
	})
	branches = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:@!?[%$\w]+\s+)?\bbra(?:\.uni)?\s+([%$\w{:}]+)\s*;`)
	})
)

// Impatient returns inline PTX in which a loop that waits for other threads gives up after a failure.
func Impatient(asm string) string {
	switch {
	case asm == GridBarrier:
		return strings.Replace(asm, spinAgain, "@!waits bra PASS;\n"+ifFailed("bra LEAVE")+leaveGrid, 1)
	case !listens().MatchString(asm):
		return asm
	}
	for _, at := range slices.Backward(branches().FindAllStringSubmatchIndex(asm, -1)) {
		before, label := asm[:at[0]], asm[at[2]:at[3]]
		if isComment := strings.Contains(before[strings.LastIndex(before, "\n")+1:], "//"); !isComment && strings.Contains(before, label+":") {
			asm = before + GiveUp() + asm[at[0]:]
		}
	}
	return asm
}
