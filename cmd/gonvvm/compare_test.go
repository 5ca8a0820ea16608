package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gonvvm/gonvvm/internal/testing/must"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
)

const copies = "../../internal/catalog/workaround/testdata/overlapping-copy.ll"

func TestCompare(t *testing.T) {
	testenv.Named(t, "llc-22")
	numbers := make([]string, 1024)
	for i := range numbers {
		numbers[i] = fmt.Sprint(i + 1)
	}
	compare := func(file string, more ...string) (int, string, string) {
		return gonvvm(append([]string{"compare", file, "--grid=1", "--block=1", "--backend=llc", "--arg", "i32[]=" + strings.Join(numbers, ",")}, more...)...)
	}
	if status, stdout, stderr := compare(copies); status != 0 || !strings.Contains(stdout, "for sm_90 on simulator: agrees") {
		t.Errorf("status %d\n%s%s", status, stdout, stderr)
	}

	t.Setenv("GONVVM_DISABLE_WORKAROUNDS", "overlapping-copy")
	folder := t.TempDir()
	large, small := filepath.Join(folder, "large.ll"), filepath.Join(folder, "small.ll")
	testenv.WriteFile(t, large, strings.Replace(string(must.Get(os.ReadFile(copies))), "  ret void", `  %odd = trunc i32 %t to i1
		br i1 %odd, label %more, label %end
	more:
		%needless = call i32 @twice(i32 %t)
		store i32 %needless, ptr addrspace(1) %own
		br label %end
	end:
		ret void
	}
	define i32 @twice(i32 %x) {
		%y = add i32 %x, %x
		ret i32 %y`, 1))
	status, stdout, stderr := compare(large, "--reduce", "-o", small)
	if !regexp.MustCompile(`llc 22.* on simulator: p\[260\] is 257, but the IR stores 259 at .*large.ll:12`).MatchString(stdout) || status != 1 {
		t.Fatalf("status %d\n%s%s", status, stdout, stderr)
	}
	if text := string(must.Get(os.ReadFile(small))); strings.Contains(text, "twice") || strings.Contains(text, "br ") || !strings.HasPrefix(text, "; llc ") {
		t.Errorf("it is not reduced:\n%s", text)
	}
	if status, stdout, _ := compare(small); status != 1 || !strings.Contains(stdout, "but the IR stores") {
		t.Errorf("the reduced module gives status %d\n%s", status, stdout)
	}
}
