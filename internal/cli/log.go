package cli

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/quarry-maps/quarry/internal/batch"
	"github.com/quarry-maps/quarry/tilemap"
)

// logged gives a command --log and --resume. Each of its items prints some JSON lines.
func (a *app) logged(cmd *cobra.Command, lines int) {
	var path string
	cmd.Flags().StringVar(&path, "log", "", "write the JSON lines to `FILE`, which report can merge with the other shards'")
	cmd.Flags().BoolVar(&a.resume, "resume", false, "go on from where --log stopped")
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if path == "" && a.resume {
			return usage("add --log FILE", "--resume needs a log to go on with")
		} else if path == "" {
			return run(cmd, args)
		}
		for _, arg := range append(slices.Clip(args), a.legendFile) {
			a.remember(arg)
		}
		if err := a.mayWrite(path); err != nil && !a.resume {
			return err
		}
		h := batch.Header{Command: cmd.Name(), Run: signature(cmd, args), Shard: [2]int{a.shard.Index, max(1, a.shard.Count)}, Lines: lines}
		log, err := batch.CreateLog(path, h, a.resume, a.recall)
		if err != nil {
			return &tilemap.InputError{File: path, Cause: err.Error(), Mend: "repeat the first command with --resume, or name another log"}
		}
		a.stdout, a.json, a.shard.Done = log, true, log.Items
		err = run(cmd, args)
		return cmp.Or(err, log.Finish(err == nil))
	}
}

// signature returns a text that is the same for the shards of one run.
func signature(cmd *cobra.Command, args []string) string {
	words := append([]string{cmd.Name()}, args...)
	cmd.Flags().Visit(func(f *pflag.Flag) {
		if !slices.Contains([]string{"shard", "log", "resume", "jobs", "json", "force"}, f.Name) {
			words = append(words, f.Name+"="+f.Value.String())
		}
	})
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Appendf(nil, "%q", words)))
}

// recall raises the status that a logged line stands for.
func (a *app) recall(line []byte) {
	has := func(text string) bool { return bytes.Contains(line, []byte(text)) }
	switch {
	case has(`"capture":null`) || has(`"playable":false`) && has(`"simulated":true`):
		a.raise(statusUnknown)
	case has(`,"error":`):
		a.raise(statusBadInput)
	case has(`"playable":false`):
		a.raise(statusNo)
	}
}

// sharedSeed is theSeed for a batch, whose shards and resumed runs must all have the same.
func (a *app) sharedSeed() (uint64, error) {
	if !a.seed.set && (a.shard.Count > 1 || a.resume) {
		return 0, usage("add --seed N", "shards, and a run that is resumed, must share one seed")
	}
	return a.theSeed(), nil
}
