package headroom

import (
	"testing"
	"testing/fstest"
)

func TestTheTightestLimitCounts(t *testing.T) {
	files := fstest.MapFS{}
	for _, step := range []struct {
		file, text string
		want       int64
	}{
		{"proc/self/status", "VmSize:\t       1 kB\n", Unknown},
		{"proc/meminfo", "MemTotal:       100 kB\n", 102400},
		{"proc/self/cgroup", "4:memory:/old\n0::/job/step\n", 102400},
		{"sys/fs/cgroup/job/step/memory.max", "max\n", 102400},
		{"sys/fs/cgroup/job/memory.max", "9000\n", 9000},
		{"sys/fs/cgroup/memory/old/memory.limit_in_bytes", "8000\n", 8000},
		{"proc/self/limits", "Max address space         unlimited    unlimited    bytes\n", 8000},
		{"proc/self/limits", "Max address space         5024    unlimited    bytes\n", 4000},
	} {
		files[step.file] = &fstest.MapFile{Data: []byte(step.text)}
		if got := Of(files, 0); got != step.want {
			t.Errorf("with %s: got %d, want %d", step.file, got, step.want)
		}
	}
	for forThreads, want := range map[int64]int64{500: 3500, 9000: 2000} {
		if got := Of(files, forThreads); got != want {
			t.Errorf("with %d bytes for threads: got %d, want %d", forThreads, got, want)
		}
	}
}
