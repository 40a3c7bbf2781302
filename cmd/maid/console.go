package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
	"text/tabwriter"
	"unicode"

	"github.com/schollz/progressbar/v3"

	"example.com/maid/internal/disk/outfile"
	"example.com/maid/internal/run/source"
	"example.com/maid/internal/script/program"
)

// console is a command's way out: results go to stdout, messages, from any
// goroutine, to stderr, and files through the guard.
type console struct {
	guard *outfile.Guard

	stdout, stderr                     io.Writer
	stdoutIsTerminal, stderrIsTerminal bool

	mutex sync.Mutex
	bar   *progressbar.ProgressBar // the one on the terminal, if any
}

func newConsole(stdout, stderr io.Writer) *console {
	return &console{
		guard:  &outfile.Guard{Identify: source.Identify},
		stdout: stdout, stdoutIsTerminal: isTerminal(stdout),
		stderr: stderr, stderrIsTerminal: isTerminal(stderr),
	}
}

// Write writes a result as it is.
func (c *console) Write(result []byte) (int, error) {
	if c.stdoutIsTerminal {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		c.clearBar()
	}
	return c.stdout.Write(result)
}

// printf writes a result, with control codes made harmless.
func (c *console) printf(format string, args ...any) error {
	_, err := io.WriteString(c, printable(fmt.Sprintf(format, args...)))
	return err
}

// printJSON writes a result as one line of JSON.
func (c *console) printJSON(result any) error {
	return json.NewEncoder(c).Encode(result)
}

// printTable writes rows of cells, which tabs separate, in aligned columns.
func (c *console) printTable(rows []string) error {
	var aligned, trimmed strings.Builder
	table := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		_, _ = fmt.Fprintln(table, row) // a Builder cannot fail
	}
	_ = table.Flush()
	for line := range strings.Lines(aligned.String()) {
		trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return c.printf("%s", trimmed.String())
}

// notef writes a message and ends its line.
func (c *console) notef(format string, args ...any) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.clearBar()
	_, _ = fmt.Fprintln(c.stderr, printable(fmt.Sprintf(format, args...)))
}

func (c *console) warn(message string) { c.notef("warning: %s", message) }

// printError starts an error in a script with its place, where editors look
// for it, and any other with the program's name.
func (c *console) printError(err error) {
	if errors.As(err, new(*program.Error)) {
		c.notef("%v", err)
	} else {
		c.notef("maid: %v", err)
	}
}

// printable spells out the control codes in s, but for tabs and line feeds,
// so that a name or a string from a file cannot command the terminal.
func printable(s string) string {
	var out strings.Builder
	for _, r := range s {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// writeAll writes all the files, or none.
func writeAll(ctx context.Context, con *console, files []outfile.Content) error {
	bar := con.progress("files", len(files))
	defer bar.close()
	return con.guard.WriteAll(ctx, files, bar.step)
}
