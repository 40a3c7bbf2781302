// Package bench holds maid's Go benchmarks, which docs/performance.md describes.
package bench
