// Package tiled tests Quarry's extension for the Tiled editor, which is the folder quarry.
package tiled
