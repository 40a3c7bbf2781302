package systems_test

import (
	"fmt"
	"log"

	"example.com/maid/components"
	"example.com/maid/ecs"
	"example.com/maid/systems"
)

// One system can be ticked alone on a small world.
func ExampleAnimate() {
	w, err := ecs.NewWorld(ecs.Config{})
	if err != nil {
		log.Fatal(err)
	}
	w.Draw(1, components.Surface{}, 0, 0)
	w.Fade.Set(1, components.Fade{Timing: components.Timing{Duration: 100}, To: 0x00ffffff})

	var animate systems.Animate
	for _, now := range []components.Millis{0, 50, 100} {
		w.SetNow(now)
		if err := animate.Update(w); err != nil {
			log.Fatal(err)
		}
		plan, _ := systems.PlanOf(w, 1)
		fmt.Println(plan.Alpha, plan.Blend)
	}
	// Output:
	// 255 alpha
	// 127 alpha
	// 0 alpha
}
