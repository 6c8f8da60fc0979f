package solver

// These weights were fitted by stochastic approximation: play a deck twice, with
// every weight nudged one way and then the other, and move towards the better
// result. The decks had seeds that begin with "tune-", which no figure or test uses.

// quick is fitted for four-suit wins per unit of work, and serves any deck.
var quick = weights{
	column: 88, baseRank: -1, baseKing: 10, faceDown: 12, hiddenLink: 97, offSuit: 104,
	gap: 79, gapSize: -3, inversion: 107, inverSize: -3, king: 2, onAce: -50, high: 3,
	early:     stage{tidy: 138, tidyMess: 103, empty: 5, lookOn: 18, dealGap: 104, step: 7, slack: 249, patience: 62, width: 118, share: 10},
	late:      stage{tidy: 29, tidyMess: 288, empty: 23, lookOn: 60, dealGap: 75, step: 8, slack: 285, patience: 80, width: 130, share: 10},
	end:       stage{tidy: 13, tidyMess: 235, empty: -27, lookOn: 0, dealGap: 0, step: 3, slack: 602, patience: 205, width: 174, share: 22},
	dealShare: 17, carried: 292,
}

// The short weights are fitted for few moves, by the number of suits.
var short1 = weights{
	column: 47, baseRank: 6, baseKing: -63, faceDown: -3, hiddenLink: 109, offSuit: 126,
	gap: 79, gapSize: 7, inversion: 96, inverSize: 0, king: -26, onAce: -10, high: -10,
	early:     stage{tidy: 33, tidyMess: 417, empty: 28, lookOn: 103, dealGap: 73, step: 96, slack: 586, patience: 72, width: 100, share: 40},
	late:      stage{tidy: 8, tidyMess: 458, empty: -7, lookOn: 77, dealGap: 119, step: 89, slack: 619, patience: 66, width: 100, share: 40},
	end:       stage{tidy: 6, tidyMess: 245, empty: 8, lookOn: 0, dealGap: 0, step: 66, slack: 862, patience: 260, width: 100, share: 40},
	dealShare: 40, carried: 230,
}

var short2 = weights{
	column: 39, baseRank: 3, baseKing: -50, faceDown: 11, hiddenLink: 140, offSuit: 110,
	gap: 88, gapSize: 6, inversion: 98, inverSize: 1, king: -21, onAce: -15, high: -3,
	early:     stage{tidy: 25, tidyMess: 444, empty: 43, lookOn: 75, dealGap: 68, step: 67, slack: 194, patience: 88, width: 100, share: 40},
	late:      stage{tidy: 23, tidyMess: 555, empty: 0, lookOn: 58, dealGap: 108, step: 72, slack: 499, patience: 51, width: 100, share: 40},
	end:       stage{tidy: 8, tidyMess: 264, empty: 15, lookOn: 0, dealGap: 0, step: 59, slack: 726, patience: 239, width: 100, share: 40},
	dealShare: 40, carried: 167,
}

var short4 = weights{
	column: 36, baseRank: -1, baseKing: -47, faceDown: 16, hiddenLink: 101, offSuit: 116,
	gap: 87, gapSize: 6, inversion: 113, inverSize: 7, king: -8, onAce: -1, high: 1,
	early:     stage{tidy: 118, tidyMess: 343, empty: 32, lookOn: 81, dealGap: 73, step: 50, slack: 460, patience: 75, width: 100, share: 40},
	late:      stage{tidy: 6, tidyMess: 414, empty: 1, lookOn: 70, dealGap: 111, step: 46, slack: 495, patience: 62, width: 100, share: 40},
	end:       stage{tidy: 39, tidyMess: 361, empty: 36, lookOn: 0, dealGap: 0, step: 39, slack: 814, patience: 224, width: 100, share: 40},
	dealShare: 40, carried: 259,
}
