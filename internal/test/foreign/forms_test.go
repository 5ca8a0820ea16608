package foreign

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/gonvvm/gonvvm/internal/ptx"
)

// patterns lists instructions, with alternatives in angle brackets. Not all that they give are valid.
// An operand is a register: p, h, r and l have 1, 16, 32 and 64 bits. D, S and W stand for one of the first
// type, of the last, and of twice the first. The results come before the equals sign.
const patterns = `
<add|sub|div|rem|min|max|mul.lo|mul.hi|mul24.lo|mul24.hi><|.sat|.relu>.<u16|s16|u32|s32|u64|s64|u16x2|s16x2> D = D, D
<mad.lo|mad.hi|mad24.lo|mad24.hi|sad><|.sat>.<u16|s16|u32|s32|u64|s64> D = D, D, D
mul.wide.<u16|s16|u32|s32> W = D, D
mad.wide.<u16|s16|u32|s32> W = D, D, W
<abs|neg>.<s32|s64> D = D
<and|or|xor>.<pred|b16|b32|b64> D = D, D
<not|cnot|brev>.<pred|b16|b32|b64> D = D
<shl|shr>.<b16|b32|b64|u16|s16|u32|s32|u64|s64> D = D, r
<popc|clz|bfind|bfind.shiftamt>.<b32|b64|u32|s32|u64|s64> r = S
bfe.<u32|s32|u64|s64> D = D, n, n
bfi.<b32|b64> D = D, D, n, n
<bmsk|szext>.<clamp|wrap>.<b32|u32|s32> r = r, r
shf.<l|r>.<clamp|wrap>.b32 r = r, r, r
prmt.b32<|.f4e|.b4e|.rc8|.ecl|.ecr|.rc16> r = r, r, r
lop3.b32 r = r, r, r, <0x96|0xe8|0x1b|0xca>
<dp4a|dp2a.lo|dp2a.hi>.<u32|s32>.<u32|s32> r = r, r, r
<vadd|vsub|vavrg|vabsdiff|vmin|vmax><2|4>.<u32.u32.u32|s32.s32.s32|u32.s32.u32><|.sat|.add> r = r, r, r
slct<|.ftz>.<b16|b32|b64>.<s32|f32> D = D, D, r
selp.<b16|f32|s64> D = D, D, p
<add|sub>.cc.<u32|u64> D = D, D; <addc|subc>.cc.u32 r = r, r; <addc|subc>.u32 r = 0, 0
mad.<lo|hi>.cc.<u32|s32|u64|s64> D = D, D, D; madc.<lo|hi>.cc.u32 r = r, r, r; addc.u32 r = 0, 0
<setp.eq|setp.ne|setp.lt|setp.le|setp.gt|setp.ge|setp.lo|setp.ls|setp.hi|setp.hs>.<u16|s16|u32|s32|u64|s64> p|p = S, S
setp.<eq|ne|lt|le|gt|ge|equ|neu|ltu|leu|gtu|geu|num|nan><|.ftz>.<f32|f64|f16x2|bf16x2> p|p = S, S
setp.<lt|geu>.<and|or|xor>.<s32|f32|f16x2> p|p = S, S, <|!>p
setp.<lt|neu><|.ftz>.<f16|bf16> p = S, S
set.<lt|neu><|.ftz>.<u16|s32|u32|f32|f16|bf16|f16x2|bf16x2>.<s16|u32|f32|f64|f16|bf16|f16x2|bf16x2> D = S, S
<add|sub|mul|div><|.rn|.rz|.rm|.rp><|.ftz><|.sat>.<f32|f64|f16|f16x2|bf16|bf16x2> D = D, D
<fma|mad>.<rn|rz|rm|rp><|.ftz><|.sat>.<f32|f64> D = D, D, D
fma.rn<|.ftz><|.sat|.relu>.<f16|f16x2|bf16|bf16x2> D = D, D, D
<rcp|sqrt>.<rn|rz|rm|rp><|.ftz>.<f32|f64> D = D
<abs|neg><|.ftz>.<f32|f64|f16|f16x2|bf16|bf16x2> D = D
<min|max><|.ftz><|.NaN><|.xorsign.abs>.<f32|f64|f16|f16x2|bf16|bf16x2> D = D, D
copysign.<f32|f64> D = D, D
testp.<finite|infinite|number|notanumber|normal|subnormal>.<f32|f64> p = S
cvt<|.sat>.<u8|s8|u16|s16|u32|s32|u64|s64>.<u8|s8|u16|s16|u32|s32|u64|s64> l = l
cvt.<rni|rzi|rmi|rpi><|.ftz>.<u8|s8|u16|s16|u32|s32|u64|s64>.<f16|bf16|f32|f64> D = S
cvt.<rn|rz|rm|rp>.<f16|bf16|f32|f64>.<u8|s16|u32|s32|u64|s64> D = S
cvt.rn.sat.<f16|f32|f64>.s32 D = S
cvt<|.rn|.rz|.rm|.rp|.rni|.rzi|.rmi|.rpi><|.ftz><|.sat>.<f16|bf16|f32|f64>.<f16|bf16|f32|f64> D = S
cvt.<rn|rz|rna><|.relu><|.satfinite>.<f16|bf16|tf32>.f32 D = S
cvt.<rn|rz><|.relu><|.satfinite>.<f16x2|bf16x2|e4m3x2|e5m2x2>.f32 D = S, S
cvt.rn<|.satfinite><|.relu>.<f16x2|e4m3x2|e5m2x2>.<f16x2|e4m3x2|e5m2x2> D = S
cvt.pack.sat.<u16|s16>.s32 r = r, r
cvt.pack.sat.<u8|s8|u4|s4|u2|s2>.s32.b32 r = r, r, r
mov.b64 {h, h, h, h} = l
mov.b32 r = {h, h}
shfl.sync.<up|down|bfly|idx>.b32 r|p = r, n, <31|0x181f|0x1000>, -1
vote.sync.<all|any|uni>.pred p = <|!>p, -1
redux.sync.<add|min|max|and>.<u32|s32|b32> r = r, -1
match.all.sync.<b32|b64> r|p = S, -1
movmatrix.sync.aligned.m8n8.trans.b16 r = r
`

var alternatives = regexp.MustCompile(`<[^<>]*>`)

// forms returns all that a pattern stands for.
func forms(pattern string) (list []string) {
	at := alternatives.FindStringIndex(pattern)
	if at == nil {
		return []string{pattern}
	}
	for choice := range strings.SplitSeq(pattern[at[0]+1:at[1]-1], "|") {
		list = append(list, forms(pattern[:at[0]]+choice+pattern[at[1]:])...)
	}
	return list
}

// Each thread has so many words of operands, and of results.
const slots = 8

var placeholder = regexp.MustCompile(`\b[phrlnDSW]\b`)

// kernelFor returns PTX that runs a form, and the type of its first result.
func kernelFor(form string) (text string, result ptx.Type) {
	var before, code, after strings.Builder
	reads, writes := 0, 0
	for i, instruction := range strings.Split(form, "; ") {
		mnemonic, operands, _ := strings.Cut(instruction, " ")
		types := new(ptx.Modifiers(strings.Split(mnemonic, "."))).Types()
		first, last := types[0].Bits, types[len(types)-1].Bits
		if i == 0 {
			result = types[0]
		}
		register := func(letter string) (name string, bits int) {
			bits = map[string]int{"p": 1, "h": 16, "r": 32, "n": 32, "l": 64, "D": first, "S": last, "W": 2 * first}[letter]
			if bits == 8 {
				bits = 16
			}
			name = fmt.Sprint("v", reads+writes)
			fmt.Fprintf(&before, ".reg .%s %s;\n", map[bool]string{true: "pred", false: fmt.Sprint("b", bits)}[bits == 1], name)
			return name, bits
		}
		results, sources, _ := strings.Cut(operands, " = ")
		results = placeholder.ReplaceAllStringFunc(results, func(letter string) string {
			name, bits := register(letter)
			if writes++; bits == 1 {
				fmt.Fprintf(&after, "selp.b32 word, 1, 0, %s; st.global.b32 [out+%d], word;\n", name, 8*writes-8)
			} else {
				fmt.Fprintf(&after, "st.global.b%d [out+%d], %s;\n", bits, 8*writes-8, name)
			}
			return name
		})
		sources = placeholder.ReplaceAllStringFunc(sources, func(letter string) string {
			name, bits := register(letter)
			switch reads++; {
			case bits == 1:
				fmt.Fprintf(&before, "ld.global.b32 word, [in+%d]; setp.gt.s32 %s, word, 40;\n", 8*reads-8, name)
			case letter == "n": // a count, which has 8 bits
				fmt.Fprintf(&before, "ld.global.u8 %s, [in+%d];\n", name, 8*reads-8)
			default:
				fmt.Fprintf(&before, "ld.global.b%d %s, [in+%d];\n", bits, name, 8*reads-8)
			}
			return name
		})
		fmt.Fprintf(&code, "%s %s, %s;\n", mnemonic, results, sources)
	}
	return fmt.Sprintf(`.version 8.1
.target sm_90
.address_size 64
.visible .entry k(.param .u64 operands, .param .u64 results) {
.reg .b64 in, out;
.reg .b32 word;
ld.param.u64 in, [operands]; ld.param.u64 out, [results]; mov.u32 word, %%tid.x;
mad.wide.u32 in, word, %[1]d, in; mad.wide.u32 out, word, %[1]d, out;
%s%s%sret;
}`, 8*slots, &before, &code, &after), result
}
