// Package headroom finds how much memory this process may take.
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
// and what is left of its address space, as Linux's files under root give them.
func Of(root fs.FS) int64 {
	number := func(file, pattern string, unit int64) int64 {
		data, _ := fs.ReadFile(root, file) // what is not there sets no limit
		if found := regexp.MustCompile(pattern).FindSubmatch(data); found != nil {
			if n, err := strconv.ParseInt(string(found[1]), 10, 64); err == nil && n < Unknown/unit {
				return n * unit
			}
		}
		return Unknown
	}
	room := number("proc/meminfo", `MemTotal:\s+(\d+) kB`, 1024)
	if space, used := number("proc/self/limits", `Max address space\s+(\d+)`, 1), number("proc/self/status", `VmSize:\s+(\d+) kB`, 1024); max(space, used) < Unknown {
		room = min(room, max(0, space-used))
	}
	groups, _ := fs.ReadFile(root, "proc/self/cgroup")
	for _, group := range regexp.MustCompile(`(?m)^\d+:(memory|):(/.*)$`).FindAllStringSubmatch(string(groups), -1) {
		file := map[string]string{"": "memory.max", "memory": "memory.limit_in_bytes"}[group[1]]
		for dir, last := path.Clean(group[2]), ""; dir != last; dir, last = path.Dir(dir), dir {
			room = min(room, number(path.Join("sys/fs/cgroup", group[1], dir, file), `^(\d+)`, 1))
		}
	}
	return room
}
