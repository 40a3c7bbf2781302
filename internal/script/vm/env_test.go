package vm

import (
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/maid/components"
	"example.com/maid/internal/script/listing"
	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
	"example.com/maid/internal/script/scene"
)

// testEnv has ticks of 10 ms, and only the opcode that shows text.
type testEnv struct {
	scripts  map[int32]*program.Program
	now      components.Millis
	said     []string
	warnings []string
}

func (env *testEnv) Handler(code opcode.Code) Handler {
	if code != opcode.Text {
		return nil
	}
	return func(m *Machine) error {
		env.said = append(env.said, m.Text(1))
		return nil
	}
}

func (env *testEnv) Script(r Asset) (*program.Program, error) {
	if r.Name != "" {
		r.ID = 1 // by any name
	}
	if p := env.scripts[r.ID]; p != nil {
		return p, nil
	}
	return nil, errors.New("no such script")
}

func (env *testEnv) Packs() []int           { return []int{1} }
func (env *testEnv) Now() components.Millis { return env.now }
func (env *testEnv) FastForward() bool      { return false }
func (env *testEnv) Pressed() bool          { return false }
func (env *testEnv) Restart()               { env.said = append(env.said, "restart") }
func (env *testEnv) Warn(message string)    { env.warnings = append(env.warnings, message) }

// age marks a test's script as a listing.
const age = "==Binary Information - do not edit==;signature = SYS4422 ;local_vars = { 8 2 4 2 2 2 };====;"

// assemble takes semicolons for line ends, and "say" for showing a string.
func assemble(t testing.TB, text string) (p *program.Program) {
	t.Helper()
	data := []byte(strings.NewReplacer(";", "\n", "say ", "show-text 0 ").Replace(text))
	var err error
	if listing.Is(data) {
		p, err = listing.Assemble("test", data, nil)
	} else {
		p, err = scene.Compile("test", data, scene.Options{})
	}
	require.NoError(t, err)
	return p
}

// newEnv holds some scripts, whose resource ids count from 0.
func newEnv(t testing.TB, scripts ...string) *testEnv {
	t.Helper()
	env := &testEnv{scripts: map[int32]*program.Program{}}
	for id, text := range scripts {
		env.scripts[int32(id)] = assemble(t, text)
	}
	env.scripts[1<<24] = env.scripts[1]
	return env
}

// start returns a machine for the first script.
func (env *testEnv) start() *Machine {
	return New(env.scripts[0], env, Config{Seed: 1, MaxSteps: 100_000})
}

// run runs the first of some scripts to its end.
func run(t testing.TB, scripts ...string) (*testEnv, error) {
	t.Helper()
	env := newEnv(t, scripts...)
	for m := env.start(); !m.Ended(); env.now += 10 {
		if err := m.Run(); err != nil {
			return env, err
		}
	}
	return env, nil
}

// says checks, for each script, what it shows.
func says(t *testing.T, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		env, err := run(t, strings.Split(text, "|")...)
		require.NoError(t, err, text)
		require.Equal(t, want, strings.Join(env.said, " "), text)
	}
}
