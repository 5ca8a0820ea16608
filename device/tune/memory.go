package tune

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/pkg/errors"

	"github.com/gonvvm/gonvvm/internal/backend/cache"
	"github.com/gonvvm/gonvvm/ir"
)

// memory is what earlier searches found, by the index of each variant. It is an entry of the
// cache, so one that is lost or damaged only costs a search.
type memory struct {
	store *cache.Cache
	key   cache.Key

	Winner   *int
	Time     time.Duration
	Compiler string
	Faulted  []int
}

// recall also drops the variants that are known to fault.
func (s *search[V]) recall(ctx context.Context) (*memory, error) {
	store, err := cache.Open(s.opts.Compile.Cache)
	if err != nil || store == nil {
		return &memory{}, err
	}
	m := &memory{store: store}
	if m.key, err = s.key(ctx); err != nil {
		return nil, err
	}
	if entry, ok := store.Get(m.key); ok && json.Unmarshal([]byte(entry.Output), m) == nil {
		for i, e := range s.entrants {
			if slices.Contains(m.Faulted, i) {
				e.Err = errors.New("it broke the device in an earlier search; to try it again, give the job another name")
			}
		}
	}
	return m, nil
}

// key covers the device, the options, and the code of every variant and linked library.
func (s *search[V]) key(ctx context.Context) (cache.Key, error) {
	info, options := s.dev.Info(), s.opts.Compile
	code := func(m *ir.Module) string {
		if m == nil {
			return ""
		}
		text, _ := m.Text(ir.Opaque, info.Arch) // a module with faults has none, and is dropped later
		return text
	}
	key := cache.Key{}.Text("tune", s.Name, fmt.Sprint(info))
	for _, library := range options.Link {
		key = key.Text(code(library.Module)).Bytes(library.Data)
	}
	options.Link, options.Cache, options.Timeout = nil, "", 0
	key = key.Text(fmt.Sprintf("%+v", options))
	if err := s.inParallel(ctx, func(e *entrant[V]) {
		if e.Err == nil {
			e.code = cache.Key{}.Text(code(e.source))
		}
	}); err != nil {
		return key, err
	}
	for _, e := range s.entrants {
		key = key.Text(e.label).Bytes(e.code[:])
	}
	return key, nil
}

func remembered[V any](m *memory, entrants []*entrant[V]) *entrant[V] {
	if m.Winner == nil || *m.Winner < 0 || *m.Winner >= len(entrants) {
		return nil
	}
	return entrants[*m.Winner]
}

func (m *memory) keepWinner(i int, t time.Duration, compiler string) {
	m.Winner, m.Time, m.Compiler = &i, t, compiler
	m.save()
}

func (m *memory) keepFault(i int) {
	m.Winner, m.Faulted = nil, append(m.Faulted, i)
	m.save()
}

func (m *memory) forget() {
	m.Winner, m.Faulted = nil, nil
	m.save()
}

func (m *memory) save() {
	if data, err := json.Marshal(m); err == nil {
		m.store.Put(m.key, cache.Entry{Output: string(data)})
	}
}
