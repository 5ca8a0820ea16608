package main

import (
	"encoding/json"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/pkg/errors"
	"github.com/spf13/cobra"
	"golang.org/x/text/encoding"
	"golang.org/x/text/transform"

	"github.com/gonvvm/gonvvm/internal/check/friend"
	"github.com/gonvvm/gonvvm/internal/llvm/parser"
	"github.com/gonvvm/gonvvm/kernel/tmpl"
)

// inputFlags lets a command take templates and Go source.
func inputFlags(cmd *cobra.Command) {
	cmd.Flags().Var(settings{}, "set", "give a template `key=value`; a key that is set several times makes a variant for each")
	cmd.Flags().Var(new(dataFile), "data", "give a template the JSON object in this `file`, or a variant for each in an array; --set wins")
	cmd.Flags().Bool("no-checks", false, "compile Go source without the checks of indices, divisors and the like")
	cmd.Flags().StringSlice("tags", nil, "the build `tags` that choose the files of Go packages (default those of GOFLAGS)")
}

// dataFile is the path of --data.
type dataFile string

func (d *dataFile) String() string { return string(*d) }
func (*dataFile) Type() string     { return "string" }

func (d *dataFile) Set(path string) error {
	if *d != "" || path == "" {
		return errors.New("name one file; for several variants, put an array of objects into it")
	}
	*d = dataFile(path)
	return nil
}

// settings are the values of each key of --set.
type settings map[string][]any

func (settings) String() string { return "" }
func (settings) Type() string   { return "key=value" }

func (s settings) Set(assignment string) error {
	key, text, ok := strings.Cut(assignment, "=")
	if !ok || key == "" {
		return errors.New("write it as key=value")
	}
	// A value is an int or a bool only if it prints as it was written.
	var value any = friend.Word(text)
	if n, err := strconv.Atoi(text); err == nil && strconv.Itoa(n) == text {
		value = n
	} else if text == "true" || text == "false" {
		value = text == "true"
	}
	if !slices.Contains(s[key], value) {
		s[key] = append(s[key], value)
	}
	return nil
}

func (in *inputs) settings() settings { return in.cmd.Flag("set").Value.(settings) }

// templateData returns the data of each variant.
func (in *inputs) templateData() ([]any, error) {
	bases := []any{map[string]any{}}
	if path := in.cmd.Flag("data").Value.String(); path != "" {
		data, err := in.readJSON(path)
		if err != nil {
			return nil, err
		}
		var isArray bool
		if bases, isArray = data.([]any); !isArray {
			bases = []any{data}
		}
		if len(bases) == 0 || slices.ContainsFunc(bases, func(b any) bool { _, ok := b.(map[string]any); return !ok }) {
			return nil, errors.Errorf("%s: the data must be a JSON object, or an array of them", path)
		}
	}
	combinations, err := tmpl.Variants(in.settings())
	if n := len(bases) * len(combinations); n > max(len(bases), tmpl.MaxVariants) {
		return nil, errors.Errorf("--data and --set make %d variants; there can be %d", n, tmpl.MaxVariants)
	}
	var variants []any
	for _, base := range bases {
		for _, c := range combinations {
			data := maps.Clone(base.(map[string]any))
			maps.Copy(data, c.(map[string]any))
			variants = append(variants, data)
		}
	}
	return variants, err
}

func (in *inputs) readJSON(path string) (data any, err error) {
	text, err := in.readText(path)
	if err != nil {
		return nil, err
	}
	text = parser.Decode(text)
	if _, valid, err := transform.String(encoding.UTF8Validator, text); err != nil { // package json would replace the bytes
		return nil, errors.Errorf("%s:%d: the data is not UTF-8; save the file as UTF-8", path, 1+strings.Count(text[:valid], "\n"))
	}
	if strings.TrimSpace(text) == "" {
		return nil, errors.Errorf("%s is empty; check the command that should have written it", path)
	}
	place := func(offset int64) string {
		return path + ":" + strconv.Itoa(1+strings.Count(text[:min(int(offset), len(text))], "\n"))
	}
	decoder := newDecoder(text)
	if err = decoder.Decode(&data); err == nil {
		if _, err = decoder.Token(); errors.Is(err, io.EOF) {
			decoder = newDecoder(text)
			if key, found := repeatedKey(decoder); found {
				return nil, errors.Errorf("%s: the key %.40q stands twice in one object; for several variants, write an array of objects", place(decoder.InputOffset()), key)
			}
			return wholeNumbers(data), nil
		}
		err = errors.New("more text follows the value; put several objects into an array")
	}
	offset := decoder.InputOffset()
	if syntax := new(json.SyntaxError); errors.As(err, &syntax) {
		offset = syntax.Offset
	} else if errors.Is(err, io.ErrUnexpectedEOF) {
		offset, err = int64(len(strings.TrimRight(text, "\n"))), errors.New("it is cut off, or a bracket or quote is not closed")
	}
	return nil, errors.Errorf("%s: the data is not JSON: %v", place(offset), err)
}

func newDecoder(text string) *json.Decoder {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	return decoder
}

// repeatedKey reads a valid value up to a key that its object already has. Package json would keep the last of them.
func repeatedKey(decoder *json.Decoder) (key string, found bool) {
	open, _ := decoder.Token()
	if _, nests := open.(json.Delim); !nests {
		return "", false
	}
	for seen := map[json.Token]bool{}; decoder.More(); {
		if open == json.Delim('{') {
			name, _ := decoder.Token()
			if seen[name] {
				return name.(string), true
			}
			seen[name] = true
		}
		if key, found = repeatedKey(decoder); found {
			return key, true
		}
	}
	_, _ = decoder.Token() // the closing bracket
	return "", false
}

// wholeNumbers turns integers into ints, which templates can range over.
// Other numbers keep their digits.
func wholeNumbers(data any) any {
	switch v := data.(type) {
	case json.Number:
		if n, err := strconv.Atoi(v.String()); err == nil && strconv.Itoa(n) == v.String() {
			return n
		}
	case []any:
		for i := range v {
			v[i] = wholeNumbers(v[i])
		}
	case map[string]any:
		for key := range v {
			v[key] = wholeNumbers(v[key])
		}
	}
	return data
}
