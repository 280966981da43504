package bench

import (
	"context"
	"testing"
	"time"

	"github.com/quarry-maps/quarry/generate"
	"github.com/quarry-maps/quarry/internal/dev/testkit"
	"github.com/quarry-maps/quarry/rulebook"
)

// A watch is a context that notes the longest time for which it is not asked whether it has ended.
type watch struct {
	context.Context //nolint:containedctx // it is one
	last            time.Time
	longest         time.Duration
}

func (w *watch) Err() error {
	now := time.Now()
	w.longest = max(w.longest, now.Sub(w.last))
	w.last = now
	return w.Context.Err()
}

// BenchmarkGames learns each real game and makes one map of its first example's size. It reports the peak
// of the heap, and the longest time for which a cancellation would have gone unheeded.
func BenchmarkGames(b *testing.B) {
	for _, game := range testkit.RealGames {
		b.Run(game.Name, func(b *testing.B) {
			examples, _ := game.Examples(b)
			book := testkit.Must(rulebook.Named(game.Rule))(b)
			ctx := &watch{Context: b.Context()}
			peak := 0.0
			for seed := uint64(1); b.Loop(); seed++ {
				peak = max(peak, peakMemory(func() {
					ctx.last = time.Now()
					model := testkit.Must(generate.Learn(ctx, examples, generate.LearnOptions{}))(b)
					testkit.Must(model.Generate(ctx, book.Order(ctx, model, generate.Request{Seed: seed}, rulebook.OrderOptions{})))(b)
				}))
			}
			b.ReportMetric(peak/(1<<20), "MB")
			b.ReportMetric(ctx.longest.Seconds(), "s-unheeded")
		})
	}
}
