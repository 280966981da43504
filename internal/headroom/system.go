package headroom

import (
	"io/fs"
	"math"
	"path"
	"regexp"
	"strconv"
)

// Unknown is the headroom where the system does not say.
const Unknown = math.MaxInt64

// Of returns the least of the machine's memory, the limits of the process's control groups
// and what is left of its address space, as Linux's files under root give them. Up to half of
// that space is kept for threads that have yet to start, which will take the given bytes.
func Of(root fs.FS, forThreads int64) int64 {
	room := number(root, "proc/meminfo", `MemTotal:\s+(\d+) kB`, 1024)
	space := number(root, "proc/self/limits", `Max address space\s+(\d+)`, 1)
	used := number(root, "proc/self/status", `VmSize:\s+(\d+) kB`, 1024)
	if max(space, used) < Unknown {
		left := max(0, space-used)
		room = min(room, left-min(forThreads, left/2))
	}
	return min(room, groupLimit(root))
}

// groupLimit returns the least limit of the process's control groups and of those above them.
func groupLimit(root fs.FS) int64 {
	limit := int64(Unknown)
	groups, _ := fs.ReadFile(root, "proc/self/cgroup") // what is not there sets no limit
	for _, group := range regexp.MustCompile(`(?m)^\d+:(memory|):(/.*)$`).FindAllStringSubmatch(string(groups), -1) {
		controller, file := group[1], "memory.max"
		if controller == "memory" {
			file = "memory.limit_in_bytes" // version 1 of control groups
		}
		for dir, last := path.Clean(group[2]), ""; dir != last; dir, last = path.Dir(dir), dir {
			limit = min(limit, number(root, path.Join("sys/fs/cgroup", controller, dir, file), `^(\d+)`, 1))
		}
	}
	return limit
}

// number returns the number that a pattern finds in a file, times its unit, or else Unknown.
func number(root fs.FS, file, pattern string, unit int64) int64 {
	data, _ := fs.ReadFile(root, file) // what is not there sets no limit
	found := regexp.MustCompile(pattern).FindSubmatch(data)
	if found == nil {
		return Unknown
	}
	n, err := strconv.ParseInt(string(found[1]), 10, 64)
	if err != nil || n >= Unknown/unit {
		return Unknown
	}
	return n * unit
}
