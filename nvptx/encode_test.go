package nvptx

import (
	"bytes"
	"testing"

	"github.com/gonvvm/gonvvm/internal/backend"
	"github.com/gonvvm/gonvvm/internal/backend/toolchain"
	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/internal/lower"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx/target"
)

func TestLibNVVMGetsBitcodeUnlessTextIsAskedFor(t *testing.T) {
	const bitcode, text = "BC\xC0\xDE", "target datalayout"
	for _, c := range []struct {
		kind    toolchain.Kind
		dialect lower.Dialect
		textIR  bool
		want    string
	}{
		{toolchain.LibNVVM, lower.NVVM7, false, bitcode}, {toolchain.LibNVVM, lower.Opaque, false, bitcode},
		{toolchain.LibNVVM, lower.NVVM7, true, text}, {toolchain.LibNVVM, lower.Opaque, true, text},
		{toolchain.LLC, lower.Opaque, false, text},
	} {
		j := job{Options: Options{TextIR: c.textIR}}
		form := j.encodingFor(candidate{kind: c.kind}, &backend.Abilities{Dialect: c.dialect})
		got := form.encode(lower.Run(friend.Facts(ir.NewModule()).For(target.Default), lower.Config{Dialect: form.dialect}))
		if !bytes.HasPrefix(got, []byte(c.want)) || form.dialect.Backends() != c.dialect.Backends() {
			t.Errorf("%+v: dialect %d, %.20q", c, form.dialect, got)
		}
	}
}
