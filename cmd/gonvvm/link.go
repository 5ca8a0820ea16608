package main

import (
	"slices"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/ptx/object"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/nvptx"
)

// libraries loads the given files and those of --link.
func (in *inputs) libraries(paths ...string) (list []nvptx.Library, err error) {
	flagged, err := in.cmd.Flags().GetStringArray("link")
	if err != nil {
		return nil, errors.WithStack(err)
	}
	for _, path := range slices.Concat(paths, flagged) {
		f, err := in.read(path)
		if err != nil {
			return nil, err
		}
		lib := nvptx.Library{Name: f.name}
		if object.KindOf([]byte(f.text)) != "" {
			lib.Data = []byte(f.text)
		} else if lib.Module, err = in.module(f); err != nil {
			return nil, err
		}
		list = append(list, lib)
	}
	return list, nil
}

// build compiles a file for each target, or for the default one, and shows the warnings.
func (in *inputs) build(path string, linked []string, options nvptx.Options, archs archList) (a *nvptx.Artifact, err error) {
	f, err := in.read(path)
	if err != nil {
		return nil, err
	}
	if options.Link, err = in.libraries(linked...); err != nil {
		return nil, err
	}
	targets := slices.Repeat([]nvptx.Options{options}, max(1, len(archs)))
	for i, arch := range archs {
		targets[i].Arch = arch
	}
	var m *ir.Module
	if !f.isBitcode() {
		if m, err = in.module(f); err != nil {
			return nil, err
		}
	}
	if err := in.checkDataIsUsed(); err != nil {
		return nil, err
	}
	if f.isBitcode() {
		a, err = nvptx.BuildBitcode(in.cmd.Context(), f.name, []byte(f.text), targets...)
	} else {
		a, err = nvptx.Build(in.cmd.Context(), m, targets...)
	}
	if err != nil {
		return nil, err
	}
	in.show(a.Warnings())
	return a, nil
}
