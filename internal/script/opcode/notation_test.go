package opcode

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheNotationGivesFieldsAndOperands(t *testing.T) {
	fields, operands, err := parseOperands(">found Timing old:Range(a b) $key:Raw count")
	require.NoError(t, err)
	assert.Equal(t, []Field{
		{"found", types["Any"], 0},
		{"timing", types["Timing"], 1},
		{"old", types["Range"], 3},
		{"key", types["Raw"], 5},
		{"count", types["Int"], 6},
	}, fields)
	assert.Equal(t, []Operand{
		{"found", RoleOutput}, {"delay", RoleValue}, {"duration", RoleValue},
		{"a", RoleValue}, {"b", RoleValue}, {"key", RoleText}, {"count", RoleValue},
	}, operands)
}

func TestAMistakeInTheNotationIsRefused(t *testing.T) {
	for _, notation := range []string{"Timeing", "at:Pint", "at:Point(x)", "count(a b)", "a, b"} {
		_, _, err := parseOperands(notation)
		assert.Error(t, err, notation)
	}
}
