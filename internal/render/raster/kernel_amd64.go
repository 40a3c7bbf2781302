//go:build !noasm

package raster

import "golang.org/x/sys/cpu"

func vectorKernels() []*Kernel {
	x := &cpu.X86
	if !x.HasAVX2 || !x.HasBMI1 || !x.HasBMI2 || !hasLZCNT() {
		return nil
	}
	// Processors without VBMI2 are the early ones, which slow down for wide vectors.
	if !x.HasAVX512F || !x.HasAVX512BW || !x.HasAVX512DQ || !x.HasAVX512VL || !x.HasAVX512VBMI2 {
		return []*Kernel{avx2Kernel()}
	}
	return []*Kernel{avx2Kernel(), avx512Kernel()}
}

func avx2Kernel() *Kernel {
	k := newVectorKernel(AVX2)
	k.lineBlur, k.radialBlur = lineBlurAVX2, radialBlurAVX2
	k.blenders[blendCopy] = copyAVX2
	k.blenders[blendKeyed] = keyedAVX2
	k.blenders[blendAlpha] = alphaAVX2
	k.blenders[blendTinted] = tintedAVX2
	k.blenders[blendFaded] = fadedAVX2
	k.blenders[blendSolid] = solidAVX2
	k.blenders[blendFill] = fillAVX2
	k.blenders[blendAdd] = addAVX2
	k.blenders[blendSubtract] = subtractAVX2
	k.blenders[blendMultiply] = multiplyAVX2
	k.blenders[blendProduct] = productAVX2
	k.blenders[blendReplace] = replaceAVX2
	k.blenders[blendOverwrite] = overwriteAVX2
	k.blenders[blendSum] = sumAVX2
	k.blenders[blendDifference] = differenceAVX2
	k.blenders[blendOver] = overAVX2
	k.pick, k.fetch, k.cull = pickAVX2, fetchAMD64, cullAVX2
	k.outline, k.sample, k.stretch = outlineAVX2, sampleAVX2, stretchAVX2
	k.enlarge, k.stamp, k.dissolve = enlargeAVX2, stampAVX2, dissolveAVX2
	return k
}

func avx512Kernel() *Kernel {
	k := avx2Kernel()
	k.InstructionSet = AVX512
	k.blenders[blendCopy] = copyAVX512
	k.blenders[blendAlpha] = alphaAVX512
	k.blenders[blendTinted] = tintedAVX512
	k.blenders[blendFaded] = tintedAVX512
	k.blenders[blendSolid] = solidAVX512
	k.blenders[blendFill] = fillAVX512
	k.blenders[blendAdd] = addAVX512
	k.blenders[blendSubtract] = subtractAVX512
	k.blenders[blendMultiply] = multiplyAVX512
	k.blenders[blendProduct] = productAVX512
	k.pick = pickAVX512
	k.sample = func(j *sampleJob) {
		if j.stride == j.w && j.snap == anywhere { // all that the wider loop knows
			sampleAVX512(j)
		} else {
			sampleAVX2(j)
		}
	}
	return k
}

// hasLZCNT asks the processor, since package cpu does not tell.
func hasLZCNT() (has bool)

func lineBlurAVX2(j *lineJob)
func radialBlurAVX2(j *radialJob)

func copyAVX2(j *blendJob)
func keyedAVX2(j *blendJob)
func alphaAVX2(j *blendJob)
func tintedAVX2(j *blendJob)
func fadedAVX2(j *blendJob)
func solidAVX2(j *blendJob)
func fillAVX2(j *blendJob)
func addAVX2(j *blendJob)
func subtractAVX2(j *blendJob)
func multiplyAVX2(j *blendJob)
func productAVX2(j *blendJob)
func replaceAVX2(j *blendJob)
func overwriteAVX2(j *blendJob)
func sumAVX2(j *blendJob)
func differenceAVX2(j *blendJob)
func overAVX2(j *blendJob)
func pickAVX2(boxes []Box, p probe, hits []uint64)
func fetchAMD64(paints []Paint, hits []uint64)
func cullAVX2(j *cullJob)
func outlineAVX2(j *outlineJob)
func sampleAVX2(j *sampleJob)
func stretchAVX2(j *stretchJob)
func enlargeAVX2(j *stretchJob)
func stampAVX2(j *stampJob)
func dissolveAVX2(j *dissolveJob)

func copyAVX512(j *blendJob)
func alphaAVX512(j *blendJob)
func tintedAVX512(j *blendJob)
func solidAVX512(j *blendJob)
func fillAVX512(j *blendJob)
func addAVX512(j *blendJob)
func subtractAVX512(j *blendJob)
func multiplyAVX512(j *blendJob)
func productAVX512(j *blendJob)
func pickAVX512(boxes []Box, p probe, hits []uint64)
func sampleAVX512(j *sampleJob)
