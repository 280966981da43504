package batch

import (
	"errors"
	"fmt"
)

// ErrDamaged is for the function that [Merge] calls to return of a line. Merge adds where that line is.
var ErrDamaged = errors.New("this result is damaged")

// Merge shows visit the lines of a run's logs, as the run without shards would print them.
func Merge(paths []string, visit func(line []byte) error) (Header, error) {
	logs := make([]*LogReader, len(paths))
	var first Header
	for i, path := range paths {
		r, err := OpenLog(path)
		if err != nil {
			return first, fmt.Errorf("%s: %w", path, rootCause(err))
		}
		defer r.Close()
		if i == 0 {
			first = r.Header
		}
		switch {
		case r.Run != first.Run || r.Shard[1] != first.Shard[1]:
			return first, fmt.Errorf("%s: it is of another run than %s", path, paths[0])
		case r.Shard[1] != len(paths):
			const text = "%s: the run has %d shards, but the logs given number %d; give one for each shard"
			return first, fmt.Errorf(text, path, r.Shard[1], len(paths))
		case logs[r.Shard[0]] != nil:
			return first, fmt.Errorf("%s: shard %d is given twice", path, r.Shard[0])
		}
		logs[r.Shard[0]] = r
	}
	return first, interleave(logs, visit)
}

// interleave takes an item from each log in turn, until all have ended.
func interleave(logs []*LogReader, visit func(line []byte) error) error {
	for i, ended := 0, 0; ended < len(logs); i = (i + 1) % len(logs) {
		name := logs[i].file.Name()
		lines, err := logs[i].Next()
		switch {
		case err != nil:
			return err
		case lines == nil && !logs[i].Done:
			return fmt.Errorf("%s: the shard has not finished, so run it again with --resume", name)
		case lines == nil:
			ended++
		case ended > 0:
			return fmt.Errorf("%s: it has more items than the shards before it, so their inputs differed", name)
		}
		for n, line := range lines {
			result, _ := cutSums(line)
			err := visit(result)
			if errors.Is(err, ErrDamaged) {
				return fmt.Errorf("%s:%d: %w; run that shard again with --force", name, logs[i].line-len(lines)+n+1, err)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}
