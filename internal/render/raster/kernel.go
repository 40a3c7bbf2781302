package raster

import (
	"fmt"
	"strings"
)

// InstructionSet is what a kernel is written in.
type InstructionSet uint8

// The instruction sets.
const (
	PlainGo InstructionSet = iota
	AVX2
	AVX512
	NEON
	SIMD128 // WebAssembly's vectors
)

// Name returns the name by which [KernelNamed] finds the set's kernel.
func (s InstructionSet) Name() string {
	return [...]string{"go", "avx2", "avx512", "neon", "simd128"}[s]
}

// HasAVX2 reports whether the set includes AVX2.
func (s InstructionSet) HasAVX2() bool { return s == AVX2 || s == AVX512 }

// Kernel is the inner loops for one kind of processor. Each loop has a twin in Go,
// beside the type of its job, which says what it does.
type Kernel struct {
	InstructionSet
	blurLoops

	blenders [blendCount]func(*blendJob)
	pick     func(boxes []Box, p probe, hits []uint64)
	fetch    func(paints []Paint, hits []uint64) // starts to bring those that were hit into the cache; may be nil
	cull     func(*cullJob)
	outline  func(*outlineJob)
	sample   func(*sampleJob)
	stretch  func(*stretchJob)
	enlarge  func(*stretchJob)

	// These spare work that the blenders would do. Without vectors they would be
	// slower than blenders with them, so a kernel may have none.
	stamp    func(*stampJob)
	dissolve func(*dissolveJob)
}

// goKernel is what each other kernel starts from.
var goKernel = &Kernel{
	blurLoops: blurLoops{lineBlurGo, radialBlurGo},
	blenders: [...]func(*blendJob){
		blendCopy:       copyGo,
		blendKeyed:      byPairs(keyedRow),
		blendAlpha:      byPairs(alphaRow),
		blendTinted:     byPairs(tintedRow),
		blendFaded:      byPairs(tintedRow),
		blendSolid:      solidGo,
		blendFill:       byPairs(fillRow),
		blendAdd:        byPairs(addRow),
		blendSubtract:   byPairs(subtractRow),
		blendReplace:    byPairs(replaceRow),
		blendOverwrite:  byPairs(overwriteRow),
		blendMultiply:   byPairs(multiplyRow),
		blendProduct:    byPairs(productRow),
		blendSum:        byPairs(sumRow),
		blendDifference: byPairs(differenceRow),
		blendOver:       byPairs(overRow),
		blendGlow:       byPairs(glowRow),
		blendShade:      byPairs(shadeRow),
	},
	pick:    pickGo,
	cull:    cullGo,
	outline: outlineGo,
	sample:  sampleGo,
	stretch: stretchGo,
	enlarge: enlargeGo,

	stamp:    stampGo,
	dissolve: dissolveGo,
}

// newVectorKernel returns the loops in Go that serve until a kernel has its own.
func newVectorKernel(set InstructionSet) *Kernel {
	k := *goKernel
	k.InstructionSet, k.stamp, k.dissolve = set, nil, nil
	k.blenders[blendFaded] = func(j *blendJob) { k.blenders[blendTinted](j) }
	return &k
}

// kernels are those that this processor can run, the fastest last.
var kernels = append([]*Kernel{goKernel}, vectorKernels()...)

// Kernels names the kernels that this processor can run, the fastest last.
func Kernels() []string {
	names := make([]string, len(kernels))
	for i, k := range kernels {
		names[i] = k.Name()
	}
	return names
}

// FastestKernel returns the last of [Kernels].
func FastestKernel() *Kernel { return kernels[len(kernels)-1] }

// KernelNamed returns one of [Kernels], or the fastest for "" and "auto".
func KernelNamed(name string) (*Kernel, error) {
	if name == "" || name == "auto" {
		return FastestKernel(), nil
	}
	for _, k := range kernels {
		if k.Name() == name {
			return k, nil
		}
	}
	return nil, fmt.Errorf("there is no kernel %q for this processor: choose from auto, %s",
		name, strings.Join(Kernels(), ", "))
}
