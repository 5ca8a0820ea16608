// Command gonvvm-vet checks kernels in Go source, as a tool of go vet:
//
//	go get -tool github.com/gonvvm/gonvvm/cmd/gonvvm-vet
//	go vet -vettool="$(go tool -n gonvvm-vet)" ./...
//
// It can also be run by itself, as in "go tool gonvvm-vet ./...".
package main

import (
	"golang.org/x/tools/go/analysis/singlechecker"

	"github.com/gonvvm/gonvvm/kernel/vet"
)

func main() { singlechecker.Main(vet.New()) }
