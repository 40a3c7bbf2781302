package main

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress counts a command's work, and shows a bar once that has taken a
// moment. Any goroutine may add to it.
type progress struct {
	con   *console
	label string
	total int
	done  int
	due   time.Time // of the next drawing
}

// progress starts a bar for total units of work, or for an unknown number if
// total is 0. The bar shows only if messages go to a terminal.
func (c *console) progress(label string, total int) *progress {
	const quiet = 300 * time.Millisecond
	return &progress{con: c, label: label, total: total, due: time.Now().Add(quiet)}
}

// step counts one unit.
func (p *progress) step() { p.add(1) }

func (p *progress) add(units int) {
	c := p.con
	if !c.stderrIsTerminal {
		return
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	p.done += units
	if now := time.Now(); now.After(p.due) {
		p.due = now.Add(100 * time.Millisecond)
		if c.bar == nil {
			c.bar = p.newBar()
		}
		_ = c.bar.Set(p.done) // a bar that cannot be drawn is no reason to stop
	}
}

func (p *progress) newBar() *progressbar.ProgressBar {
	const unknown = -1
	total := p.total
	if total == 0 {
		total = unknown
	}
	return progressbar.NewOptions(total,
		progressbar.OptionSetWriter(p.con.stderr),
		progressbar.OptionSetDescription(p.label),
		progressbar.OptionSetWidth(30),
		progressbar.OptionShowCount(),
		progressbar.OptionShowTotalBytes(p.total != 0),
		progressbar.OptionSetSpinnerChangeInterval(0),
		progressbar.OptionClearOnFinish(),
	)
}

// close takes the bar off the terminal.
func (p *progress) close() {
	p.con.mutex.Lock()
	defer p.con.mutex.Unlock()
	p.con.clearBar()
	p.con.bar = nil
}

// clearBar makes room for a line. The caller holds the mutex.
func (c *console) clearBar() {
	if c.bar != nil {
		_ = c.bar.Clear()
	}
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
