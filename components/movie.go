package components

// Movie makes an object play a movie.
type Movie struct{ File string }
