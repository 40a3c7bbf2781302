// Asmgen writes the AVX2 kernel of package raster. Each function that it emits
// has a Go twin there, which says what the function does.
package main

import (
	"flag"
	"os"
	"slices"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/pass"
	"github.com/mmcloughlin/avo/reg"
)

type (
	mem    = operand.Mem
	vector = reg.VecVirtual
	to     = operand.LabelRef
)

func imm(n uint8) operand.Op { return operand.U8(n) }

// generator emits instructions, with the destination last.
type generator struct {
	*build.Context
	constants map[string]mem
	job       reg.Register // points to the running function's job
	jobType   string
}

func main() {
	commandLine := flag.NewFlagSet("asmgen", flag.ExitOnError) // avo has taken the default set
	flags := build.NewFlags(commandLine)
	_ = commandLine.Parse(os.Args[1:])
	g := &generator{Context: build.NewContext(), constants: map[string]mem{}}
	g.ConstraintExpr("!noasm")
	g.blenders()
	g.pick()
	g.cull()
	g.sample()

	config := flags.Config()
	includeOffsets := pass.Func(func(f *ir.File) error {
		f.Includes = append(f.Includes, "go_asm.h")
		return nil
	})
	config.Passes = slices.Insert(config.Passes, 0, pass.Interface(includeOffsets))
	os.Exit(build.Main(config, g.Context))
}

// begin starts a function whose only argument, j, points to a struct.
func (g *generator) begin(name, jobType, result string) {
	g.Function(name + "AVX2")
	g.Attributes(attr.NOSPLIT)
	g.SignatureExpr("func(j *byte) " + result)
	g.job, g.jobType = g.Load(g.Param("j"), g.GP64()), jobType
}

func (g *generator) end() {
	g.VZEROUPPER()
	g.RET()
}

// field addresses a field of the job, by the offset that the compiler gives it.
func (g *generator) field(name string) mem {
	return mem{Symbol: operand.Symbol{Name: g.jobType + "_" + name}, Base: g.job}
}

// word loads a 64-bit field, or the start of a slice.
func (g *generator) word(name string) reg.GPVirtual {
	r := g.GP64()
	g.MOVQ(g.field(name), r)
	return r
}

// constant is a vector in memory that repeats some 32-bit values.
func (g *generator) constant(name string, values ...uint32) mem {
	if _, known := g.constants[name]; !known {
		g.constants[name] = g.StaticGlobal(name)
		g.DataAttributes(attr.RODATA | attr.NOPTR)
		for i := range max(8, len(values)) {
			g.AppendDatum(operand.U32(values[i%len(values)]))
		}
	}
	return g.constants[name]
}

// firstLanes returns a mask of the first n of eight lanes. It overwrites n.
func (g *generator) firstLanes(n reg.GPVirtual) vector {
	const on = 0xffffffff
	table := g.GP64()
	g.LEAQ(g.constant("laneMasks", on, on, on, on, on, on, on, on, 0, 0, 0, 0, 0, 0, 0, 0), table)
	g.NEGQ(n)
	return g.do(g.VMOVDQU, mem{Base: table, Index: n, Scale: 4, Disp: 32})
}

// do emits an instruction that writes a fresh vector, and returns that. Few
// enough are live at once for avo to fit them into registers.
func (g *generator) do(instruction func(...operand.Op), sources ...operand.Op) vector {
	result := g.YMM()
	instruction(append(sources, result)...)
	return result
}

// spread puts the low 32 bits of a register in each lane.
func (g *generator) spread(r reg.GPVirtual) vector {
	v := g.YMM()
	g.VMOVD(r.As32(), v.AsX())
	g.VPBROADCASTD(v.AsX(), v)
	return v
}

// These have no variadic form in avo.
func (g *generator) VMOVDQU(o ...operand.Op)  { g.Context.VMOVDQU(o[0], o[1]) }
func (g *generator) VPAND(o ...operand.Op)    { g.Context.VPAND(o[0], o[1], o[2]) }
func (g *generator) VPANDN(o ...operand.Op)   { g.Context.VPANDN(o[0], o[1], o[2]) }
func (g *generator) VPOR(o ...operand.Op)     { g.Context.VPOR(o[0], o[1], o[2]) }
func (g *generator) VPXOR(o ...operand.Op)    { g.Context.VPXOR(o[0], o[1], o[2]) }
func (g *generator) VPBLENDD(o ...operand.Op) { g.Context.VPBLENDD(o[0], o[1], o[2], o[3]) }
func (g *generator) VPBLENDW(o ...operand.Op) { g.Context.VPBLENDW(o[0], o[1], o[2], o[3]) }
func (g *generator) VBLENDVPS(o ...operand.Op) {
	g.Context.VBLENDVPS(o[0], o[1], o[2], o[3])
}
func (g *generator) VPMASKMOVD(o ...operand.Op) { g.Context.VPMASKMOVD(o[0], o[1], o[2]) }
func (g *generator) VPSIGND(o ...operand.Op)    { g.Context.VPSIGND(o[0], o[1], o[2]) }
