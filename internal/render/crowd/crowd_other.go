//go:build noasm || !amd64

package crowd

const hasVectors = false

var swingVectors, placeVectors = swingGo, placeGo
