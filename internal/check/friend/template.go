package friend

// Word is a template's datum from the command line, where nothing says what type it has.
// It prints as it was written, and is a number or a bool where one is compared or tested.
type Word string

// ParseTemplate is tmpl.ParseFile for a caller that reads the files; package tmpl sets it.
// sawKey is told each key that the template names, and each that a rendering finds otherwise.
var ParseTemplate func(name string, read func(path string) (string, error), sawKey func(string)) (template any, err error)
