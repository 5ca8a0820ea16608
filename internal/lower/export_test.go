package lower

import "slices"

// Steps returns the name of each pass and rewrite.
func Steps() []string {
	return slices.Concat(names(passes), names(sourceRewrites), names(instructionRewrites), names(intrinsicRewrites))
}

// Omit takes a step out of lowering until restore is called.
func Omit(name string) (restore func()) {
	a, b, c, d := passes, sourceRewrites, instructionRewrites, intrinsicRewrites
	passes, sourceRewrites, instructionRewrites, intrinsicRewrites = omit(a, name), omit(b, name), omit(c, name), omit(d, name)
	return func() { passes, sourceRewrites, instructionRewrites, intrinsicRewrites = a, b, c, d }
}

type named interface{ Name() string }

func (s step) Name() string { return s.name }

func names[S named](steps []S) (list []string) {
	for _, s := range steps {
		list = append(list, s.Name())
	}
	return list
}

func omit[S named](steps []S, name string) []S {
	return slices.DeleteFunc(slices.Clone(steps), func(s S) bool { return s.Name() == name })
}
