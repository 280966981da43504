package main

import "bytes"

// asRows returns the result of an answer with each object written as a list of its values. Python's json
// module takes longer over the keys of a match's state than the match takes to move. An error stays as it is.
// The result's strings must hold no punctuation, as those of a state and of a view do not.
func asRows(answer []byte) []byte {
	_, result, found := bytes.Cut(answer, []byte(`,"result":`))
	if !found {
		return answer
	}
	rows := answer[:0]
	start := 0 // in rows, of the value or key that is being copied
	for _, c := range result[:len(result)-1] {
		switch c {
		case ':':
			rows = rows[:start]
		case '{':
			rows = append(rows, '[')
			start = len(rows)
		case ',':
			rows = append(rows, c)
			start = len(rows)
		case '}':
			rows = append(rows, ']')
		default:
			rows = append(rows, c)
		}
	}
	return rows
}
