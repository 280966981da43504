package batch

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/quarry-maps/quarry/internal/headroom"
)

func TestShardsTogetherGiveEveryItemInOrder(t *testing.T) {
	var all []int
	for i := range 3 {
		var own []int
		shard := Shard{Index: i, Count: 3}
		err := Run(t.Context(), 4, shard.Items(100), func(_ context.Context, n int) int {
			for range n % 7 {
				runtime.Gosched()
			}
			return n
		}, func(n int) error { own = append(own, n); return nil })
		if err != nil || !slices.IsSorted(own) || len(own) != shard.Size(100) || !shard.Has(own[0]) {
			t.Fatalf("shard %d gave %v, %v", i, own, err)
		}
		all = append(all, own...)
	}
	slices.Sort(all)
	if !slices.Equal(all, slices.Collect(Shard{}.Items(100))) {
		t.Errorf("together they gave %v", all)
	}
}

func TestRunStopsWhenEmitFails(t *testing.T) {
	full := errors.New("full")
	err := Run(t.Context(), 2, Shard{}.Items(1<<30), func(_ context.Context, n int) int { return n }, func(int) error { return full })
	if !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
}

func TestWriteFileReplacesOnlyWhenAskedAndLeavesNoDraft(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "f")
	for _, step := range []struct {
		data, want string
		replace    bool
		err        error
	}{{"a", "a", false, nil}, {"b", "a", false, fs.ErrExist}, {"c", "c", true, nil}} {
		err := WriteFile(path, []byte(step.data), step.replace)
		got, _ := os.ReadFile(path)
		files, _ := os.ReadDir(filepath.Dir(path))
		if !errors.Is(err, step.err) || string(got) != step.want || len(files) != 1 {
			t.Errorf("%+v: got %q among %d files, %v", step, got, len(files), err)
		}
	}
}

func TestJobsThatDoNotFitTogetherTakeTurns(t *testing.T) {
	const jobs = 3
	var calls atomic.Int32
	var asked sync.WaitGroup
	asked.Add(jobs)
	work := func(context.Context, int) error {
		err := headroom.Need{Bytes: .6 * float64(headroom.Usable())}.Check("a job", "ask for less")
		if calls.Add(1) <= jobs { // the first calls overlap
			asked.Done()
			asked.Wait()
		}
		return err
	}
	if err := Run(t.Context(), jobs, Shard{}.Items(jobs), work, func(err error) error { return err }); err != nil {
		t.Error(err)
	}
	if calls.Load() <= jobs {
		t.Error("all the jobs were given the memory at once")
	}
}
