package lg

// FittedWeights are what package fit gives.
var FittedWeights = Weights{-112, 128, 183, 203, -77, 14, 42, 28, 36, -38, -31, 0, 0, 14}
