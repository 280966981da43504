// Package api holds each request that Quarry answers, and its result, once. The command line,
// the workshop and the bindings parse their own input, call this package, and present the result.
//
// A request is a struct whose settings have JSON names, and whose maps, models and boards are
// values. A result has the fields of --json. Nothing here opens a file, reads a flag or prints.
// Defaults and other choices that a user of the Go library also needs belong in the public
// packages, which this one calls.
package api
