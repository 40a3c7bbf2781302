//go:build !noasm

package raster

// Every arm64 processor has NEON. Picking and culling stay in Go there.
func vectorKernels() []*Kernel {
	return []*Kernel{{
		InstructionSet: NEON,
		blenders: [...]func(*blendJob){
			blendCopy: byRows(copyRow), blendKeyed: keyedNEON, blendAlpha: alphaNEON, blendTinted: tintedNEON,
			blendSolid: solidNEON, blendFill: fillNEON, blendAdd: addNEON, blendSubtract: subtractNEON, blendReplace: replaceNEON,
			blendOverwrite: byRows(overwriteRow),
		},
		pick: pickGo, cull: cullGo, sample: sampleNEON,
	}}
}

func keyedNEON(j *blendJob)
func alphaNEON(j *blendJob)
func tintedNEON(j *blendJob)
func solidNEON(j *blendJob)
func fillNEON(j *blendJob)
func addNEON(j *blendJob)
func subtractNEON(j *blendJob)
func replaceNEON(j *blendJob)
func sampleNEON(j *sampleJob)
