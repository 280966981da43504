package tilemap

import (
	"encoding/json"
	"fmt"
	"strconv"
)

// A Cell is a place on a map, counted from 0 at the top left. In JSON it is [x,y].
type Cell struct{ X, Y int }

// String returns the cell as "x,y".
func (c Cell) String() string { return fmt.Sprintf("%d,%d", c.X, c.Y) }

// MarshalJSON writes the cell as [x,y].
func (c Cell) MarshalJSON() ([]byte, error) {
	text := strconv.AppendInt(append(make([]byte, 0, 16), '['), int64(c.X), 10)
	text = strconv.AppendInt(append(text, ','), int64(c.Y), 10)
	return append(text, ']'), nil
}

// UnmarshalJSON reads a cell written as [x,y].
func (c *Cell) UnmarshalJSON(data []byte) error {
	var xy []int
	if err := json.Unmarshal(data, &xy); err != nil || len(xy) != 2 {
		return fmt.Errorf("%.40s is not a cell such as [3,0]", data)
	}
	c.X, c.Y = xy[0], xy[1]
	return nil
}
