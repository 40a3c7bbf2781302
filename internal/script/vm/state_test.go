package vm

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"example.com/maid/internal/script/program"
	"example.com/maid/internal/world/plain"
)

// busy uses every part of the state, with a tick's end inside each.
var busy = []string{
	`global int $g 3;global string $name 1;int $cells[4];float $f;string $s;pointer $p;
	set-agerc-export 1 "_SetNameLenMax@20";register-timed-catchup-callback 20 beat late;
	preload-script-slot 2 7;add-value-switch-case 2 two;append-diagnostic-value "kept";
	round:;lookup-array $p $cells 2;random $p 100;add-float $f $f 0.5;concat $s $s "é";
	enqueue-int 0 $i;enqueue-int 0 $p;push-int-stack 0 $i;bit-set $i 40;disable-light 0;
	call-script 1;call-preloaded-script-slot 7;dispatch-timed-catchup-callback;
	try-dequeue-int 0 $ok $v;say $v;say $p;say $f;say $s;say $name;
	value-switch-jump $i next;two:;say "two";next:;add $i $i 1;lt $more $i 4;jcc $more round -1;
	begin-timed-callback-sequence;append-relative-timed-callbacks 20 4 beat late;
	run-timed-callback-sequence -1;try-pop-int-stack 0 $ok $v;say $v;show-and-clear-diagnostic;
	call-agerc-export 1 $v $cells 1 0 0;get-initial-root-run $first;jcc $first -1 end;exit-script;
	end:;random $v 0;beat:;say "beat";sleep 0;ret;late:;say "late";ret`,

	age + `concat (global-string 1) (global-string 1) "髙";take-address (global-ptr 0) (local-int 5);
	call label_1;say (global-ptr 0);exit;label_1;mov (local-int 5) 9;sleep 19;ret`,

	"add $calls $calls 1;sleep 0;say $calls;call-script 1",
}

// trace is what a run showed, and the steps and memory that it had left after each tick.
type trace struct {
	said, warnings []string
	left           [][2]int64
	err            string
}

// runCut runs busy. Before each tick, cut may replace the machine.
func runCut(t *testing.T, cut func(*Machine, *testEnv) *Machine) (seen trace) {
	env := newEnv(t, busy...)
	m := env.start()
	for ; !m.Ended(); env.now += 10 {
		m = cut(m, env)
		m.steps = 0
		_ = m.Run()
		require.NoError(t, m.state.Check())
		seen.left = append(seen.left, [2]int64{m.steps, m.memory})
	}
	m = cut(m, env)
	assert.Equal(t, HaltError, HaltOf(m.Run()))
	seen.said, seen.warnings, seen.err = env.said, env.warnings, m.Run().Error()
	return seen
}

func restore(t *testing.T, m *Machine, s State) *Machine {
	require.NoError(t, m.Verify(&s))
	*m.state = plain.Clone(&s)
	m.DropCaches()
	return m
}

// throughBytes returns a state as a snapshot's file gives it back.
func throughBytes(t *testing.T, s *State) State {
	data, err := plain.Marshal(plain.Hold(reflect.ValueOf(s).Elem()))
	require.NoError(t, err)
	var stored plain.Value
	require.NoError(t, plain.Unmarshal(data, &stored))
	read, err := stored.As(reflect.TypeFor[State]())
	require.NoError(t, err)
	return read.Interface().(State)
}

func TestARunGoesOnFromItsStateAlone(t *testing.T) {
	require.NoError(t, plain.Check(reflect.TypeFor[State]()))
	want := runCut(t, func(m *Machine, _ *testEnv) *Machine { return m })
	require.Subset(t, want.said, []string{"two", "beat", "late", "restart", "髙髙", "９"})
	require.Contains(t, want.err, "is 0")

	for name, cut := range map[string]func(*Machine, *testEnv) *Machine{
		"caches dropped": func(m *Machine, _ *testEnv) *Machine {
			m.DropCaches()
			return m
		},
		"a fresh machine": func(m *Machine, env *testEnv) *Machine {
			env.scripts = newEnv(t, busy...).scripts
			return restore(t, env.start(), throughBytes(t, m.state))
		},
		"a tick undone": func(m *Machine, env *testEnv) *Machine {
			saved, before := plain.Clone(m.state), *env
			_ = m.Run()
			*env = before
			return restore(t, m, saved)
		},
	} {
		assert.Equal(t, want, runCut(t, cut), name)
	}
}

// midRun returns the state of busy while it waits in a subroutine of a called script.
func midRun(t testing.TB) State {
	m := newEnv(t, busy...).start()
	require.NoError(t, m.Run())
	require.Len(t, m.state.stack, 2)
	return *m.state
}

func TestAStateOfOtherScriptsIsRefused(t *testing.T) {
	saved := midRun(t)
	for want, change := range map[string]func(*testEnv) *Machine{
		"the script test has changed": func(env *testEnv) *Machine {
			env.scripts[1] = assemble(t, strings.Replace(busy[1], "髙", "高", 1))
			return env.start()
		},
		"another script: test, not other": func(env *testEnv) *Machine {
			env.scripts[0] = assemble(t, "exit")
			env.scripts[0].Name = "other"
			return env.start()
		},
		"had loaded test: no such script": func(env *testEnv) *Machine {
			delete(env.scripts, 2)
			return env.start()
		},
		"--boot": func(env *testEnv) *Machine {
			return New(env.scripts[0], env, Config{Boot: []*program.Program{env.scripts[1]}})
		},
	} {
		m := change(newEnv(t, busy...))
		assert.ErrorContains(t, m.Verify(&saved), want)
		assert.False(t, m.Ended())

		*m.state = plain.Clone(&saved)
		m.DropCaches()
		assert.ErrorContains(t, m.Run(), want)
	}
}

func TestNamesAndCommentsDoNotMakeAnotherScript(t *testing.T) {
	named := func(folder, comment string) *Machine {
		env := newEnv(t, comment+`;call-script "called";call-script "called"`, "sleep 0")
		env.scripts[0].Name = folder + "/main"
		return env.start()
	}
	before := named("here", "")
	require.NoError(t, before.Run())
	after := restore(t, named("there", "// a remark"), *before.state)
	require.NoError(t, after.Run())
	assert.Equal(t, map[Asset]scriptID{{Name: "called", From: "there/main"}: 2}, after.scripts.ids)
}

func TestADamagedStateIsRefused(t *testing.T) {
	for name, damage := range map[string]func(*State){
		"zero":             func(s *State) { *s = State{} },
		"started":          func(s *State) { s.started = 2 },
		"origin":           func(s *State) { s.scripts[1].origin.from = 2 },
		"length":           func(s *State) { s.scripts[0].length++ },
		"running":          func(s *State) { s.running.index = 1000 },
		"nothing to run":   func(s *State) { s.stack = nil },
		"script":           func(s *State) { s.stack[1].script = 9 },
		"scope":            func(s *State) { s.stack[1].scope = 200 },
		"shared scope":     func(s *State) { s.stack[0].scope, s.stack[1].scope = firstPreloaded, firstPreloaded },
		"next":             func(s *State) { s.stack[0].next.index = -1 },
		"return":           func(s *State) { s.returns[0].index = 1000 },
		"first return":     func(s *State) { s.stack[0].firstReturn = 1 },
		"callbacks":        func(s *State) { s.stack[0].registered.Stepped = make([]Callback, 1) },
		"preloaded":        func(s *State) { s.preloaded[7].scope = globalScope },
		"pointer's scope":  func(s *State) { s.scopes[globalScope].pointers[0][0].scope = scopes },
		"pointer's index":  func(s *State) { s.scopes[globalScope].pointers[0][0].index = -1 },
		"unbound pointer":  func(s *State) { s.scopes[globalScope].pointers[0][0] = address{scope: scopes} },
		"missing integers": func(s *State) { s.scopes[firstCalled].ints = nil },
		"queue":            func(s *State) { s.queues[0].head = 3 },
		"schedule":         func(s *State) { s.schedule.cursor = -1 },
	} {
		s := midRun(t)
		damage(&s)
		err := s.Check()
		if err == nil {
			err = newEnv(t, busy...).start().Verify(&s)
		}
		assert.Error(t, err, name)
	}
}

// A change of the digest would make every stored snapshot that of another script.
func TestTheDigestStaysAsItIs(t *testing.T) {
	p := assemble(t, age+`copy-local-array (local-int 0) [7 -1];say "あA"`)
	assert.Equal(t, "8fc9d5046fc3aad8", fmt.Sprintf("%x", p.Digest()))
}
