// Package parallel runs the rounds of a loop at the same time.
package parallel

import "sync"

// For calls work for 0 to n-1, at most limit at a time, and returns when all calls have.
func For(n, limit int, work func(i int)) {
	var all sync.WaitGroup
	slots := make(chan struct{}, limit)
	for i := range n {
		slots <- struct{}{}
		all.Go(func() {
			defer func() { <-slots }()
			work(i)
		})
	}
	all.Wait()
}
