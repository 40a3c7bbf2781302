package world

import (
	"reflect"

	"example.com/maid/internal/world/plain"
)

// upgradeActions drops the input service's own copy of what [Input] holds. Only the
// directions of the joystick, which are its last four controls, are not there.
func (s *Snapshot) upgradeActions() (err error) {
	var leaning [4]bool
	dropDown := func(controls []plain.Value) (err error) {
		for i := 0; i < len(controls) && err == nil; i++ {
			controls[i], err = plain.Changed(controls[i], func(control map[string]plain.Value) error {
				down, err := control["down"].As(reflect.TypeFor[bool]())
				if direction := i + len(leaning) - len(controls); err == nil && direction >= 0 {
					leaning[direction] = down.Bool()
				}
				delete(control, "down")
				return err
			})
		}
		return err
	}
	upgrade := func(actions map[string]plain.Value) (err error) {
		if actions["controls"], err = plain.Changed(actions["controls"], dropDown); err != nil {
			return err
		}
		actions["leaning"] = plain.Hold(reflect.ValueOf(&leaning).Elem())
		actions["joystick"], err = actions["joystick"].Without("axes")
		return err
	}
	for i, part := range s.Resources {
		if part.Name == ownPrefix+"actions" && err == nil {
			s.Resources[i].Value, err = plain.Changed(part.Value, upgrade)
		}
	}
	return err
}
