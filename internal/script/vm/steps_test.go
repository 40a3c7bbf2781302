package vm

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// cost returns the steps of a script's first tick.
func cost(t *testing.T, scripts ...string) int64 {
	env := newEnv(t, scripts...)
	m := New(env.scripts[0], env, Config{})
	require.NoError(t, m.Run())
	return DefaultMaxSteps - m.steps
}

func TestStepsFollowTheWork(t *testing.T) {
	const start = "int $a[4000];float $f;pointer $p;mov $a[3999] 1;mov $f 1;take-address $p $a;"
	for line, want := range map[string]int64{
		"add $a $a 1":            1,
		"add $p $p $p":           2,
		"add-float $f $f $f":     3,
		"zero-int-range $a 4000": 1004,
	} {
		assert.Equal(t, want, cost(t, start+line)-cost(t, start), line)
	}
}

func TestEachSpellingOfAScriptCostsByItsSize(t *testing.T) {
	long := "exit;" + strings.Repeat("add $a $a 1;", 1000)
	once := cost(t, `call-script "a"`, long)
	assert.Less(t, cost(t, `call-script "a";call-script "a"`, long), once+100)
	assert.Greater(t, cost(t, `call-script "a";call-script "./a"`, long), once+1000*reloadStepsPerInstruction)
}
