package search

// Counts measure a search's work, alike for every method.
type Counts struct {
	Nodes  int64 // positions entered
	Scored int64 // positions entered, evaluated or tested, once each time

	// Toil is other work that a budget in play must cover. Its unit is the time that a
	// position takes to score on a small board.
	Toil  int64
	until int64
}

// Spent returns all that counts against a budget in play.
func (c *Counts) Spent() int64 { return c.Scored + c.Toil }

func (c *Counts) allow(budget int64) { c.until = c.Spent() + min(budget, 1<<60) }

func (c *Counts) spent() bool { return c.Spent() >= c.until }

func (c *Counts) enter() {
	c.Nodes++
	c.Scored++
}
