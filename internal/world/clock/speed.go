package clock

import "example.com/maid/components"

const (
	// unit is the normal speed. Speeds are whole numbers, so that time adds up exactly.
	unit = 1 << 16
	// MaxSpeed is how many times as fast as normal Now can go.
	MaxSpeed = 1000
)

// Pace is how Now differs from the real time. The zero value is not at all.
type Pace struct {
	Haste     int64 `stored:"haste"`     // the running tick's speed, less the normal one
	NextHaste int64 `stored:"nextHaste"` // that of the ticks to come
	Lead      int64 `stored:"lead"`      // how far Now is ahead of the real time, in milliseconds times unit
}

// Begin sets Now for the tick that is about to run. It returns how much further that has
// moved than the real time, which wraps around if it is less.
func (c *Clock) Begin() (gained components.Millis) {
	p := &c.Pace
	before := (c.Elapsed()*unit + p.Lead) / unit
	p.Haste = p.NextHaste
	if c.Tick > 0 {
		p.Lead += p.Haste * (c.Elapsed() - (c.Tick-1)*1000/int64(c.FPS))
	}
	c.Now = components.Millis((c.Elapsed()*unit + p.Lead) / unit)
	return c.Now - components.Millis(before)
}

// IsSlowed reports whether the running tick goes at less than the normal speed.
func (c *Clock) IsSlowed() bool { return c.Pace.Haste < 0 }

// SetSpeed sets the speed of the ticks to come, from 0 to MaxSpeed. NaN counts as 0.
func (c *Clock) SetSpeed(speed float32) {
	c.Pace.NextHaste = -unit
	if speed > 0 {
		c.Pace.NextHaste += int64(min(speed, MaxSpeed) * unit)
	}
}

// Speed returns that of the ticks to come.
func (c *Clock) Speed() float32 { return float32(unit+c.Pace.NextHaste) / unit }

// Delta returns the seconds that the running tick stands for.
func (c *Clock) Delta() float32 { return float32(unit+c.Pace.Haste) / float32(unit*c.FPS) }
