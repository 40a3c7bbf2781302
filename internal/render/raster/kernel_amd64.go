//go:build !noasm

package raster

import "golang.org/x/sys/cpu"

func vectorKernels() (all []*Kernel) {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasBMI1 || !cpu.X86.HasBMI2 {
		return nil
	}
	all = append(all, &Kernel{
		InstructionSet: AVX2,
		blenders: [...]func(*blendJob){
			blendCopy: copyAVX2, blendKeyed: keyedAVX2, blendAlpha: alphaAVX2, blendTinted: tintedAVX2,
			blendSolid: solidAVX2, blendFill: fillAVX2, blendAdd: addAVX2, blendSubtract: subtractAVX2, blendReplace: replaceAVX2,
			blendOverwrite: byRows(overwriteRow),
		},
		pick: pickAVX2, fetch: fetchAMD64, cull: cullAVX2, sample: sampleAVX2,
	})
	// Processors without VBMI2 are the early ones, which slow down for wide vectors.
	if !cpu.X86.HasAVX512BW || !cpu.X86.HasAVX512DQ || !cpu.X86.HasAVX512VL || !cpu.X86.HasAVX512VBMI2 {
		return all
	}
	return append(all, &Kernel{
		InstructionSet: AVX512,
		blenders: [...]func(*blendJob){
			blendCopy: copyAVX512, blendKeyed: keyedAVX512, blendAlpha: alphaAVX512, blendTinted: tintedAVX512,
			blendSolid: solidAVX512, blendFill: fillAVX512, blendAdd: addAVX512, blendSubtract: subtractAVX512, blendReplace: replaceAVX2,
			blendOverwrite: byRows(overwriteRow),
		},
		pick: pickAVX512, fetch: fetchAMD64, cull: cullAVX2, sample: sampleAVX512,
	})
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
func fetchAMD64(paints []Paint, hits []uint64)
func cullAVX2(j *cullJob)
func sampleAVX2(j *sampleJob)

func copyAVX512(j *blendJob)
func keyedAVX512(j *blendJob)
func alphaAVX512(j *blendJob)
func tintedAVX512(j *blendJob)
func solidAVX512(j *blendJob)
func fillAVX512(j *blendJob)
func addAVX512(j *blendJob)
func subtractAVX512(j *blendJob)
func pickAVX512(boxes []Box, p probe, hits []uint64)
func sampleAVX512(j *sampleJob)
