package blame

import (
	"errors"
	"testing"
)

// Package sim's tests have the rules. This one has patterns of use that must not fill the log.
func TestTheLogStaysSmall(t *testing.T) {
	fail := func(outcome *error) error {
		*outcome = errors.New("a fault")
		return nil
	}
	done := func() error { return nil }
	for name, round := range map[string]func(l *Log[error]) error{
		"the device waits": func(l *Log[error]) error { return errors.Join(l.Launch("a", fail), l.Wait(nil, done)) },
		"a free waits":     func(l *Log[error]) error { return errors.Join(l.Launch("a", fail), l.Peek(done)) },
		"an event waits": func(l *Log[error]) error {
			return errors.Join(l.Launch("a", fail), l.Record("e", "a", done), l.Wait("e", done))
		},
		"a later stream waits": func(l *Log[error]) error {
			return errors.Join(l.Launch("a", fail), l.Record("e", "a", done), l.Follow("b", "e", done), l.Wait("b", done))
		},
		"a stream waits for the default one": func(l *Log[error]) error {
			return errors.Join(l.Launch(nil, fail), l.Launch("a", fail), l.Wait("a", done))
		},
		"a stream is closed and nothing waits for it": func(l *Log[error]) error {
			s := new(int)
			err := errors.Join(l.Launch(s, fail), l.Launch("a", fail), l.Wait("a", done))
			l.Forget(s)()
			return err
		},
	} {
		l := &Log[error]{Outcome: func(outcome *error) error { return *outcome }}
		for i := range 100 {
			if err := round(l); err == nil || len(l.batches) > 2 {
				t.Fatalf("%s: round %d gives %v, and leaves %d batches", name, i, err, len(l.batches))
			}
		}
	}
}
