package cache

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gonvvm/gonvvm/internal/testing/must"
)

func named(name string) func() Key { return func() Key { return Key{}.Text(name) } }

// get returns whether the work had to be done, and checks the result.
func get(t *testing.T, c *Cache, name string, size int) (worked bool) {
	t.Helper()
	want := Entry{name + strings.Repeat("\x00", size), "log of " + name}
	got, err := c.Do(t.Context(), named(name), func() (Entry, error) { worked = true; return want, nil })
	if err != nil || got != want {
		t.Errorf("%s gave %.40q, %v", name, got, err)
	}
	return worked
}

func temporary(t *testing.T) *Cache {
	return &Cache{Dir: filepath.Join(t.TempDir(), "new"), Limit: 1 << 20}
}

func TestKeepsOnlyWhatSucceeds(t *testing.T) {
	c, failure := temporary(t), errors.New("failed")
	if e, err := c.Do(t.Context(), named("a"), func() (Entry, error) { return Entry{Log: "why"}, failure }); !errors.Is(err, failure) || e.Log != "why" {
		t.Errorf("a failure gave %v, %v", e, err)
	}
	if !get(t, c, "a", 10) || get(t, c, "a", 10) || !get(t, c, "b", 10) {
		t.Error("want a miss, a hit and a miss")
	}
}

func TestKeysDiffer(t *testing.T) {
	a, b, file := []byte("a"), []byte("b"), filepath.Join(t.TempDir(), "tool")
	keys := []Key{
		{}, Key{}.Text(), Key{}.Text("ab"), Key{}.Text("a", "b"), Key{}.Text("a").Text("b"), Key{}.Text("a b"),
		Key{}.Bytes(a, b).Bytes(), Key{}.Bytes(a).Bytes(b), Key{}.Bytes().Bytes(a, b), Key{}.Bytes([]byte("ab")), Key{}.Tool(file),
	}
	for i, text := range []string{"one", "two", "three"} { // the first two are told apart by their time alone
		must.Succeed(t, os.WriteFile(file, []byte(text), 0o600))
		must.Succeed(t, os.Chtimes(file, time.Time{}, time.Unix(int64(min(i, 1)), 1)))
		keys = append(keys, Key{}.Tool(file), Key{}.File(file))
	}
	seen := map[Key]int{}
	for i, k := range keys {
		if first, ok := seen[k]; ok {
			t.Errorf("keys %d and %d are equal", first, i)
		}
		seen[k] = i
	}
}

func TestDamageIsAMiss(t *testing.T) {
	c := temporary(t)
	get(t, c, "a", 20)
	get(t, c, "b", 20)
	path := c.path(named("a")())
	good := must.Get(os.ReadFile(path))
	damaged := [][]byte{must.Get(os.ReadFile(c.path(named("b")()))), append(good[:len(good):len(good)], 0)}
	for i := range good {
		flipped := []byte(string(good))
		flipped[i] ^= 0x80
		damaged = append(damaged, good[:i], flipped)
	}
	for i, data := range damaged {
		must.Succeed(t, os.WriteFile(path, data, 0o600))
		if !get(t, c, "a", 20) || get(t, c, "a", 20) {
			t.Fatalf("damage %d was not noticed and repaired", i)
		}
	}
}

func size(dir string) (total int64) {
	for _, item := range must.Get(os.ReadDir(dir)) {
		total += must.Get(item.Info()).Size()
	}
	return total
}

func TestStaysWithinItsLimit(t *testing.T) {
	c, random := temporary(t), rand.New(rand.NewPCG(1, 2))
	get(t, c, "favourite", 100)
	foreign, leftover := filepath.Join(c.Dir, "notes.tmp"), c.path(Key{})+".X.tmp"
	for _, path := range []string{foreign, leftover} {
		must.Succeed(t, os.WriteFile(path, nil, 0o600))
	}
	for i := range 300 {
		get(t, c, fmt.Sprint(i), random.IntN(60<<10))
		if i == 150 {
			must.Succeed(t, os.Remove(filepath.Join(c.Dir, tallyName)))
		}
		if get(t, c, "favourite", 100) {
			t.Fatal("the entry in constant use was dropped")
		}
		if total := size(c.Dir); total > c.Limit {
			t.Fatalf("the cache holds %d bytes", total)
		}
	}
	if size(c.Dir) < c.Limit/2 || !get(t, c, "huge", 2<<20) || size(c.Dir) > c.Limit {
		t.Errorf("the cache holds %d bytes", size(c.Dir))
	}
	if must.ErrOf(os.Stat(foreign)) != nil || must.ErrOf(os.Stat(leftover)) == nil {
		t.Error("want the user's file kept, and a killed writer's removed")
	}
}

func TestUnusableDisk(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	must.Succeed(t, os.WriteFile(file, nil, 0o600))
	blocked, full := temporary(t), temporary(t)
	must.Succeed(t, os.MkdirAll(filepath.Join(blocked.path(named("a")()), "inside"), 0o700))
	caches := []*Cache{nil, {Dir: filepath.Join(file, "below"), Limit: 1 << 20}, blocked}
	must.Succeed(t, os.MkdirAll(full.Dir, 0o700))
	if must.ErrOf(os.Stat("/dev/full")) == nil && os.Symlink("/dev/full", filepath.Join(full.Dir, tallyName)) == nil {
		caches = append(caches, full)
	}
	for i, c := range caches {
		for range 2 {
			if !get(t, c, "a", 1) {
				t.Errorf("cache %d kept something", i)
			}
		}
	}
}

func TestEqualWorkIsDoneOnce(t *testing.T) {
	c := temporary(t)
	var runs atomic.Int32
	var wg sync.WaitGroup
	for range 32 {
		wg.Go(func() {
			e, err := c.Do(t.Context(), named("a"), func() (Entry, error) {
				if runs.Add(1) == 1 {
					return Entry{}, context.Canceled // which is no reason for the others to fail
				}
				return Entry{Output: "a"}, nil
			})
			if err == nil && e.Output != "a" {
				t.Errorf("got %v", e)
			}
		})
	}
	if wg.Wait(); runs.Load() != 2 {
		t.Errorf("the work ran %d times, and not once after its failure", runs.Load())
	}
}

// TestMain is also the other process, which works until its input ends.
func TestMain(m *testing.M) {
	dir := os.Getenv("CACHE_TEST_CHILD")
	if dir == "" {
		os.Exit(m.Run())
	}
	c := &Cache{Dir: dir, Limit: 1 << 20}
	must.Get(c.Do(context.Background(), named("a"), func() (Entry, error) {
		fmt.Println("working")
		_, _ = os.Stdin.Read(make([]byte, 1))
		return Entry{"a", "log of a"}, nil
	}))
}

func TestAnotherProcess(t *testing.T) {
	for _, killed := range []bool{false, true} {
		c, child := temporary(t), exec.CommandContext(t.Context(), os.Args[0])
		child.Env = append(os.Environ(), "CACHE_TEST_CHILD="+c.Dir)
		in, out := must.Get(child.StdinPipe()), must.Get(child.StdoutPipe())
		must.Succeed(t, child.Start())
		must.Get(bufio.NewReader(out).ReadString('\n'))

		brief, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		_, err := c.Do(brief, named("a"), func() (Entry, error) { return Entry{}, nil })
		if cancel(); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("while another process works, the wait gave %v", err)
		}
		time.AfterFunc(20*time.Millisecond, func() {
			if killed {
				_ = child.Process.Kill()
			} else {
				_ = in.Close()
			}
		})
		if worked := get(t, c, "a", 0); worked != killed {
			t.Errorf("killed is %v, and worked is %v", killed, worked)
		}
		_ = child.Wait()
	}
}

func TestOpen(t *testing.T) {
	t.Setenv(DirVariable, "variable")
	t.Setenv(SizeVariable, "3")
	if c := must.Get(Open("")); *c != (Cache{"variable", 3 << 20}) || must.Get(Open("option")).Dir != "option" || must.Get(Open(Off)) != nil {
		t.Errorf("got %v", c)
	}
	if c, err := Open("OFF "); c != nil || err != nil {
		t.Errorf("OFF gave %v, %v", c, err)
	}
	for _, word := range []string{"0", "False", "on"} {
		if c, err := Open(word); err == nil {
			t.Errorf("%s gave %v", word, c)
		}
	}
	t.Setenv(SizeVariable, "3GB")
	if _, err := Open(""); err == nil || !strings.Contains(err.Error(), SizeVariable) {
		t.Errorf("a wrong size gave %v", err)
	}
}
