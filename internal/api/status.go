package api

import (
	"context"
	"errors"

	"github.com/quarry-maps/quarry/tilemap"
)

// The statuses of a request. The command exits with them.
const (
	StatusDone        = 0
	StatusNo          = 1
	StatusBadInput    = 2
	StatusUnknown     = 3
	StatusInterrupted = 130
)

// StatusOf returns the status of a request that failed with err.
func StatusOf(err error) int {
	switch {
	case errors.Is(err, context.Canceled):
		return StatusInterrupted
	case errors.As(err, new(*tilemap.ImpossibleError)):
		return StatusNo
	case errors.As(err, new(*tilemap.LimitError)), errors.Is(err, context.DeadlineExceeded):
		return StatusUnknown
	}
	return StatusBadInput
}
