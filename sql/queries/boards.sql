-- name: EntryPost :exec
-- A win adds up, a rating replaces, and anything else keeps the best.
INSERT INTO entries (board, player_id, major, minor, race_id, keep_until)
SELECT board, player_id, major, minor, race_id, nullif(keep_until, '0001-01-01')
FROM (
    SELECT unnest(@boards::text[]) AS board, unnest(@players::text[]) AS player_id, unnest(@majors::int[]) AS major,
           unnest(@minors::bigint[]) AS minor, unnest(@races::text[]) AS race_id, unnest(@keep_until::date[]) AS keep_until
) posted
ON CONFLICT (player_id, board) DO UPDATE
SET major = excluded.major + CASE WHEN entries.board LIKE 'wins/%' THEN entries.major ELSE 0 END,
    minor = excluded.minor, race_id = excluded.race_id
WHERE entries.board LIKE 'wins/%' OR entries.board LIKE 'rating/%'
   OR (excluded.major, excluded.minor) < (entries.major, entries.minor);

-- name: EntryPage :many
SELECT player_id, name, major, minor, race_id
FROM (
    SELECT * FROM entries
    WHERE board = @board AND (major, minor, player_id) > (@major::int, @minor::bigint, @player_id::text)
    ORDER BY major, minor, player_id LIMIT @most::int
) page JOIN players ON players.id = page.player_id
ORDER BY major, minor, player_id;

-- name: EntryGet :one
SELECT player_id, name, major, minor, race_id FROM entries JOIN players ON players.id = entries.player_id
WHERE player_id = @player_id AND board = @board;

-- name: EntryPlace :one
SELECT (1
    + (SELECT coalesce(sum(c.entries), 0) FROM entry_counts c WHERE c.board = @board::text AND c.major < @major::int)
    + (SELECT count(*) FROM entries e WHERE e.board = @board::text AND e.major = @major::int AND e.minor < @minor::bigint)
)::int;

-- name: EntryListBests :many
SELECT board, major, minor, race_id FROM entries WHERE player_id = @player_id AND board LIKE '%/all';

-- name: EntryDeleteOfPlayer :exec
DELETE FROM entries WHERE player_id = @player_id;

-- name: EntrySweep :exec
DELETE FROM entries WHERE (player_id, board) IN (
    SELECT player_id, board FROM entries WHERE keep_until < (now() AT TIME ZONE 'UTC')::date LIMIT 500
);

-- name: RatingList :many
SELECT * FROM ratings WHERE player_id = ANY(@players::text[]) AND suits = ANY(@suits::smallint[]);

-- name: RatingSet :exec
INSERT INTO ratings (player_id, suits, mu, sigma, races)
SELECT unnest(@players::text[]), @suits::smallint, unnest(@mus::float8[]), unnest(@sigmas::float8[]), unnest(@races::int[])
ON CONFLICT (player_id, suits) DO UPDATE SET mu = excluded.mu, sigma = excluded.sigma, races = excluded.races;

-- name: RatingDeleteOfPlayer :exec
DELETE FROM ratings WHERE player_id = @player_id;
