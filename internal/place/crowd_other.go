//go:build noasm || !amd64

package place

// No kernel has AVX2 here.
var swingVectors, moveVectors = swingGo, moveGo
