// Asmgen writes the amd64 assembly of packages raster and crowd. Each function
// that it emits has a Go twin there, which says what the function does.
package main

import (
	"flag"
	"fmt"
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
	avx512    bool
	pixels    int // in a fresh vector: 8 or, with AVX-512, 16
	constants map[string]mem
	job       reg.Register // points to the running function's job
	jobType   string
}

func main() {
	commandLine := flag.NewFlagSet("asmgen", flag.ExitOnError) // avo has taken the default set
	flags := build.NewFlags(commandLine)
	g := &generator{Context: build.NewContext(), constants: map[string]mem{}}
	commandLine.BoolVar(&g.avx512, "avx512", false, "write the AVX-512 kernel")
	crowd := commandLine.Bool("crowd", false, "write the loops of package crowd")
	blur := commandLine.Bool("blur", false, "write the loops of the blurs")
	_ = commandLine.Parse(os.Args[1:])
	g.ConstraintExpr("!noasm")
	switch {
	case *crowd:
		g.swing()
		g.move()
	case *blur:
		g.lineBlur()
		g.radialBlur()
	case g.avx512:
		g.blenders()
		g.sample()
		g.pick512()
	default:
		g.blenders()
		g.sample()
		g.pick()
		g.fetch()
		g.cull()
		g.outline()
		g.stretch()
		g.enlarge()
		g.stamp()
		g.dissolve()
		g.hasLZCNT()
	}

	config := flags.Config()
	includeOffsets := pass.Func(func(f *ir.File) error {
		f.Includes = append(f.Includes, "go_asm.h")
		return nil
	})
	config.Passes = slices.Insert(config.Passes, 0, pass.Interface(includeOffsets))
	if !g.avx512 {
		beforeOutput := len(config.Passes) - 1
		config.Passes = slices.Insert(config.Passes, beforeOutput, pass.Interface(pass.FunctionPass(checkRegisters)))
	}
	os.Exit(build.Main(config, g.Context))
}

// checkRegisters refuses the vectors that only AVX-512 has, which avo hands out
// when the first 16 are in use.
func checkRegisters(f *ir.Function) error {
	for _, instruction := range f.Instructions() {
		for _, r := range instruction.Registers() {
			if r.Kind() == reg.KindVector && r.ID().Index() >= 16 {
				return fmt.Errorf("%s needs more than 16 vectors", f.Name)
			}
		}
	}
	return nil
}

func (g *generator) hasLZCNT() {
	const extendedFeatures, bit = 0x80000001, 5
	g.function("hasLZCNT", "func() (has bool)")
	g.MOVL(operand.U32(extendedFeatures), reg.EAX)
	g.XORL(reg.ECX, reg.ECX)
	g.CPUID()
	g.SHRL(imm(bit), reg.ECX)
	g.ANDL(imm(1), reg.ECX)
	g.Store(reg.CL, g.ReturnIndex(0))
	g.RET()
}

func (g *generator) function(name, signature string) {
	g.Function(name)
	g.Attributes(attr.NOSPLIT)
	g.SignatureExpr(signature)
}

// base and length load the parts of an argument that is a slice.
func (g *generator) base(slice string) reg.Register   { return g.Load(g.Param(slice).Base(), g.GP64()) }
func (g *generator) length(slice string) reg.Register { return g.Load(g.Param(slice).Len(), g.GP64()) }

// begin starts a function whose only argument, j, points to a struct.
func (g *generator) begin(name, jobType string) {
	suffix := "AVX2"
	g.pixels = 8
	if g.avx512 {
		suffix = "AVX512"
	}
	g.function(name+suffix, "func(j *byte)")
	g.job, g.jobType = g.Load(g.Param("j"), g.GP64()), jobType
}

func (g *generator) end() {
	g.VZEROUPPER()
	g.RET()
}

// member addresses a field such as "Box_X0", by the offset that the compiler gives it.
func member(name string, base reg.Register) mem {
	return mem{Symbol: operand.Symbol{Name: name}, Base: base}
}

func (g *generator) field(name string) mem { return member(g.jobType+"_"+name, g.job) }

// advance steps a pointer to the next element of an array.
func (g *generator) advance(element reg.Register, typeName string) {
	g.LEAQ(member(typeName+"__size", element), element)
}

// read emits an instruction that writes a fresh register, and returns that.
func (g *generator) read(instruction func(from, to operand.Op), from operand.Op) reg.GPVirtual {
	r := g.GP64()
	instruction(from, r)
	return r
}

// word loads a 64-bit field, or the start of a slice.
func (g *generator) word(name string) reg.GPVirtual { return g.read(g.MOVQ, g.field(name)) }

// constant is a vector in memory that repeats some 32-bit values.
func (g *generator) constant(name string, values ...uint32) mem {
	if _, known := g.constants[name]; !known {
		g.constants[name] = g.StaticGlobal(name)
		g.DataAttributes(attr.RODATA | attr.NOPTR)
		lanes := max(8, len(values))
		if g.avx512 {
			lanes = 16
		}
		for i := range lanes {
			g.AppendDatum(operand.U32(values[i%len(values)]))
		}
	}
	return g.constants[name]
}

// hold loads a constant, for a loop that has a register but no load to spare.
func (g *generator) hold(name string, values ...uint32) vector {
	return g.do(g.VMOVDQU, g.constant(name, values...))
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
	if g.pixels == 16 {
		result = g.ZMM()
	}
	instruction(append(sources, result)...)
	return result
}

// short is do for a 128-bit vector.
func (g *generator) short(instruction func(...operand.Op), sources ...operand.Op) vector {
	result := g.XMM()
	instruction(append(sources, result)...)
	return result
}

func (g *generator) zeroed() reg.GPVirtual {
	r := g.GP64()
	g.XORL(r.As32(), r.As32())
	return r
}

// spread puts the low 32 bits of a register in each lane.
func (g *generator) spread(r reg.GPVirtual) vector {
	v := g.YMM()
	g.VMOVD(r.As32(), v.AsX())
	g.VPBROADCASTD(v.AsX(), v)
	return v
}

// The bitwise instructions have other names under AVX-512.
func (g *generator) bitwise(plain func(a, b, c operand.Op), wide func(...operand.Op), o []operand.Op) {
	if g.avx512 {
		wide(o...)
	} else {
		plain(o[0], o[1], o[2])
	}
}

func (g *generator) VPAND(o ...operand.Op)  { g.bitwise(g.Context.VPAND, g.VPANDD, o) }
func (g *generator) VPANDN(o ...operand.Op) { g.bitwise(g.Context.VPANDN, g.VPANDND, o) }
func (g *generator) VPOR(o ...operand.Op)   { g.bitwise(g.Context.VPOR, g.VPORD, o) }
func (g *generator) VPXOR(o ...operand.Op)  { g.bitwise(g.Context.VPXOR, g.VPXORD, o) }

func (g *generator) VMOVDQU(o ...operand.Op) {
	if g.avx512 {
		g.VMOVDQU32(o...)
	} else {
		g.Context.VMOVDQU(o[0], o[1])
	}
}

// These have no variadic form in avo.
func (g *generator) VPBLENDD(o ...operand.Op)     { g.Context.VPBLENDD(o[0], o[1], o[2], o[3]) }
func (g *generator) VBLENDVPS(o ...operand.Op)    { g.Context.VBLENDVPS(o[0], o[1], o[2], o[3]) }
func (g *generator) VPMASKMOVD(o ...operand.Op)   { g.Context.VPMASKMOVD(o[0], o[1], o[2]) }
func (g *generator) VPBLENDW(o ...operand.Op)     { g.Context.VPBLENDW(o[0], o[1], o[2], o[3]) }
func (g *generator) VINSERTI128(o ...operand.Op)  { g.Context.VINSERTI128(o[0], o[1], o[2], o[3]) }
func (g *generator) VEXTRACTI128(o ...operand.Op) { g.Context.VEXTRACTI128(o[0], o[1], o[2]) }
func (g *generator) VMOVQ(o ...operand.Op)        { g.Context.VMOVQ(o[0], o[1]) }
func (g *generator) VMOVD(o ...operand.Op)        { g.Context.VMOVD(o[0], o[1]) }
