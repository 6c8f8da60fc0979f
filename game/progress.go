package game

// FaceDown counts the face-down cards on the table.
func (t *Table) FaceDown() int {
	n := 0
	for _, down := range t.down {
		n += int(down)
	}
	return n
}

// Progress runs from 0 to 1 at a win. It counts cards turned up and face-up
// cards joined in suit, so it moves long before the first run is finished and
// says nothing about a hidden card.
func (t *Table) Progress() float64 {
	const (
		allFlips = laidOut - Columns
		allLinks = RunsToWin * (RunLength - 1)
	)
	links := t.Runs() * (RunLength - 1)
	for c := range Columns {
		for i := t.Down(c) + 1; i < t.Height(c); i++ {
			if t.Card(c, i).continues(t.Card(c, i-1)) {
				links++
			}
		}
	}
	return float64(allFlips-t.FaceDown()+links) / (allFlips + allLinks)
}
