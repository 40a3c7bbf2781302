package bench

import "testing"

// BenchmarkFirstFrame includes making the scene's objects.
func BenchmarkFirstFrame(b *testing.B) {
	for _, name := range []string{"swarm-1m", "sparks-50k", "mixed-10k"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				start(b, scene(b, name), inFull)
			}
		})
	}
}
