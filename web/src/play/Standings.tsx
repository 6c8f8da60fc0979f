import type { Standing } from "../api";
import { finishTime, ordinal, percent, statusNames } from "../ui/format";
import { Name } from "../ui/Name";
import { byProgress } from "./feed";
import type { Session } from "./session";

function detail({ status, place, time_ms, runs, face_down, score }: Standing): string {
  if (status === "won") return `${ordinal(place)} · ${finishTime(time_ms)} · ${score} points`;
  return `${status === "racing" ? "" : `${statusNames[status]} · `}${runs}/8 runs · ${face_down} face down`;
}

interface Props {
  session: Session;
  /** Makes each row a button. */
  onChoose?: (player: string) => void;
  chosen?: string;
}

/** The race as it runs, with the furthest on first. */
export function Standings({ session, onChoose, chosen }: Props) {
  const standings = byProgress(session.standings.value);
  const { you, lobby } = session.state.value ?? {};
  const among = standings.map(({ player }) => player);
  return (
    <ol class="standings" aria-label="Standings">
      {standings.map((standing) => {
        const { player, progress, status } = standing;
        const away =
          status === "racing" &&
          !player.bot &&
          lobby?.players.some((seat) => seat.id === player.id && !seat.connected);
        const row = (
          <>
            <Name player={player} among={among} you={player.id === you} />
            <b>{percent(progress)}</b>
            <span class="standings-bar">
              <span style={{ scale: `${progress} 1` }} />
            </span>
            <span class="note">
              {away && "Away · "}
              {detail(standing)}
            </span>
          </>
        );
        return (
          <li key={player.id} data-status={status}>
            {onChoose ? (
              <button type="button" aria-pressed={player.id === chosen} onClick={() => onChoose(player.id)}>
                {row}
              </button>
            ) : (
              <div>{row}</div>
            )}
          </li>
        );
      })}
    </ol>
  );
}
