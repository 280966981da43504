package cli

import (
	"bufio"
	"cmp"
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/quarry-maps/quarry/internal/api"
	"github.com/quarry-maps/quarry/internal/batch"
	"github.com/quarry-maps/quarry/internal/gen/markov"
	"github.com/quarry-maps/quarry/internal/study/report"
	"github.com/quarry-maps/quarry/mapfile"
	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

type reportFlags struct {
	rules    ruleFlags
	examples []string
	out      string
}

// beside returns the name of a file that goes with the page.
func (f *reportFlags) beside(ext string) string {
	return strings.TrimSuffix(f.out, filepath.Ext(f.out)) + ext
}

func (a *app) reportCommand() *cobra.Command {
	var f reportFlags
	cmd := &cobra.Command{
		Use:   "report MAP...|LOG... [--examples EXAMPLE] --out FILE.html",
		Short: "Measure a batch of maps, or merge the logs of shards",
		Long: `Measure maps from any generator beside their examples. Write one HTML page that needs
no other file, and beside it the summary as JSON and each map's figures as CSV.

Given the logs of a run's shards, merge them into FILE.jsonl, and sum that up.`,
		Example: "  quarry report levels --examples examples/meadow " +
			"--legend examples/meadow/legend.json --rule platformer --out report.html",
		Args: needs("maps or logs"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if ext := strings.ToLower(filepath.Ext(f.out)); ext != ".html" && ext != ".htm" {
				return usage("add --out FILE.html", "report needs a page to write")
			}
			for _, file := range slices.Concat(args, f.examples, []string{a.legendFile}) {
				a.remember(file)
			}
			if err := a.mayReport(&f); err != nil {
				return err
			}
			return a.report(cmd.Context(), args, &f)
		},
	}
	cmd.Flags().StringArrayVar(&f.examples, "examples", nil, "the `EXAMPLE` maps to compare with; may be repeated")
	cmd.Flags().StringVarP(&f.out, "out", "o", "", "the `FILE`.html to write")
	f.rules.register(cmd, "the `RULE` for the playable rate (default: platformer for side views, else walk)")
	a.commonFlags(cmd)
	hideFlags(cmd, "seed", "shard")
	return cmd
}

// report writes all of a report's files together, and then prints its summary.
func (a *app) report(ctx context.Context, args []string, f *reportFlags) error {
	measure := a.reportMaps
	if regularFile(args[0]) && batch.IsLog(args[0]) {
		measure = a.reportLogs
	}
	var page *report.Page
	var summary any
	err := a.together(func() (err error) {
		page, summary, err = measure(ctx, args, f)
		if err != nil {
			return err
		}
		html, err := page.HTML()
		if err != nil {
			return err
		}
		data, _ := json.MarshalIndent(summary, "", " ") // its numbers are finite
		return cmp.Or(a.write(f.beside(".json"), append(data, '\n')), a.write(f.out, html))
	})
	if err != nil {
		return err
	}
	rows := []string{f.out + ": " + page.Title}
	for _, figure := range page.Figures {
		rows = append(rows, "  "+figure.Name+"\t"+figure.Value)
	}
	return a.result(summary, tabulate(rows))
}

func (a *app) mayReport(f *reportFlags) error {
	return cmp.Or(a.mayWrite(f.out), a.mayWrite(f.beside(".csv")), a.mayWrite(f.beside(".json")))
}

// reportLogs writes the merged lines of some logs and their table, and returns the page and the summary.
func (a *app) reportLogs(ctx context.Context, paths []string, f *reportFlags) (*report.Page, any, error) {
	if f.examples != nil || f.rules.names != nil {
		return nil, nil, usage("leave them out, or name the maps", "--examples and --rule have no effect on logs")
	}
	var results report.Results
	var header batch.Header
	a.startProgress("merging", 0)
	err := a.stream(f.beside(".jsonl"), func(w io.Writer) (err error) {
		out := bufio.NewWriter(w)
		header, err = batch.Merge(paths, func(line []byte) error {
			_, _ = out.Write(line) // Flush reports a failure
			a.bar.add(1)
			if err := results.Add(line); err != nil {
				return fmt.Errorf("%w: %w", batch.ErrDamaged, err)
			}
			return ctx.Err()
		})
		return cmp.Or(err, out.Flush())
	})
	if err != nil {
		return nil, nil, err
	}
	page, rows, err := results.Page(header.Command)
	if err != nil {
		return nil, nil, err
	}
	return page, results, a.stream(f.beside(".csv"), func(w io.Writer) error { return csv.NewWriter(w).WriteAll(rows) })
}

// A survey is a report on maps, in the making.
type survey struct {
	*report.Batch
	book  *rulebook.Book
	read  mapfile.Options
	files []string

	shown      []checked // the first maps, which the page has a picture of
	shownCells int
}

// The picture has the first map, and more up to these numbers of maps and cells.
const (
	maxShownMaps  = 12
	maxShownCells = 1 << 22
)

func (s *survey) show(c checked) {
	s.shownCells += len(c.m.Tiles())
	if s.shown == nil || len(s.shown) < maxShownMaps && s.shownCells <= maxShownCells {
		s.shown = append(s.shown, c)
	}
}

// byMapNumber orders files by their own names, the shorter first. So the maps of shards in several
// folders come in the order of their numbers.
func byMapNumber(a, b string) int {
	a, b = filepath.Base(a), filepath.Base(b)
	return cmp.Or(len(a)-len(b), cmp.Compare(a, b))
}

func (a *app) beginSurvey(ctx context.Context, args []string, f *reportFlags) (s survey, err error) {
	var examples []*tilemap.Map
	s.book, err = f.rules.book(api.Checking)
	if err == nil && f.examples != nil {
		examples, err = a.readExamples(f.examples)
	}
	if err == nil {
		s.read, err = a.mapOptions()
	}
	if err == nil {
		s.files, err = a.listMaps(args)
	}
	if err != nil {
		return s, err
	}
	a.protect(s.files, f.out, f.beside(".csv"), f.beside(".json"))
	if err := a.mayReport(f); err != nil {
		return s, err
	}
	slices.SortStableFunc(s.files, byMapNumber)
	like := examples
	for i := 0; i < len(s.files) && len(like) == 0; i++ {
		if m, err := s.read.ReadContext(ctx, s.files[i]); err == nil {
			like = []*tilemap.Map{m}
		}
	}
	side := s.book.Has("platformer") || len(like) > 0 && markov.SeenFromSide(like)
	if len(s.book.Names()) == 0 && len(like) > 0 {
		book, err := rulebook.Default(ctx, like...)
		switch {
		case ctx.Err() != nil:
			return s, ctx.Err()
		case err != nil:
			a.say("there is no playable rate, since %v", err)
		default:
			s.book = book
			a.say("judging by --rule %s", book.Names()[0])
		}
	}
	s.Batch = report.NewBatch(examples, side, s.book.Names())
	return s, nil
}

// reportMaps writes the table of some maps' figures, and returns the page and the summary.
func (a *app) reportMaps(ctx context.Context, args []string, f *reportFlags) (*report.Page, any, error) {
	s, err := a.beginSurvey(ctx, args, f)
	if err != nil {
		return nil, nil, err
	}
	a.startProgress("measuring", len(s.files))
	err = a.stream(f.beside(".csv"), func(w io.Writer) error { return a.measureMaps(ctx, &s, csv.NewWriter(w)) })
	if err != nil {
		return nil, nil, err
	}
	sheet, err := sheetOf(s.shown, s.book, 0)
	if err != nil {
		a.say("warning: the page has no picture of the maps: %v", err)
		sheet = nil
	}
	page, err := s.Page(sheet)
	return page, s.Summary(), err
}

func (a *app) measureMaps(ctx context.Context, s *survey, table *csv.Writer) error {
	_ = table.Write(report.Columns) // Error reports a failure
	judge := func(ctx context.Context, file string) checked { return checkOne(ctx, s.read, s.book, file, "") }
	err := batch.Run(ctx, a.jobs, slices.Values(s.files), judge, func(c checked) error {
		a.bar.add(1)
		if c.err != nil {
			s.LeftOut++
			return a.failItem(c.file, c.err)
		}
		a.warnOfTiles(c.file, c.m)
		s.show(c)
		return table.Write(s.Add(c.file, c.m, c.Judgement))
	})
	if err == nil && s.shown == nil {
		return usage("mend them", "none of the maps could be measured")
	}
	table.Flush()
	return cmp.Or(err, table.Error())
}
