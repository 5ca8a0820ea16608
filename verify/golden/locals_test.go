package golden

import (
	"strings"
	"testing"
)

// In this text «v» is a local; every other %n is the type.
const ambiguous = `%n = type { i32, %n* }
@n = global %n zeroinitializer

define %n @f(%n* byval(%n) align 8 «n», %n «a», i32 «b», %n (%n, %n)* «fp») {
«entry:»
  «c» = sub i32 «b», «d» ; %n
  «s» = alloca %n, align 8
  «l» = load %n, %n addrspace(1)* «n», align 8
  «g» = getelementptr inbounds [2 x %n], ptr «n», i64 0, i32 «b»
  «e» = icmp eq %n* «g», «n»
  «t» = bitcast %n* «n» to { %n, %n }*
  «r» = call %n «n»(%n «a», <2 x %n*> «n»)
  call void asm "mov.u32 %n, %b;", "r"(i32 «n»)
  br i1 «e», label «n», label «entry»

«next:»
  «p» = phi [2 x %n] [ «n», «entry» ], [ [%n undef, %n undef], «n» ]
  ret %n «n»
}

declare void @g(%n)`

// spell writes each local with a suffix.
func spell(text, suffix string) string {
	return strings.NewReplacer("«entry:»", "entry"+suffix+":", "«next:»", "next"+suffix+":", "«", "%", "»", suffix).Replace(text)
}

func TestRenamingIsIgnored(t *testing.T) {
	plain, renamed := numberLocals(spell(ambiguous, "")), numberLocals(spell(ambiguous, ".1"))
	if plain != renamed {
		t.Error(diff(strings.Split(plain, "\n"), strings.Split(renamed, "\n")))
	}
	const two = "define void @f(i32 %a) {\n}\ndefine void @g(i32 %a) {\n}"
	if numberLocals(two) != numberLocals(strings.Replace(two, "%a", `%"b c"`, 1)) {
		t.Error("a name in one function bears on another")
	}
}

func TestAllElseCounts(t *testing.T) {
	text := spell(ambiguous, "")
	for _, change := range [][2]string{
		{"%b, %d", "%d, %b"},
		{"%l =", "%s ="},
		{"label %n, label %entry", "label %entry, label %n"},
		{"entry:", "start:"},
		{"%b;", "%c;"},
		{"@f", "@h"},
		{"alloca %n", "alloca %m"},
		{"align 8", "align 4"},
	} {
		if numberLocals(text) == numberLocals(strings.Replace(text, change[0], change[1], 1)) {
			t.Errorf("%q equals %q", change[0], change[1])
		}
	}
	if numberLocals(text) == numberLocals(strings.ReplaceAll(text, "%n", "%m")) {
		t.Error("the name of a type is ignored")
	}
}
