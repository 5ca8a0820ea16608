package main

import (
	goparser "go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/llvm/parser"
	"github.com/gonvvm/gonvvm/ir"
	"github.com/gonvvm/gonvvm/kernel/gosrc"
)

// goPackage compiles the Go files of a folder together, but for those that gonvvm gen wrote.
func (in *inputs) goPackage(dir string, options gosrc.Options) (*ir.Module, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, errors.WithStack(err)
	}
	if err := in.sparePackage(dir); err != nil {
		return nil, err
	}
	var sources []gosrc.Source
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if !parser.IsBuilt(path, options.Tags...) {
			continue
		}
		text, err := parser.ReadFile(path)
		if err != nil {
			return nil, err
		}
		if text = parser.Decode(text); !strings.HasPrefix(text, parser.GeneratedMark) {
			in.texts[path], sources = text, append(sources, gosrc.Source{Name: path, Text: text})
		}
	}
	if len(sources) == 0 {
		return nil, errors.Errorf("%s is a folder with no Go source; name a file in it", dir)
	}
	m := ir.NewModule()
	m.SetPosOf(nil, ir.Pos{File: dir})
	if err := gosrc.Add(m, options, sources...); err != nil {
		return nil, err
	}
	return m, nil
}

// sparePackage refuses an output that is a Go file of dir, whether or not that is compiled.
func (in *inputs) sparePackage(dir string) error {
	entries, _ := os.ReadDir(dir) // what cannot be listed cannot be compared
	for _, entry := range entries {
		if path := filepath.Join(dir, entry.Name()); formOf(path) == goForm {
			info, err := os.Stat(path)
			if err := in.out.spare(path, info, err); err != nil {
				return err
			}
		}
	}
	return nil
}

// allInPackage reports whether Go source was read, and all of it is of the named package in dir.
func (in *inputs) allInPackage(dir, name string) (found bool) {
	folder, err := os.Stat(dir)
	if err != nil {
		return false
	}
	for path, text := range in.texts {
		if !parser.IsGo(path, text) {
			continue
		}
		own, err := os.Stat(filepath.Dir(path))
		if err != nil || !os.SameFile(own, folder) || !parser.IsBuilt(path, in.tags()...) {
			return false
		}
		head, err := goparser.ParseFile(token.NewFileSet(), path, text, goparser.PackageClauseOnly)
		if err != nil || head.Name.Name != name {
			return false
		}
		found = true
	}
	return found
}

// tags returns those of --tags, or nil without that flag.
func (in *inputs) tags() []string {
	if !in.cmd.Flags().Changed("tags") {
		return nil
	}
	tags, _ := in.cmd.Flags().GetStringSlice("tags") // it has been changed, so it is there
	return tags
}
