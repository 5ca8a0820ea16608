// Package compat tests that what users made with the release at commit 78326d2 keeps working.
//
// Each test file holds the samples and command lines of the page of that release whose name it has, with only
// enough around a fragment to run it. The files *_gen.go and those in testdata/stored were written by that release,
// but for format2.gonvvm.
// All of it is frozen. Change a sample only for a break that CHANGELOG.md lists, and never write a stored file again.
//
// Every test also passes on that release, except those with FromPTX or Hopper in their names: its simulator
// runs neither. Commands that need the network are left to "make check-install".
package compat
