// Package speaker sends the mix to the system's sound device. It is the only
// package that links a sound library, and is empty under the nowindow tag.
package speaker
