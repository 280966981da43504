package cli

import (
	"cmp"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/judge"
)

// judgeFlags name the game's own judge.
type judgeFlags struct {
	command string
	timeout time.Duration
	program *judge.Program // while the command runs, if it has a judge
}

// register adds the flags, and wraps the command so that the judge lives just as long as it runs.
func (j *judgeFlags) register(cmd *cobra.Command) {
	f := cmd.Flags()
	f.StringVar(&j.command, "judge", "", "also judge by your own `PROGRAM`, which reads each map as a line of JSON and answers yes or no")
	f.DurationVar(&j.timeout, "judge-timeout", 0, "the `TIME` that the judge may take over one map (default 20s)")
	run := cmd.RunE
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !f.Changed("judge") && f.Changed("judge-timeout") {
			return usage("add --judge, or leave it out", "--judge-timeout has no effect without a judge")
		}
		if !f.Changed("judge") {
			return run(cmd, args)
		}
		if err := j.open(cmd); err != nil {
			return err
		}
		err := run(cmd, args)
		return cmp.Or(err, j.program.Close())
	}
}

func (j *judgeFlags) open(cmd *cobra.Command) (err error) {
	command, err := splitCommand(j.command)
	if err != nil {
		return err
	}
	j.program, err = judge.New(cmd.Context(), judge.Options{Command: command, Timeout: j.timeout, Stderr: cmd.ErrOrStderr()})
	return err
}

// rules returns the judge as a rule, or nothing.
func (j *judgeFlags) rules() api.Rules {
	if j.program == nil {
		return nil
	}
	return api.Rules{{Rule: "judge", Judge: j.program}}
}

// splitCommand splits a command into words at spaces that are not in quotes. A backslash is an
// ordinary character, as in the paths of Windows, and the name of a file needs no quotes.
func splitCommand(command string) ([]string, error) {
	if regularFile(command) {
		return []string{runnable(command)}, nil
	}
	var words []string
	var word strings.Builder
	var quote rune
	inWord := false
	for _, r := range command + " " {
		switch {
		case r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
			inWord = true
		case quote != 0 || !unicode.IsSpace(r):
			word.WriteRune(r)
			inWord = true
		case inWord:
			words = append(words, word.String())
			word.Reset()
			inWord = false
		}
	}
	if quote != 0 {
		return nil, usage("close it", "--judge %q has an open quote", command)
	}
	return words, nil
}

// runnable returns the path of a file so that it is not looked for on the PATH.
func runnable(file string) string {
	if filepath.Base(file) == file {
		return "." + string(filepath.Separator) + file
	}
	return file
}
