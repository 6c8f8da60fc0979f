import { type Action, parseAction } from "./action";
import { isWon, keyOf, type Position, progress } from "./position";
import { check, layOut, play, REFUSALS } from "./step";

/** A game after some of its actions. */
export interface Frame extends Position {
  /** The action that led here. The first frame has none. */
  readonly action?: Action;
  readonly score: number;
  readonly moves: number;
  readonly undos: number;
  readonly hints: number;
  /** Moves and deals that stand. */
  readonly steps: number;
  readonly progress: number;
}

/**
 * Plays actions on a deck, both in text notation, and returns the start and a frame after each
 * action. The deck may hold "??" for cards that never turn up. It throws at a refused action.
 */
export function replay(
  deck: string,
  actions: readonly string[],
  mode: "scored" | "relaxed" = "scored",
): Frame[] {
  const cards = deck.trim().split(/\s+/);
  const before: Position[] = [];
  const hinted = new Set<string>();
  let at = layOut(cards);
  let moves = 0;
  let undos = 0;

  const frame = (action?: Action): Frame => {
    const cost = mode === "relaxed" ? before.length : moves + undos + 5 * hinted.size;
    const score = 500 + 100 * at.runs.length - cost;
    return {
      ...at,
      action,
      score,
      moves,
      undos,
      hints: hinted.size,
      steps: before.length,
      progress: progress(at),
    };
  };

  const apply = (word: string, i: number): Frame => {
    const fault = (why: string) => new Error(`Action ${i + 1} (${word}): ${why}`);
    const action = parseAction(word);
    if (!action) throw fault("That is not an action.");
    if (isWon(at)) throw fault(REFUSALS.not_racing);
    if (action.type === "hint") {
      hinted.add(keyOf(at));
    } else if (action.type === "undo") {
      const previous = before.pop();
      if (!previous) throw fault(REFUSALS.nothing_to_undo);
      at = previous;
      undos++;
    } else {
      const refusal = check(at, action);
      if (refusal) throw fault(REFUSALS[refusal]);
      before.push(at);
      at = play(at, action, cards);
      moves++;
    }
    return frame(action);
  };

  return [frame(), ...actions.map(apply)];
}
