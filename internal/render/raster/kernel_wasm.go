//go:build go1.27 && goexperiment.simd && wasm && !noasm

package raster

// A browser that lacks vectors refuses the whole program, so there is nothing to ask it.
func vectorKernels() []*Kernel {
	k := newVectorKernel(SIMD128)
	k.blenders[blendCopy] = byOctets(copyOctets)
	k.blenders[blendKeyed] = byOctets(keyedOctets)
	k.blenders[blendAlpha] = byOctets(alphaOctets)
	k.blenders[blendTinted] = byOctets(tintedOctets)
	k.blenders[blendFaded] = byOctets(fadedOctets)
	k.blenders[blendSolid] = byOctets(solidOctets)
	k.blenders[blendFill] = byOctets(fillOctets)
	k.blenders[blendAdd] = byOctets(addOctets)
	k.blenders[blendMultiply] = byOctets(multiplyOctets)
	k.blenders[blendProduct] = byOctets(productOctets)
	k.blenders[blendSum] = byOctets(sumOctets)
	k.blenders[blendDifference] = byOctets(differenceOctets)
	k.stretch = stretchSIMD128
	return []*Kernel{k}
}
