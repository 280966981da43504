package tilemap

import "fmt"

// An InputError says where an input is wrong, why, and how to mend it.
type InputError struct {
	File        string // empty if the input is not a file
	Line        int    // counted from 1; 0 if no one line is at fault
	Cause, Mend string
}

func (e *InputError) Error() string {
	text := sentence(e.Cause, e.Mend)
	switch {
	case e.File == "":
		return text
	case e.Line == 0:
		return e.File + ": " + text
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, text)
}

// An ImpossibleError is a proof that a request cannot be met.
type ImpossibleError struct {
	Cells       []Cell // the cells at fault, if any
	Cause, Mend string
}

func (e *ImpossibleError) Error() string { return sentence(e.Cause, e.Mend) }

// A LimitError says that a limit or a budget ran out, so the answer is unknown.
type LimitError struct {
	Cause, Mend string
}

func (e *LimitError) Error() string { return sentence(e.Cause, e.Mend) }

func sentence(cause, mend string) string {
	if mend == "" {
		return cause
	}
	return cause + "; " + mend
}

// A Warning says that a verdict may rest on a wrong reading of a map or a legend, and how to settle it.
type Warning struct {
	_ [0]func() // so that fields of any type can be added

	File  string `json:"file,omitempty"`
	Cause string `json:"cause"`
	Mend  string `json:"mend,omitempty"` // most often the line to add to the legend
}

func (w Warning) String() string {
	return (&InputError{File: w.File, Cause: w.Cause, Mend: w.Mend}).Error()
}
