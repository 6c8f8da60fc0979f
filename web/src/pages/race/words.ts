import type { Action } from "../../rules/action";
import { count } from "../../ui/format";

const phrases = { deal: "a deal from the stock", undo: "an undo", hint: "a hint" };

/** An action as a phrase, with columns counted from 1 at the left. */
export function describeAction(action: Action): string {
  if (action.type !== "move") return phrases[action.type];
  return `${count(action.count, "card")} from column ${action.from + 1} to column ${action.to + 1}`;
}
