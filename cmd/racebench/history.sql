-- Invents a past for the players who are there and for more, up to :players:
-- ten one-suit results each on average, all of them today, so that every board is as long as it can be.
SET session_replication_role = replica; -- no triggers or foreign keys while loading
SET work_mem = '256MB';
SELECT setseed(0.5);

INSERT INTO players (id, name)
SELECT left(md5('player' || i), 14), 'Player ' || i FROM generate_series((SELECT count(*) + 1 FROM players), :players) i;

CREATE TEMPORARY TABLE numbered AS SELECT id, row_number() OVER (ORDER BY id) - 1 AS number FROM players;
ANALYZE numbered;

INSERT INTO races (id, starts_at, ended_at, racers, ranked, origin, seed, settings, line)
SELECT left(md5('race' || i), 14), now(), now(), 4, true, 'fresh', md5('seed' || i), '{}', decode(repeat('00', 200), 'hex')
FROM generate_series(0, :players * 10 / 4) i;

-- Everyone plays once, and some play far more than others. Scores and times cluster, as real ones do.
INSERT INTO results (
    race_id, seat, player_id, ended_at, suits, unseen, place, status, score, moves, undos, hints,
    runs, face_down, permille, time_ms, kicked, clock_stopped, rating_before, rating_after, provisional, actions
)
SELECT left(md5('race' || i / 4), 14), i % 4, numbered.id, now() - (:players * 10 - i) * interval '1 ms', 1, true, i % 4 + 1, 'won',
       1300 - moves, moves, 0, 0, 8, 0, 1000, time_ms, false, false, rating - 10, rating, false, decode(repeat('00', 500), 'hex')
FROM (
    SELECT i, CASE WHEN i < :players THEN i ELSE floor(:players * random() ^ 1.5) END AS number,
           (95 + 50 * (random() + random()))::int AS moves, (120000 + 300000 * (random() + random()))::int AS time_ms,
           (1000 + 500 * (random() + random()))::int AS rating
    FROM generate_series(0, :players * 10 - 1) i
) made JOIN numbered ON numbered.number = made.number::bigint
ORDER BY i;

CREATE TEMPORARY TABLE bests AS
SELECT player_id, max(score) AS score, min(time_ms) AS time_ms, 1 + count(*) FILTER (WHERE place = 1) AS wins,
       avg(rating_after)::int AS rating, count(*) AS races, max(race_id) AS race_id
FROM results GROUP BY player_id;

INSERT INTO ratings SELECT player_id, 1, 25, 3, races FROM bests;

INSERT INTO entries (board, player_id, major, minor, race_id)
SELECT board, player_id, major, minor, race_id
FROM bests, (SELECT now() AT TIME ZONE 'UTC' AS today) clock, LATERAL (
    SELECT name || '/1/' || period, major, minor
    FROM (VALUES ('score', -score, 0), ('time', time_ms / 4000, time_ms), ('wins', -wins, 0)) boards (name, major, minor),
         unnest(ARRAY['all', 'day/' || today::date, 'week/' || date_trunc('week', today)::date]) period
    UNION ALL VALUES ('rating/1/all', -rating, 0), ('daily/1/' || today::date, -score, time_ms)
) entry (board, major, minor);

INSERT INTO entry_counts SELECT board, major, count(*) FROM entries GROUP BY board, major;
RESET ALL;
