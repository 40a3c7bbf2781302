package vm

import (
	"fmt"
	"slices"

	"example.com/maid/internal/script/opcode"
	"example.com/maid/internal/script/program"
)

// warnings keeps a loop from flooding the user with messages.
type warnings struct {
	perSite   map[Site]int       `stored:"perSite"`
	said      map[string]bool    `stored:"said"` // by site and message
	perOpcode [opcode.Limit]bool `stored:"perOpcode"`
}

const (
	maxWarningsPerSite = 100
	warningSteps       = 200
)

// Warnf reports a fault that does not end the run, with the running
// instruction's place. A warning that was given before is dropped.
func (m *Machine) Warnf(format string, args ...any) {
	if !m.mayWarn() {
		return
	}
	message := fmt.Sprintf(format, args...)
	gist := message
	if file, named := m.namedFile(); named && slices.ContainsFunc(args, mayHoldPath) {
		gist = format + " " + file // since state holds no path as it was typed
	}
	m.Charge(int64(len(gist)))
	w, key := &m.state.warnings, fmt.Sprint(m.Site(), " ", gist)
	if w.said[key] {
		return
	}
	if w.said == nil {
		w.said = map[string]bool{}
	}
	w.said[key] = true
	m.warn(message)
}

func mayHoldPath(arg any) bool {
	switch arg.(type) {
	case error, string:
		return true
	}
	return false
}

// namedFile returns the name or id that the running instruction gives a file, if it takes one.
func (m *Machine) namedFile() (file string, named bool) {
	for i, o := range opcode.Lookup(m.Code()).Operands {
		if o.Role == opcode.RoleResource {
			v := m.Operand(i).value()
			return fmt.Sprint(v.raw, v.number), true
		}
	}
	return "", false
}

// WarnOnce gives a warning only the first time that it is called for the running opcode.
func (m *Machine) WarnOnce(message string) {
	if warned := &m.state.warnings.perOpcode[m.Code()]; !*warned && m.mayWarn() {
		*warned = true
		m.warn(message)
	}
}

func (m *Machine) mayWarn() bool {
	return m.pay(warningSteps) && m.state.warnings.perSite[m.Site()] < maxWarningsPerSite
}

func (m *Machine) warn(message string) {
	w, site := &m.state.warnings, m.Site()
	if w.perSite == nil {
		w.perSite = map[Site]int{}
	}
	w.perSite[site]++
	if w.perSite[site] == maxWarningsPerSite {
		message += " (further warnings from here are dropped)"
	}
	m.env.Warn(fmt.Sprintf("%s: %s", m.PlaceOf(site), program.Printable(message)))
}
