// Package cli is the command line. It reads flags and files, calls the library
// and prints; it holds no logic that a user of the library would miss.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/batch"
	"github.com/quarry-maps/quarry/tilemap"
)

// An app is one run of the program.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	status         int             // the worst of a batch's items
	ctx            context.Context //nolint:containedctx // an app lasts for one run
	inputState
	protection
	bar     *progress
	log     runLog
	pending *batch.Files // the files that are to appear together

	// The flags that several commands share.
	legendFile, gridName string
	solidLayers          []string
	resume               bool
	json, force          bool
	jobs                 int
	seed                 seedFlag
	shard                shardFlag
}

// stopWithin is how long an interrupted command has to end by itself.
const stopWithin = 120 * time.Millisecond

// Main runs the program on the process's arguments and returns its exit status. The process must
// then exit, since an interrupted command may still be running.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	keepWithinRoom()
	done := make(chan int, 1)
	go func() { done <- Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr) }()
	select {
	case status := <-done:
		return status
	case <-ctx.Done():
		stop() // a second Ctrl-C ends the process at once
	}
	select {
	case status := <-done:
		return status
	case <-time.After(stopWithin): // it is in a call that cannot be cancelled, such as a read
		batch.Abandon()
		fmt.Fprintln(os.Stderr, "quarry: interrupted")
		return api.StatusInterrupted
	}
}

// Run runs one command and returns its exit status.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	a := &app{ctx: ctx, stdin: stdin, stdout: stdout, stderr: stderr}
	root := a.rootCommand()
	root.SetArgs(args)
	err := refuseDashedFiles(root, args)
	if err == nil {
		err = root.ExecuteContext(ctx)
	}
	a.bar.stop()
	if err != nil {
		a.raise(api.StatusOf(err))
		if errors.Is(err, context.Canceled) {
			err = errors.New("interrupted")
		}
		a.say("%v", err)
	}
	return a.status
}

func (a *app) rootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "quarry",
		Short: "Learn tile maps from examples, generate new ones, and prove that they can be played",
		Long: `Quarry learns tile maps from examples, generates new ones, and proves that they
can be played. Start with "quarry demo". It also writes the folder examples, which
the examples in each --help use.

Exit status: 0 done; 1 a proven no; 2 bad input or usage; 3 a limit or budget ran
out, so the answer is unknown.`,
		Example: `  quarry demo
  quarry workshop
  quarry generate examples/tiled --solid-layer Walls --rule walk --count 20 --out more`,
		Version:      versionOf(),
		SilenceUsage: true, SilenceErrors: true,
	}
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(flagError)
	root.AddCommand(
		a.demoCommand(), a.learnCommand(), a.generateCommand(), a.checkCommand(), a.renderCommand(), a.reportCommand(),
		a.legendCommand(), a.solveCommand(), a.chaseCommand(), a.explainCommand(), a.compareCommand(), a.netCommand(),
		a.worldCommand(), a.growCommand(), a.rerollCommand(), a.workshopCommand(), a.serveCommand(),
	)
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	complete(root)
	return root
}

func flagError(cmd *cobra.Command, err error) error {
	text := err.Error()
	if number, isNumber := errors.AsType[*strconv.NumError](err); isNumber {
		text = strings.Replace(text, number.Error(), "it must be a number, and not too large", 1)
	}
	return usage(seeHelp(cmd), "%s", text)
}

func seeHelp(cmd *cobra.Command) string { return fmt.Sprintf("see %s --help", cmd.CommandPath()) }

// group returns a command that only holds others.
func group(name, short string) *cobra.Command {
	return &cobra.Command{Use: name, Short: short, Args: cobra.ArbitraryArgs, RunE: func(cmd *cobra.Command, _ []string) error {
		var names []string
		for _, sub := range cmd.Commands() {
			names = append(names, sub.Name())
		}
		return usage(seeHelp(cmd), "%s must be followed by one of: %s", name, strings.Join(names, ", "))
	}}
}

// raise records an outcome. Bad input outranks an unknown, and that a no.
func (a *app) raise(status int) {
	order := []int{api.StatusDone, api.StatusNo, api.StatusUnknown, api.StatusBadInput, api.StatusInterrupted}
	if slices.Index(order, status) > slices.Index(order, a.status) {
		a.status = status
	}
}

func usage(mend, cause string, args ...any) error {
	return &tilemap.InputError{Cause: fmt.Sprintf(cause, args...), Mend: mend}
}

// needs returns a check that a command is given at least one argument.
func needs(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return usage(seeHelp(cmd), "%s needs %s", cmd.Name(), what)
		}
		return nil
	}
}

// one returns a check that a command is given just one argument.
func one(what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) > 1 {
			return usage(seeHelp(cmd), "%s takes %s, and was given %d arguments", cmd.Name(), what, len(args))
		}
		return needs(what)(cmd, args)
	}
}
