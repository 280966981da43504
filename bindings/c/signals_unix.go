//go:build unix

package main

/*
#include <signal.h>
#include <stddef.h>

static void move_handlers(void) {
	for (int number = 1; number < 32; number++) {
		struct sigaction action;
		if (sigaction(number, NULL, &action) != 0 || action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) {
			continue;
		}
		if (!(action.sa_flags & SA_ONSTACK)) {
			action.sa_flags |= SA_ONSTACK;
			sigaction(number, &action, NULL);
		}
	}
}
*/
import "C"

import (
	"sync/atomic"
	"time"
)

var (
	loaded    = time.Now()
	nextCheck atomic.Int64 // as a time since loaded
)

// moveHandlers makes the program's signal handlers run on the alternate stack, since they would overflow a goroutine's.
// Go does so only as the library loads, and SDL, .NET and Mono all add handlers later. To keep a quick call quick,
// it looks only once in a millisecond.
func moveHandlers() {
	now := time.Since(loaded)
	if int64(now) >= nextCheck.Load() {
		nextCheck.Store(int64(now + time.Millisecond))
		C.move_handlers()
	}
}
