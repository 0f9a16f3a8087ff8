package cli

import (
	"fmt"
	"io"
	"os"
	"sync/atomic"
	"time"

	"golang.org/x/term"

	"erkb/cli/render"
)

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// useColour reports whether what is written to w may hold ANSI colours.
func useColour(w io.Writer) bool { return os.Getenv("NO_COLOR") == "" && isTerminal(w) }

// progress is a status line on standard error. It shows on a terminal only, and only once work is slow.
type progress struct {
	step atomic.Value
	done chan struct{}
}

func startProgress() *progress {
	p := &progress{}
	p.show("looking for sources")
	if isTerminal(os.Stderr) {
		p.done = make(chan struct{})
		go p.draw()
	}
	return p
}

func (p *progress) show(step string) { p.step.Store(step) }

func (p *progress) draw() {
	const width = 78
	start, ticker, shown := time.Now(), time.NewTicker(250*time.Millisecond), false
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			line := fmt.Sprintf("%.1fs %s", time.Since(start).Seconds(), render.Printable(p.step.Load().(string)))
			fmt.Fprintf(os.Stderr, "\r%-*.*s", width, width, line)
			shown = true
		case <-p.done:
			if shown {
				fmt.Fprintf(os.Stderr, "\r%*s\r", width, "")
			}
			close(p.done)
			return
		}
	}
}

func (p *progress) stop() {
	if p.done != nil {
		p.done <- struct{}{}
		<-p.done
	}
}
