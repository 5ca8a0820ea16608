package main

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gonvvm/gonvvm/internal/backend/toolchain"
	"github.com/gonvvm/gonvvm/internal/testing/testenv"
)

func TestSignaturesAreCurrent(t *testing.T) {
	testenv.NeedLibdevice(t)
	tblgen := testenv.Tool(t, "llvm-tblgen", 22)
	if _, err := os.Stat(headers(tblgen)); err != nil {
		testenv.Missing(t, "llvm-22-dev")
	}
	want, err := signatures(tblgen, testenv.Tool(t, "llvm-dis", 22), toolchain.LibdeviceFor(""))
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile("../../../../intrinsics/signatures.txt")
	if diff := cmp.Diff(strings.Split(want, "\n"), strings.Split(string(got), "\n")); err != nil || diff != "" {
		t.Errorf("run go generate ./intrinsics: %v\n%s", err, diff)
	}
}
