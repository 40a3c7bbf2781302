package components

// Unpaused keeps an object's channels running while the game is paused.
type Unpaused struct{}
