package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/urfave/cli/v2"

	"erkb/extractors"
)

// watch polls rather than subscribes, because events do not cross network drives, WSL or container mounts,
// and a large repository has more folders than a user has watches.
func watch(c *cli.Context, build func() (*extractors.Result, error)) error {
	interrupted, stop := signal.NotifyContext(c.Context, os.Interrupt, syscall.SIGTERM)
	defer stop()
	result, err := build()
	if err != nil && !errors.Is(err, errFindings) {
		return err
	}
	fmt.Fprintln(c.App.ErrWriter, "Watching for changes. Press Ctrl+C to stop.")
	stamp := result.Job.Repo.Stamp()
	for reported := ""; waitUntil(interrupted, func() bool { return !stamp.IsCurrent() }); {
		// With no result the old stamp stays, so a broken setting or query is tried again until it is mended.
		if result, err = build(); result != nil {
			stamp = result.Job.Repo.Stamp()
		}
		if err == nil || errors.Is(err, errFindings) {
			reported = ""
		} else if err.Error() != reported {
			reported = err.Error()
			fmt.Fprintln(c.App.ErrWriter, "erkb:", reported)
		}
	}
	return nil
}

// waitUntil spends at most a fiftieth of its time on asking. It is false if it was interrupted.
func waitUntil(interrupted context.Context, happened func() bool) bool {
	const shortest = 100 * time.Millisecond
	for pause := shortest; ; {
		select {
		case <-interrupted.Done():
			return false
		case <-time.After(pause):
		}
		start := time.Now()
		if happened() {
			return true
		}
		pause = min(max(shortest, 50*time.Since(start)), 2*time.Second)
	}
}
