// Maid runs scene scripts and the scripts of AGE games, headless or in a
// window. "maid --help" lists its commands, and docs/cli.md describes them.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"example.com/maid/internal/disk/outfile"
	"example.com/maid/internal/host/alert"
	"example.com/maid/internal/tool/ship"
)

// commands has a field for each command, in the order of the help. A command
// is a struct in a file of its own: its flags as tagged fields, with the
// groups of flags.go embedded, and two methods.
//
//	Help() string                        // details and examples
//	Run(context.Context, *console) error // stops soon after the context does
type commands struct {
	Run      runCmd      `cmd:"" help:"Run a scene or a game headless, as fast as it goes."`
	Play     playCmd     `cmd:"" help:"Run a scene or a game in a window, with input and sound."`
	Web      webCmd      `cmd:"" help:"Build a web page that runs a scene or a Go program."`
	Ship     shipCmd     `cmd:"" help:"Build an archive for readers, with a program or a web page."`
	Inspect  inspectCmd  `cmd:"" help:"List the visible objects of a frame, with their blend plans."`
	Bench    benchCmd    `cmd:"" help:"Time whole frames, and each system."`
	Selftest selftestCmd `cmd:"" help:"Draw built-in scenes with every kernel, and check them."`
	Sweep    sweepCmd    `cmd:"" help:"Run every script in a folder, or every scene of a game."`
	Asm      asmCmd      `cmd:"" help:"Assemble a listing or a scene script to bytecode."`
	Disasm   disasmCmd   `cmd:"" help:"Write a compiled script as a listing."`
	Ls       lsCmd       `cmd:"" help:"List a game's files."`
	Extract  extractCmd  `cmd:"" help:"Take files out of a game."`
	Pack     packCmd     `cmd:"" help:"Build a game folder from a folder of files."`
	Convert  convertCmd  `cmd:"" help:"Convert a picture to AGF, BMP or PNG."`
	Text     textCmd     `cmd:"" help:"Export, import and check a translation."`
	Ops      opsCmd      `cmd:"" help:"Show the opcode reference."`
	Version  versionCmd  `cmd:"" help:"Print the version, the Go version and the kernel in use."`
}

const description = `Runs scene scripts and the scripts of AGE games, and draws exact frames with no GPU.

Examples:

	maid run --shot demo.png              draw the built-in demo
	maid game                             play a game folder or a script
	maid play scene.maid --watch          work on a scene in a window
	maid run scene.maid --record out.gif  record it
	maid sweep ~/games/himegari           try every scene of a game`

// The exit statuses.
const (
	statusOK     = 0
	statusFailed = 1
	statusUsage  = 2
)

// usageError is a mistake in the command line, as opposed to one in a file.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func main() {
	// A closed pipe then fails the write, and unfinished files are cleaned up.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, func() {
		// A command may be deep in a long tick, or stuck on a pipe.
		time.Sleep(time.Second)
		fmt.Fprintln(os.Stderr, "maid: interrupted")
		outfile.Exit(statusFailed)
	})
	if ship.IsShipped() {
		os.Exit(ship.Play(ctx))
	}
	os.Exit(execute(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

// execute runs one command line and returns its exit status.
func execute(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	con := newConsole(stdout, stderr)
	inBox := alert.IsNeeded() && isPlayers(args)
	err := dispatch(ctx, args, con)
	status := conclude(ctx, con, err)
	if inBox && err != nil && ctx.Err() == nil {
		alert.Show("maid", printable(err.Error()))
	}
	return status
}

// conclude prints a command's error, if any, and returns the exit status.
func conclude(ctx context.Context, con *console, err error) int {
	switch {
	case err == nil:
		return statusOK
	case ctx.Err() != nil:
		con.printError(errors.New("interrupted"))
		return statusFailed
	case isClosedPipe(err):
		return statusFailed // quietly, since the reader has seen all that it wants
	case errors.As(err, new(*outfile.Refusal)):
		con.printError(err)
		return statusUsage
	case errors.As(err, new(usageError)):
		con.printError(err)
		con.notef(`Run "maid --help" or "maid COMMAND --help" for usage.`)
		return statusUsage
	default:
		con.printError(err)
		return statusFailed
	}
}

// isClosedPipe reports whether a write failed since its reader has left, as in
// "maid run --hash | head".
func isClosedPipe(err error) bool {
	const windowsBrokenPipe, windowsNoData = syscall.Errno(109), syscall.Errno(232)
	if runtime.GOOS == "windows" {
		return errors.Is(err, windowsBrokenPipe) || errors.Is(err, windowsNoData)
	}
	return errors.Is(err, syscall.EPIPE)
}

func dispatch(ctx context.Context, args []string, con *console) error {
	helped := false
	parser := kong.Must(new(commands),
		kong.Name("maid"),
		kong.Description(description),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, WrapUpperBound: 110}),
		kong.Writers(con.stdout, con.stderr),
		kong.Exit(func(int) { helped = true }),
		kong.WithHyphenPrefixedParameters(true),
		kong.BindFor(ctx),
		kong.Bind(con),
	)
	line, err := parser.Parse(expandAliases(args))
	if helped {
		return nil
	}
	if err != nil {
		return usageError{err}
	}
	// Values may start with a hyphen, so a forgotten one would swallow the next flag.
	for _, flag := range line.Flags() {
		value, _ := line.FlagValue(flag).(string)
		if strings.HasPrefix(value, "--") && slices.Contains(args, value) {
			return usagef("--%s needs a value before %s", flag.Name, value)
		}
	}
	con.guard.Named(namedFiles(line)...)
	return line.Run()
}

// expandAliases accepts the other usual ways to ask for help and the version, and a
// game or a script alone, which is what dropping one on the program gives.
func expandAliases(args []string) []string {
	switch {
	case len(args) > 0 && args[0] == "help":
		return append(slices.Clone(args[1:]), "--help")
	case len(args) == 1 && args[0] == "--version":
		return []string{"version"}
	case len(args) == 1 && isDropped(args[0]):
		return []string{"play", args[0]}
	}
	return args
}

// isDropped reports whether an argument is a file or a folder, and cannot be a command or a flag.
func isDropped(arg string) bool {
	if _, err := os.Stat(arg); err != nil || arg == "help" || strings.HasPrefix(arg, "-") {
		return false
	}
	isNamed := func(command *kong.Node) bool { return command.Name == arg }
	return !slices.ContainsFunc(kong.Must(new(commands)).Model.Children, isNamed)
}

// isPlayers reports whether a command line may come from a player's drop or shortcut. Other commands
// may run unattended, where nobody would close a message box.
func isPlayers(args []string) bool {
	return len(args) > 0 && (args[0] == "play" || isDropped(args[0]))
}
