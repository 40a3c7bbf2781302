// Package enginetest helps your tests: [Golden] compares a frame with a PNG file,
// [GoldenRun] replays a game that was played, and [Benchmark] times one system.
//
// Frames are the same on every machine, so comparisons are exact. To make or
// renew the golden files, run the tests with MAID_UPDATE_GOLDEN=1, and look at them.
package enginetest
