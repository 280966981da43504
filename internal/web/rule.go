package web

import (
	"context"

	"github.com/quarry-maps/quarry/rulebook"
	"github.com/quarry-maps/quarry/tilemap"
)

// defaultRule names the rule that the page begins with, or nothing if no rule can judge the maps.
func defaultRule(ctx context.Context, maps []*tilemap.Map) string {
	book, err := rulebook.Default(ctx, maps...)
	if err != nil {
		return ""
	}
	return book.Names()[0]
}
