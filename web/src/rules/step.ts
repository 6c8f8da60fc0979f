import type { Move, Step } from "./action";
import {
  type Card,
  COLUMNS,
  type Column,
  columnOf,
  FACE_DOWN_AT_START,
  heightOf,
  isWon,
  movable,
  type Position,
  RUN_LENGTH,
  rankOf,
  STOCK_ROWS,
  suitOf,
  UNKNOWN,
} from "./position";

/** The server's reject codes for the rules, with what to tell the player. */
export const REFUSALS = {
  not_racing: "This game is already won.",
  bad_column: "Cards move from one of the ten columns to another.",
  bad_count: "That column does not have that many cards face up.",
  not_a_run: "Cards move together only if they are of one suit and in order.",
  wrong_rank: "A card goes on a card one rank higher, or in an empty column.",
  stock_empty: "The stock is empty.",
  too_few_cards: "Too few cards are left to fill every column, so the stock cannot be dealt.",
  empty_column: "Put a card in every empty column before you deal.",
  nothing_to_undo: "There is nothing to undo.",
} as const;

export type Refusal = keyof typeof REFUSALS;

const LAID_OUT = FACE_DOWN_AT_START + COLUMNS;

/** Says why the rules refuse a step, if they do. */
export function check(position: Position, step: Step): Refusal | undefined {
  if (isWon(position)) return "not_racing";
  return step.type === "deal" ? checkDeal(position) : checkMove(position, step);
}

function checkMove(position: Position, { from, to, count }: Move): Refusal | undefined {
  const source = position.columns[from];
  const target = position.columns[to];
  if (!source || !target || from === to) return "bad_column";
  const head = source.up[source.up.length - count];
  if (!head) return "bad_count";
  if (count > movable(source)) return "not_a_run";
  const last = target.up.at(-1);
  return last && rankOf(last) !== rankOf(head) + 1 ? "wrong_rank" : undefined;
}

function checkDeal({ columns, stock }: Position): Refusal | undefined {
  if (stock === 0) return "stock_empty";
  const heights = columns.map(heightOf);
  if (heights.reduce((a, b) => a + b) < COLUMNS) return "too_few_cards";
  return heights.includes(0) ? "empty_column" : undefined;
}

/** Lays out a deck. */
export function layOut(deck: readonly Card[]): Position {
  const column = (_: unknown, c: number): Column => {
    const down = Math.floor((LAID_OUT - 1 - c) / COLUMNS);
    return { down, up: [deck[down * COLUMNS + c] ?? UNKNOWN] };
  };
  return { columns: Array.from({ length: COLUMNS }, column), stock: STOCK_ROWS, runs: [] };
}

/**
 * Plays a step that `check` has passed, with its flips and removals. Without the
 * deck, which a player never has, the cards that come to light are UNKNOWN.
 */
export function play(position: Position, step: Step, deck: readonly Card[] = []): Position {
  const runs = [...position.runs];
  const cardsAfter = ({ up }: Column, c: number): readonly Card[] => {
    if (step.type === "deal")
      return [...up, deck[LAID_OUT + (STOCK_ROWS - position.stock) * COLUMNS + c] ?? UNKNOWN];
    if (c === step.from) return up.slice(0, -step.count);
    return c === step.to ? [...up, ...columnOf(position, step.from).up.slice(-step.count)] : up;
  };
  const columns = position.columns.map((column, c): Column => {
    const { down } = column;
    let up = cardsAfter(column, c);
    if (up === column.up) return column;
    if (movable({ down, up }) === RUN_LENGTH) {
      runs.push(suitOf(up.at(-1) ?? UNKNOWN));
      up = up.slice(0, -RUN_LENGTH);
    }
    if (up.length > 0 || down === 0) return { down, up };
    return { down: down - 1, up: [deck[(down - 1) * COLUMNS + c] ?? UNKNOWN] };
  });
  return { columns, stock: position.stock - (step.type === "deal" ? 1 : 0), runs };
}
