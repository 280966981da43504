package playable

// A Range is the numbers from Min to Max, both allowed. A nil *Range allows any.
type Range struct{ Min, Max int }
