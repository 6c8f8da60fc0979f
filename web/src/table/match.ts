// A board says how cards lie, not how they got there. This works out which card went where, so that
// any two positions can be animated: a move, an undo, a rollback or a spectator's skipped frames.
import { type Card, COLUMNS, type Position, RANKS, UNKNOWN } from "../rules/position";

export const STOCK = COLUMNS;
export const RUNS = COLUMNS + 1;
export const BACK: Card = "";

/** The faces in each pile: the ten columns, then STOCK, then RUNS. */
export function pilesOf({ columns, stock, runs }: Position): Card[][] {
  const backs = (count: number) => Array<Card>(count).fill(BACK);
  return [
    ...columns.map(({ down, up }) => [...backs(down), ...up]),
    backs(stock * COLUMNS),
    runs.flatMap((suit) => [...RANKS].map((rank) => rank + suit)),
  ];
}

const hidden = (card: Card) => card === BACK || card === UNKNOWN;

/** Rearranges the cards in `piles` to show `faces`. It makes what is lacking and returns what is spare. */
export function match<T extends { card: Card }>(
  piles: readonly (readonly T[])[],
  faces: readonly (readonly Card[])[],
  make: () => T,
): { piles: T[][]; spare: T[] } {
  const spare: T[] = [];
  const kept = faces.map((wanted, p) => {
    const pile = piles[p] ?? [];
    const stays = ({ card }: T, i: number) => {
      const face = wanted[i];
      return face !== undefined && (face === card || hidden(face) || hidden(card));
    };
    const parting = pile.findIndex((card, i) => !stays(card, i));
    if (parting >= 0) spare.push(...pile.slice(parting));
    return wanted.map((_, i) => (parting < 0 || i < parting ? pile[i] : undefined));
  });

  // A finished run picks first, or a card dealt in the same step could take its twin from it.
  for (let p = faces.length - 1; p >= 0; p--) {
    const pile = kept[p] ?? [];
    faces[p]?.forEach((face, i) => {
      const twin = pile[i] || face === BACK ? -1 : spare.findIndex(({ card }) => card === face);
      if (twin >= 0) pile[i] = spare.splice(twin, 1)[0];
    });
  }
  return { piles: kept.map((pile) => pile.map((card) => card ?? spare.shift() ?? make())), spare };
}
