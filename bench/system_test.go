package bench

import (
	"testing"

	"github.com/stretchr/testify/require"

	"example.com/maid/internal/run/pipeline"
	"example.com/maid/internal/run/runner"
	"example.com/maid/systems"
)

// BenchmarkSystem runs one system alone, in full, on the objects of a scene.
func BenchmarkSystem(b *testing.B) {
	for _, name := range []string{"keyed-10k", "swarm-100k", "spin-1k"} {
		for _, s := range []struct {
			name string
			run  func(*pipeline.Pipeline)
		}{
			{runner.Animate, (*pipeline.Pipeline).Animate},
			{runner.Resolve, (*pipeline.Pipeline).Resolve},
			{runner.Raster, func(p *pipeline.Pipeline) { require.NoError(b, p.Compositor.Run(p.Job().Plan)) }},
		} {
			b.Run(s.name+"/"+name, func(b *testing.B) {
				p := start(b, scene(b, name), inFull).Pipeline()
				for b.Loop() {
					s.run(p)
				}
			})
		}
	}
	b.Run(runner.Opcodes+"/arithmetic", func(b *testing.B) {
		const instructions = 5 * 100_000
		r := start(b, "frame:\nmov $i 0\nnext:\nmul $a $i 3\nand $b $a 255\nadd $i $i 1\n"+
			"lt $more $i 100000\njcc $more next -1\npresent\njmp frame", runner.Config{})
		opcodes := new(systems.Opcodes)
		for b.Loop() {
			if err := opcodes.Update(r.World()); err != nil {
				b.Fatal(err)
			}
		}
		b.ReportMetric(float64(b.N*instructions)/b.Elapsed().Seconds()/1e6, "Minstructions/s")
	})
}
