// Package enginetest compares frames with golden PNG files in your tests.
//
// Frames are the same on every machine, so the comparison is exact. To make or
// renew the golden files, run the tests with MAID_UPDATE_GOLDEN=1, and look at them.
package enginetest
