//go:build !noasm

package raster

import "golang.org/x/sys/cpu"

func vectorKernels() []*Kernel {
	if !cpu.X86.HasAVX2 {
		return nil
	}
	return []*Kernel{{
		name: "avx2",
		blenders: [...]func(*blendJob){
			blendCopy: copyAVX2, blendKeyed: keyedAVX2, blendAlpha: alphaAVX2, blendTinted: tintedAVX2,
			blendSolid: solidAVX2, blendFill: fillAVX2, blendAdd: addAVX2, blendSubtract: subtractAVX2, blendReplace: replaceAVX2,
		},
		pick: pickAVX2, cull: cullAVX2, sample: sampleAVX2,
	}}
}

func copyAVX2(j *blendJob)
func keyedAVX2(j *blendJob)
func alphaAVX2(j *blendJob)
func tintedAVX2(j *blendJob)
func solidAVX2(j *blendJob)
func fillAVX2(j *blendJob)
func addAVX2(j *blendJob)
func subtractAVX2(j *blendJob)
func replaceAVX2(j *blendJob)
func pickAVX2(boxes []Box, p probe, hits []uint64)
func cullAVX2(j *cullJob) rowRange
func sampleAVX2(j *sampleJob)
