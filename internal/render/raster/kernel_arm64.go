//go:build !noasm

package raster

import "example.com/maid/components"

// Every arm64 processor has NEON.
func vectorKernels() []*Kernel {
	k := newVectorKernel(NEON)
	k.blenders[blendKeyed] = keyedNEON
	k.blenders[blendAlpha] = alphaNEON
	k.blenders[blendTinted] = tintedNEON
	k.blenders[blendSolid] = solidNEON
	k.blenders[blendFill] = fillNEON
	k.blenders[blendAdd] = addNEON
	k.blenders[blendSubtract] = subtractNEON
	k.blenders[blendMultiply] = multiplyNEON
	k.blenders[blendProduct] = productNEON
	k.blenders[blendReplace] = replaceNEON
	k.blenders[blendOverwrite] = overwriteNEON
	k.blenders[blendSum] = sumNEON
	k.blenders[blendDifference] = differenceNEON
	k.blenders[blendOver] = overNEON
	k.pick, k.cull = pickNEON, cullNEON
	k.sample, k.stretch = sampleNEON, stretchNEON
	return []*Kernel{k}
}

func keyedNEON(j *blendJob)
func alphaNEON(j *blendJob)
func tintedNEON(j *blendJob)
func solidNEON(j *blendJob)
func fillNEON(j *blendJob)
func addNEON(j *blendJob)
func subtractNEON(j *blendJob)
func multiplyNEON(j *blendJob)
func productNEON(j *blendJob)
func replaceNEON(j *blendJob)
func overwriteNEON(j *blendJob)
func sumNEON(j *blendJob)
func differenceNEON(j *blendJob)
func overNEON(j *blendJob)
func pickNEON(boxes []Box, p probe, hits []uint64)
func cullNEON(j *cullJob)
func sampleNEON(j *sampleJob)
func stretchNEON(j *stretchJob)

// hidingModes is hasHidingMode for the assembly, with a bit for each mode.
const hidingModes = 1<<components.ModeNormal | 1<<components.ModeCopy
