module github.com/quarry-maps/quarry/examples/game

go 1.26.0

require github.com/quarry-maps/quarry v0.0.0

require (
	github.com/klauspost/compress v1.20.5 // indirect
	github.com/rivo/uniseg v0.4.7 // indirect
	golang.org/x/image v0.49.0 // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/text v0.45.0 // indirect
)

replace github.com/quarry-maps/quarry => ../..
