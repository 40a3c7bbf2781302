//go:build noasm || !amd64

package crowd

// No kernel has AVX2 here.
var swingVectors, moveVectors = swingGo, moveGo
