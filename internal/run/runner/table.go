package runner

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/maid/components"
)

// ObjectHeading names the cells of [Object.Row].
func ObjectHeading(withPixel bool) string {
	const heading = "handle\tslot\tsource\tat\tcolorkey\talpha\ttint\tblend\ttransform\tchannels\tline"
	if withPixel {
		return heading + "\tpixel"
	}
	return heading
}

// Row describes the object in cells that tabs separate.
func (o Object) Row() string {
	source := fmt.Sprintf("%d,%d %dx%d", o.Source.X, o.Source.Y, o.Source.W, o.Source.H)
	if o.Fill {
		source = fmt.Sprintf("fill %dx%d", o.Source.W, o.Source.H)
	} else if o.Source == (components.Rect{}) {
		source = "nothing"
	}
	channels := make([]string, len(o.Channels))
	for i, c := range o.Channels {
		channels[i] = c.Name
	}
	row := fmt.Sprintf("%d\t%d\t%s\t%.6g,%.6g\t%v\t%d\t%v\t%v\t%s\t%s\t%v",
		o.Handle, o.Slot, source, o.Place.X, o.Place.Y,
		o.Colorkey, o.Alpha, o.Tint, o.Blend,
		cmp.Or(o.transform(), "-"), cmp.Or(strings.Join(channels, ","), "-"), o.BoundAt)
	if o.After != nil {
		row += "\t" + o.After.String()
	}
	return row
}

// BriefHeading names the cells of [Object.BriefRow].
const BriefHeading = "handle\tslot\tcolorkey\talpha\ttint\tblend\tline"

// BriefRow is Row for where there is little room.
func (o Object) BriefRow() string {
	o.BoundAt.File = o.BoundAt.File[strings.LastIndexAny(o.BoundAt.File, `/\`)+1:]
	return fmt.Sprintf("%d\t%d\t%v\t%d\t%v\t%v\t%v", o.Handle, o.Slot, o.Colorkey, o.Alpha, o.Tint, o.Blend, o.BoundAt)
}

// transform names the parts of the pose that are not neutral.
func (o Object) transform() string {
	var parts []string
	note := func(differs bool, format string, args ...any) {
		if differs {
			parts = append(parts, fmt.Sprintf(format, args...))
		}
	}
	p, neutral := o.Pose, components.NeutralPose()
	note(p.Anchor != neutral.Anchor, "anchor %g,%g", p.Anchor.X, p.Anchor.Y)
	note(p.Scale != neutral.Scale, "scale %.4g%%,%.4g%%", 100*p.Scale.X, 100*p.Scale.Y)
	note(p.Rotation.Degrees != 0, "rotate %.4g about %.3g,%.3g,%.3g",
		p.Rotation.Degrees, p.Rotation.Axis.X, p.Rotation.Axis.Y, p.Rotation.Axis.Z)
	note(p.Translation != neutral.Translation, "translate %.6g,%.6g", p.Translation.X, p.Translation.Y)
	return strings.Join(parts, " ")
}
