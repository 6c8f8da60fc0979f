import type { RaceRecord, Result } from "../../api";
import { type Frame, replay } from "../../rules/replay";

/** One racer's game within the race. */
export interface Track {
  result: Result;
  /** The start, and the game after each action. */
  frames: Frame[];
  /** For each action, where it falls among all of the race's. */
  turns: number[];
}

export interface Timeline {
  tracks: Track[];
  /** When each of the race's actions was made, in order. */
  times: number[];
}

/** Counts the values in an ascending list that are at most `limit`. */
export function countUpTo(ascending: readonly number[], limit: number): number {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((ascending[middle] ?? 0) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Replays the games and merges their actions. It throws if the rules refuse one. */
export function timelineOf(deck: string, results: Result[], mode: RaceRecord["settings"]["mode"]): Timeline {
  const tracks = results.map((result): Track => {
    const words = (result.actions ?? []).map(({ action }) => action);
    return { result, frames: replay(deck, words, mode), turns: [] };
  });
  const events = tracks
    .flatMap((track) => (track.result.actions ?? []).map(({ t_ms }) => ({ t_ms, track })))
    .sort((a, b) => a.t_ms - b.t_ms);
  for (const [turn, { track }] of events.entries()) track.turns.push(turn);
  return { tracks, times: events.map(({ t_ms }) => t_ms) };
}

/** A racer's game once the race's first `played` actions are made. */
export const frameAt = (track: Track, played: number) => track.frames[countUpTo(track.turns, played - 1)];

/** The racer who alone has the most progress, if any. */
export function leaderAt(tracks: Track[], played: number): Track | undefined {
  const progress = tracks.map((track) => frameAt(track, played)?.progress ?? 0);
  const most = Math.max(...progress);
  return progress.indexOf(most) === progress.lastIndexOf(most) ? tracks[progress.indexOf(most)] : undefined;
}

/** How often the lead passed from one racer to another. Drawing level does not take it. */
export function leadChanges({ tracks, times }: Timeline): number {
  const leaders = times.flatMap((_, turn) => leaderAt(tracks, turn + 1) ?? []);
  return leaders.filter((leader, i) => i > 0 && leader !== leaders[i - 1]).length;
}

/** The moves and deals of a game that were not taken back. */
export function standingSteps({ actions = [] }: Result): string[] {
  const steps: string[] = [];
  for (const { action } of actions) {
    if (action === "undo") steps.pop();
    else if (action !== "hint") steps.push(action);
  }
  return steps;
}
