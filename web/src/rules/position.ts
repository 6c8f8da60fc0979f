/** A card in text notation, such as "TS", or UNKNOWN. */
export type Card = string;
export type Suit = "S" | "H" | "D" | "C";

/** A face-up card that the viewer has not been told. */
export const UNKNOWN: Card = "??";
export const RANKS = "A23456789TJQK";
export const COLUMNS = 10;
export const STOCK_ROWS = 5;
export const RUN_LENGTH = 13;
export const RUNS_TO_WIN = 8;
export const FACE_DOWN_AT_START = 44;

export interface Column {
  readonly down: number;
  /** The deepest card first. */
  readonly up: readonly Card[];
}

/** What a player sees of the cards. The server's boards have this shape. */
export interface Position {
  readonly columns: readonly Column[];
  /** Rows left to deal. */
  readonly stock: number;
  readonly runs: readonly Suit[];
}

const EMPTY: Column = { down: 0, up: [] };

/** 1 for an Ace to 13 for a King. An unknown card gives NaN, so it fits nowhere. */
export const rankOf = (card: Card): number => RANKS.indexOf(card.charAt(0)) + 1 || Number.NaN;
export const suitOf = (card: Card): Suit => card.charAt(1) as Suit;

export const columnOf = (position: Position, column: number): Column => position.columns[column] ?? EMPTY;
export const heightOf = (column: Column): number => column.down + column.up.length;
export const isWon = (position: Position): boolean => position.runs.length === RUNS_TO_WIN;

/** Whether `card` extends a run that ends in `above`. */
export function continues(card: Card | undefined, above: Card | undefined): boolean {
  return !!card && !!above && suitOf(card) === suitOf(above) && rankOf(card) + 1 === rankOf(above);
}

/** Counts the cards at the end of a column that can move together. */
export function movable({ up }: Column): number {
  if (up.length === 0 || up.at(-1) === UNKNOWN) return 0;
  let count = 1;
  while (continues(up[up.length - count], up[up.length - count - 1])) count++;
  return count;
}

export const faceDown = (position: Position): number =>
  position.columns.reduce((sum, { down }) => sum + down, 0);

/** From 0 to 1 at a win: cards turned up, and face-up cards joined in suit. */
export function progress(position: Position): number {
  let links = position.runs.length * (RUN_LENGTH - 1);
  for (const { up } of position.columns) links += up.filter((card, i) => continues(card, up[i - 1])).length;
  return (
    (FACE_DOWN_AT_START - faceDown(position) + links) / (FACE_DOWN_AT_START + RUNS_TO_WIN * (RUN_LENGTH - 1))
  );
}

/** Equal for two positions of one deck in which the cards lie alike. */
export function keyOf(position: Position): string {
  return `${position.columns.map(({ down, up }) => down + up.join("")).join("/")}/${position.stock}`;
}

/**
 * Reads a position drawn a column a string, with # for a face-down card: "# # KS QS".
 * Columns left out are empty.
 */
export function drawn(columns: readonly string[], stock = 0, runs: readonly Suit[] = []): Position {
  const read = (_: unknown, c: number): Column => {
    const words = (columns[c] ?? "").split(" ").filter(Boolean);
    const up = words.filter((word) => word !== "#");
    return { down: words.length - up.length, up };
  };
  return { columns: Array.from({ length: COLUMNS }, read), stock, runs };
}
