import { useEffect, useState } from "preact/hooks";
import { countUpTo } from "./timeline";

export interface Playback {
  /** How many actions have been played, of `total`. */
  played: number;
  total: number;
  time: number;
  duration: number;
  playing: boolean;
  speed: number;
  setSpeed: (speed: number) => void;
  toggle: () => void;
  /** Pauses at a time. */
  seek: (time: number) => void;
  /** Pauses after that many actions. */
  stepTo: (played: number) => void;
}

const TICK_MS = 50;

/** A place on a timeline whose actions fall at `times`. */
export function usePlayback(times: readonly number[], duration: number, firstSpeed: number): Playback {
  const [at, setAt] = useState({ time: 0, played: 0 });
  const [wanted, setWanted] = useState(false);
  const [speed, setSpeed] = useState(firstSpeed);
  const ended = at.time >= duration && at.played === times.length;
  const playing = wanted && !ended;
  const atTime = (time: number) => ({ time: Math.min(time, duration), played: countUpTo(times, time) });

  useEffect(() => {
    if (!playing) return;
    let last = performance.now();
    const timer = setInterval(() => {
      const elapsed = performance.now() - last;
      last += elapsed;
      setAt(({ time }) => atTime(time + elapsed * speed));
    }, TICK_MS);
    return () => clearInterval(timer);
  }, [playing, speed, times]);

  return {
    ...at,
    total: times.length,
    duration,
    playing,
    speed,
    setSpeed,
    toggle() {
      if (ended) setAt({ time: 0, played: 0 });
      setWanted(!playing);
    },
    seek(time) {
      setWanted(false);
      setAt(atTime(time));
    },
    stepTo(asked) {
      const played = Math.max(0, Math.min(asked, times.length));
      setWanted(false);
      setAt({ played, time: times[played - 1] ?? 0 });
    },
  };
}
