package components

// Unpaused keeps the animations of an object and its children at the normal speed, even while the
// world is paused or slowed. Use it for a pause menu. Adding or removing it causes no jump.
type Unpaused struct{}
