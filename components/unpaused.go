package components

// Unpaused makes the channels of an object and its children, one-shot and looping,
// run at the normal speed whatever the world's is, as those of a pause menu must.
// Adding or removing it changes only how fast they go on from there.
type Unpaused struct{}
