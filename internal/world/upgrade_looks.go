package world

import (
	"cmp"
	"reflect"

	"example.com/maid/components"
	"example.com/maid/internal/world/plain"
)

// upgradeLooks keeps the meaning of the values that have another since version 1.
func (s *Snapshot) upgradeLooks() error {
	upgradePose := func(p *components.Pose) { p.Scale, p.Rotation = Meant(p.Scale), MeantRotation(p.Rotation) }
	upgradeTurn := func(r *components.RotateTo) { r.To = MeantRotation(r.To) }
	return cmp.Or(
		upgradeEach(s, func(c *components.Color) {
			if c.Mode == components.ModeMultiply {
				c.Mode = components.ModeNormal
			}
		}),
		upgradeEach(s, func(shown *components.Surface) { *shown = Spanning(*shown) }),
		upgradeEach(s, func(l *components.LoopRotate) { l.Axis = Meant(l.Axis) }),
		upgradeEach(s, upgradePose),
		upgradeEach(s, upgradeTurn),
		upgradeParts(s.Resources, reflect.TypeFor[Camera](), func(c *Camera) {
			upgradePose(&c.Pose)
			upgradeTurn(&c.RotateTo)
		}),
	)
}

// upgradeEach edits every component of a type.
func upgradeEach[T any](s *Snapshot, edit func(*T)) (err error) {
	for _, table := range s.Tables {
		err = cmp.Or(err, upgradeParts(table.Columns, reflect.TypeFor[T](), func(all *[]T) {
			for i := range *all {
				edit(&(*all)[i])
			}
		}))
	}
	return err
}

// upgradeParts edits those that are named for a type, and that were read from bytes.
func upgradeParts[T any](parts []Part, named reflect.Type, edit func(*T)) error {
	for i, part := range parts {
		if part.Name != storedName(named) {
			continue
		}
		value, err := part.Value.As(reflect.TypeFor[T]())
		if err != nil {
			return err
		}
		edit(value.Addr().Interface().(*T))
		parts[i].Value = plain.Hold(value)
	}
	return nil
}
