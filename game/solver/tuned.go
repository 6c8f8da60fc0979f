package solver

// These weights were fitted by stochastic approximation: play a deck twice, with
// every weight nudged one way and then the other, and move towards the better
// result. The decks had seeds that begin with "tune-", which no figure uses.

// The quick weights are fitted for wins per unit of work, by the number of suits.
var quick2 = weights{
	column: 101, baseRank: -6, baseKing: 6, faceDown: 25, hiddenLink: 137, offSuit: 127,
	gap: 77, gapSize: -1, rise: 105, riseSize: 11, king: 7, onAce: -57, high: -1,
	early:     stage{tidy: 145, tidyMess: 97, empty: 2, lookOn: 21, dealGap: 103, step: 3, slack: 208, patience: 63, width: 92, share: 15},
	late:      stage{tidy: 27, tidyMess: 252, empty: 20, lookOn: 46, dealGap: 71, step: 2, slack: 176, patience: 90, width: 75, share: 10},
	end:       stage{tidy: 9, tidyMess: 243, empty: -26, lookOn: 0, dealGap: 0, step: 1, slack: 499, patience: 199, width: 126, share: 12},
	dealShare: 25, carried: 100,
}

var quick4 = weights{
	column: 88, baseRank: -1, baseKing: 10, faceDown: 12, hiddenLink: 97, offSuit: 104,
	gap: 79, gapSize: -3, rise: 107, riseSize: -3, king: 2, onAce: -50, high: 3,
	early:     stage{tidy: 138, tidyMess: 103, empty: 5, lookOn: 18, dealGap: 104, step: 7, slack: 249, patience: 62, width: 118, share: 10},
	late:      stage{tidy: 29, tidyMess: 288, empty: 23, lookOn: 60, dealGap: 75, step: 8, slack: 285, patience: 80, width: 130, share: 10},
	end:       stage{tidy: 13, tidyMess: 235, empty: -27, lookOn: 0, dealGap: 0, step: 3, slack: 602, patience: 205, width: 174, share: 22},
	dealShare: 17, carried: 292,
}

// The short weights are fitted for few moves.
var short1 = weights{
	column: 48, baseRank: 9, baseKing: -60, faceDown: -2, hiddenLink: 113, offSuit: 124,
	gap: 85, gapSize: 9, rise: 96, riseSize: -1, king: -28, onAce: 2, high: -10,
	early:     stage{tidy: 15, tidyMess: 426, empty: 13, lookOn: 99, dealGap: 57, step: 104, slack: 569, patience: 66, width: 100, share: 33},
	late:      stage{tidy: 11, tidyMess: 404, empty: -13, lookOn: 74, dealGap: 110, step: 97, slack: 619, patience: 62, width: 100, share: 13},
	end:       stage{tidy: 1, tidyMess: 253, empty: -9, lookOn: 0, dealGap: 0, step: 72, slack: 816, patience: 278, width: 100, share: 16},
	dealShare: 44, carried: 200,
}

var short2 = weights{
	column: 40, baseRank: 8, baseKing: -58, faceDown: 4, hiddenLink: 128, offSuit: 106,
	gap: 100, gapSize: 10, rise: 112, riseSize: -6, king: -22, onAce: -25, high: -4,
	early:     stage{tidy: 36, tidyMess: 533, empty: 41, lookOn: 69, dealGap: 46, step: 90, slack: 224, patience: 97, width: 100, share: 13},
	late:      stage{tidy: 32, tidyMess: 651, empty: -22, lookOn: 71, dealGap: 100, step: 83, slack: 462, patience: 54, width: 100, share: 1},
	end:       stage{tidy: 14, tidyMess: 216, empty: 12, lookOn: 0, dealGap: 0, step: 66, slack: 749, patience: 250, width: 100, share: 8},
	dealShare: 48, carried: 136,
}

var short4 = weights{
	column: 29, baseRank: 3, baseKing: -35, faceDown: 12, hiddenLink: 127, offSuit: 120,
	gap: 103, gapSize: 5, rise: 115, riseSize: 5, king: -15, onAce: -16, high: -6,
	early:     stage{tidy: 157, tidyMess: 301, empty: 51, lookOn: 67, dealGap: 56, step: 60, slack: 333, patience: 82, width: 100, share: 55},
	late:      stage{tidy: 21, tidyMess: 425, empty: 13, lookOn: 74, dealGap: 99, step: 59, slack: 526, patience: 61, width: 100, share: 22},
	end:       stage{tidy: 26, tidyMess: 271, empty: 49, lookOn: 0, dealGap: 0, step: 52, slack: 800, patience: 250, width: 100, share: 54},
	dealShare: 32, carried: 218,
}
