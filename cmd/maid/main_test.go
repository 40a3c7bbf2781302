package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// asProgram, set in the environment, makes the test binary act as maid.
const asProgram = "MAID_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	os.Exit(m.Run())
}

// process prepares a command line to run in a process of its own.
func process(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	require.NoError(t, err)
	cmd := exec.CommandContext(t.Context(), self, args...)
	cmd.Env = append(os.Environ(), asProgram+"=1")
	return cmd
}

// outcome is what a user sees of one command line.
type outcome struct {
	status         int
	stdout, stderr string
}

// maid runs a command line in this process.
func maid(t *testing.T, args ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	status := execute(t.Context(), args, &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

// succeed runs a command line that must work, and returns its standard output.
func succeed(t *testing.T, args ...string) string {
	t.Helper()
	got := maid(t, args...)
	require.Equal(t, statusOK, got.status, got.stderr)
	return got.stdout
}

// findFaults runs a sweep in which some run must fail, and returns its report.
func findFaults(t *testing.T, args ...string) string {
	t.Helper()
	got := maid(t, append([]string{"sweep"}, args...)...)
	require.Equal(t, statusFailed, got.status, got.stdout)
	require.Regexp(t, `maid: \d+ runs? failed\n$`, got.stderr)
	return got.stdout
}

// refuse runs a command line that must end with a status, and returns its messages.
func refuse(t *testing.T, status int, args ...string) string {
	t.Helper()
	got := maid(t, args...)
	require.Equal(t, status, got.status, "%q: %s", args, got.stderr)
	return got.stderr
}

// writeFile makes a file and its folders, and returns its path.
func writeFile(t *testing.T, path, content string) string {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(t, os.WriteFile(path, []byte(content), 0o666))
	return path
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func TestHelpHasExamples(t *testing.T) {
	for _, ask := range []string{"--help", "-h", "help"} {
		assert.Contains(t, succeed(t, ask), "maid run --shot demo.png")
	}
}

func TestOnlyAPathThatIsNoCommandIsPlayed(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"version", "help", "-h", "empty"} {
		require.NoError(t, os.Mkdir(name, 0o777))
	}
	assert.Contains(t, succeed(t, "version"), "maid")
	assert.Contains(t, succeed(t, "help"), "Examples")
	assert.Contains(t, succeed(t, "-h"), "Examples")
	assert.Contains(t, refuse(t, statusUsage, "plya"), `did you mean "play"`)
	assert.Contains(t, refuse(t, statusUsage, "empty", "--watch"), "unexpected argument empty")
	for _, path := range []string{"empty", "./version", writeFile(t, "bad.maid", "nonsense 1")} {
		assert.Equal(t, refuse(t, statusFailed, "play", path), refuse(t, statusFailed, path))
	}
}

func TestOnlyAPlayersErrorMayWaitInABox(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "a.maid", "")
	writeFile(t, "run", "")
	for line, want := range map[string]bool{
		"a.maid": true, "a.maid a.maid": true, "play gone": true, "run a.maid": false, "plya": false, "": false,
	} {
		assert.Equal(t, want, isPlayers(strings.Fields(line)), line)
	}
}

func TestControlCodesNeverReachTheTerminal(t *testing.T) {
	assert.Equal(t, "a\\x1b[2J\\r\\u009b\t絵\n", printable("a\x1b[2J\r\u009b\t絵\n"))
	got := maid(t, "\x1b[2J")
	assert.Equal(t, statusUsage, got.status)
	assert.NotContains(t, got.stderr, "\x1b")
}

func writeScene(t *testing.T, script string) string {
	t.Helper()
	return writeFile(t, filepath.Join(t.TempDir(), "scene.maid"), script)
}

// lastHash runs a source headless and returns the hash of its last frame.
func lastHash(t *testing.T, args ...string) string {
	t.Helper()
	words := strings.Fields(succeed(t, append([]string{"run", "--hash"}, args...)...))
	return words[len(words)-1]
}
