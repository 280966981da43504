// Package bench holds the benchmarks. Each reports a ratio between things measured
// in the same run; docs/benchmarks.md says how to run them.
package bench
