import { DEAL, type Move, move } from "./action";
import { columnOf, continues, heightOf, isWon, keyOf, movable, type Position, UNKNOWN } from "./position";
import { check, play } from "./step";

/** The columns that take the last `count` cards of a column. */
export function targets(position: Position, from: number, count: number): number[] {
  return position.columns.flatMap((_, to) => (check(position, move(from, to, count)) ? [] : [to]));
}

export function legalMoves(position: Position): Move[] {
  return position.columns.flatMap((column, from) =>
    Array.from({ length: movable(column) }, (_, i) => i + 1).flatMap((count) =>
      targets(position, from, count).map((to) => move(from, to, count)),
    ),
  );
}

/**
 * Where a tap sends cards: onto the longest run of their suit, else onto another suit, else into a
 * gap. Among equals it is the next column to the right, so that tapping again visits them all.
 */
export function bestTarget(position: Position, from: number, count: number): number | undefined {
  const source = columnOf(position, from);
  const worth = (to: number): number => {
    const target = columnOf(position, to);
    if (heightOf(target) === 0) return count === heightOf(source) ? 0 : 1;
    return continues(source.up.at(-count), target.up.at(-1)) ? 2 + movable(target) : 2;
  };
  const distance = (to: number) => (to > from ? to : to + position.columns.length);
  return targets(position, from, count)
    .filter((to) => worth(to) > 0)
    .sort((a, b) => worth(b) - worth(a) || distance(a) - distance(b))[0];
}

export type DeadEnd = "too_few_cards" | "no_moves" | "only_shuffles";

/** Past this many positions the search gives up, and claims nothing. */
const MOST_SHUFFLES = 64;

/** Says why a game cannot go on, only where that is certain. */
export function deadEnd(position: Position): DeadEnd | undefined {
  if (isWon(position)) return undefined;
  if (check(position, DEAL) === "too_few_cards") return "too_few_cards";
  const reached = new Map([[keyOf(position), position]]);
  for (const at of reached.values()) {
    const turnsUp = at.columns.some(({ up }) => up.includes(UNKNOWN));
    if (turnsUp || at.runs.length > position.runs.length || !check(at, DEAL)) return undefined;
    for (const step of legalMoves(at)) {
      const next = play(at, step);
      if (reached.set(keyOf(next), next).size > MOST_SHUFFLES) return undefined;
    }
  }
  return reached.size === 1 ? "no_moves" : "only_shuffles";
}
