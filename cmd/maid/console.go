package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// console is where a command talks: results go to stdout, and messages, from
// any goroutine, to stderr.
type console struct {
	stdout, stderr io.Writer

	mutex sync.Mutex
}

// printf writes a result, with control codes made harmless.
func (c *console) printf(format string, args ...any) error {
	_, err := io.WriteString(c.stdout, printable(fmt.Sprintf(format, args...)))
	return err
}

// printJSON writes a result as one line of JSON.
func (c *console) printJSON(result any) error {
	return json.NewEncoder(c.stdout).Encode(result)
}

// notef writes a message and ends its line.
func (c *console) notef(format string, args ...any) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	_, _ = fmt.Fprintln(c.stderr, printable(fmt.Sprintf(format, args...)))
}

func (c *console) warn(message string) { c.notef("warning: %s", message) }

func (c *console) printError(err error) { c.notef("maid: %v", err) }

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
