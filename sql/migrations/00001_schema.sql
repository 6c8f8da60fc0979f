-- +goose Up

CREATE TABLE players (
    id            text COLLATE "C" PRIMARY KEY,
    name          text NOT NULL,
    username      text UNIQUE,
    password_hash text,
    knows_spider  boolean NOT NULL DEFAULT false,
    banned        boolean NOT NULL DEFAULT false,
    -- A deleted player's row stays, emptied, because other players' races point to it.
    deleted       boolean NOT NULL DEFAULT false,
    created_at    timestamptz NOT NULL DEFAULT now(),
    seen_at       timestamptz NOT NULL DEFAULT now(),
    -- Set when open sockets must be checked again, on whichever node they are.
    changed_at    timestamptz
);
CREATE INDEX players_changed ON players (changed_at) WHERE changed_at IS NOT NULL;

-- Only SHA-256 hashes are stored. A token with link_until is a one-time link, good for nothing else.
CREATE TABLE tokens (
    hash       bytea PRIMARY KEY,
    player_id  text COLLATE "C" NOT NULL REFERENCES players ON DELETE CASCADE,
    link_until timestamptz
);
CREATE INDEX tokens_player ON tokens (player_id);

-- One row: the key with which nodes sign what they pass to each other.
CREATE TABLE cluster (secret text NOT NULL);
INSERT INTO cluster VALUES (gen_random_uuid()::text || gen_random_uuid()::text);

CREATE TABLE nodes (
    id         text COLLATE "C" PRIMARY KEY,
    url        text NOT NULL,
    seen_at    timestamptz NOT NULL DEFAULT now(),
    expires_at timestamptz NOT NULL,
    replaced   boolean NOT NULL DEFAULT false
);

CREATE TABLE lobbies (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    code        text COLLATE "C" NOT NULL UNIQUE,
    watch_id    text COLLATE "C" NOT NULL UNIQUE,
    created_by  text COLLATE "C" NOT NULL,
    -- A copy of what the log says, for finding and listing lobbies.
    summary     jsonb NOT NULL,
    -- Seats that quick match has lately handed out, and that may not be taken yet.
    promised    integer NOT NULL DEFAULT 0,
    promised_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX lobbies_creator ON lobbies (created_by);
CREATE INDEX lobbies_race ON lobbies ((summary ->> 'race'));
CREATE INDEX lobbies_people ON lobbies USING gin ((summary -> 'people'));
CREATE INDEX lobbies_public ON lobbies (id) WHERE summary ? 'public';

-- Every commit rewrites a lobby's head, so it has a narrow row with room beside it.
CREATE TABLE logs (
    lobby_id   bigint PRIMARY KEY REFERENCES lobbies ON DELETE CASCADE,
    epoch      bigint NOT NULL DEFAULT 0,
    head       bigint NOT NULL,
    node_id    text COLLATE "C",
    -- When a lobby without a node has its next deadline.
    wake_at    timestamptz,
    -- Since when nobody could play, until an append has taken that off the clock.
    down_since timestamptz
) WITH (fillfactor = 30);
CREATE INDEX logs_node ON logs (node_id) WHERE node_id IS NOT NULL;
CREATE INDEX logs_wake ON logs (wake_at) WHERE wake_at IS NOT NULL;

-- No foreign key: the fenced append already proves that the lobby is there.
CREATE TABLE events (
    lobby_id bigint NOT NULL,
    seq      bigint NOT NULL,
    data     bytea NOT NULL,
    PRIMARY KEY (lobby_id, seq)
);

-- The pool of verified deals that nobody has had yet.
CREATE TABLE deals (
    seed       text COLLATE "C" PRIMARY KEY,
    suits      smallint NOT NULL,
    line       text NOT NULL,
    -- When a node last set out to shorten the line.
    claimed_at timestamptz NOT NULL DEFAULT '-infinity',
    shortened  boolean NOT NULL DEFAULT false
);

CREATE TABLE races (
    id        text COLLATE "C" PRIMARY KEY,
    starts_at timestamptz NOT NULL,
    ended_at  timestamptz NOT NULL,
    day       date,
    racers    smallint NOT NULL,
    ranked    boolean NOT NULL,
    origin    text NOT NULL,
    seed      text NOT NULL,
    settings  json NOT NULL,
    line      bytea NOT NULL
);

CREATE TABLE results (
    ended_at      timestamptz NOT NULL,
    time_ms       bigint NOT NULL,
    score         integer NOT NULL,
    rating_before integer,
    rating_after  integer,
    -- The row's position in the record. Unlike the place, it has no ties.
    seat          smallint NOT NULL,
    suits         smallint NOT NULL,
    place         smallint NOT NULL,
    moves         smallint NOT NULL,
    undos         smallint NOT NULL,
    hints         smallint NOT NULL,
    runs          smallint NOT NULL,
    face_down     smallint NOT NULL,
    permille      smallint NOT NULL,
    provisional   boolean NOT NULL,
    kicked        boolean NOT NULL,
    clock_stopped boolean NOT NULL,
    -- It counts in a profile: the deal was neither known nor chosen.
    unseen        boolean NOT NULL,
    struck        boolean NOT NULL DEFAULT false,
    race_id       text COLLATE "C" NOT NULL REFERENCES races,
    -- One of these three says whose game it was.
    player_id     text COLLATE "C" REFERENCES players,
    ghost_of      text COLLATE "C" REFERENCES players,
    bot           jsonb,
    status        text NOT NULL,
    actions       bytea NOT NULL,
    PRIMARY KEY (race_id, seat)
);
CREATE INDEX results_player ON results (player_id, ended_at, race_id);
CREATE INDEX results_ghost ON results (ghost_of) WHERE ghost_of IS NOT NULL;

CREATE TABLE ratings (
    player_id text COLLATE "C" NOT NULL REFERENCES players,
    suits     smallint NOT NULL,
    mu        double precision NOT NULL,
    sigma     double precision NOT NULL,
    races     integer NOT NULL,
    PRIMARY KEY (player_id, suits)
);

-- A player's line on a leaderboard. The lowest (major, minor) comes first.
CREATE TABLE entries (
    -- Such as score/2/all, time/4/day/2026-12-25 or daily/1/2026-12-25.
    board     text COLLATE "C" NOT NULL,
    player_id text COLLATE "C" NOT NULL REFERENCES players,
    major     integer NOT NULL,
    minor     bigint NOT NULL,
    race_id   text COLLATE "C" NOT NULL,
    -- When nobody can ask for this board any more.
    keep_until date,
    PRIMARY KEY (player_id, board)
);
CREATE INDEX entries_order ON entries (board, major, minor, player_id);
CREATE INDEX entries_expiry ON entries (keep_until) WHERE keep_until IS NOT NULL;

-- How many entries share a major. Majors are few, so a place is a short sum however long the board is.
CREATE TABLE entry_counts (
    board   text COLLATE "C" NOT NULL,
    major   integer NOT NULL,
    entries integer NOT NULL,
    PRIMARY KEY (board, major)
) WITH (fillfactor = 70);

-- +goose StatementBegin
CREATE FUNCTION count_entry() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    IF TG_OP <> 'INSERT' THEN
        DELETE FROM entry_counts WHERE board = OLD.board AND major = OLD.major AND entries = 1;
        UPDATE entry_counts SET entries = entries - 1 WHERE board = OLD.board AND major = OLD.major;
    END IF;
    IF TG_OP <> 'DELETE' THEN
        INSERT INTO entry_counts VALUES (NEW.board, NEW.major, 1)
        ON CONFLICT (board, major) DO UPDATE SET entries = entry_counts.entries + 1;
    END IF;
    RETURN NULL;
END
$$;
-- +goose StatementEnd
CREATE TRIGGER entries_counted AFTER INSERT OR DELETE OR UPDATE OF major ON entries
    FOR EACH ROW EXECUTE FUNCTION count_entry();

CREATE TABLE dailies (
    day   date NOT NULL,
    suits smallint NOT NULL,
    seed  text NOT NULL,
    line  text NOT NULL,
    PRIMARY KEY (day, suits)
);

-- A player's one ranked attempt at a daily deal.
CREATE TABLE attempts (
    player_id text COLLATE "C" NOT NULL REFERENCES players,
    day       date NOT NULL,
    suits     smallint NOT NULL,
    race_id   text COLLATE "C" NOT NULL,
    running   boolean NOT NULL DEFAULT true,
    PRIMARY KEY (player_id, day, suits),
    FOREIGN KEY (day, suits) REFERENCES dailies
);
CREATE INDEX attempts_running ON attempts (day, suits) WHERE running;

CREATE TABLE postmortems (
    race_id    text COLLATE "C" NOT NULL REFERENCES races,
    racer      text COLLATE "C" NOT NULL,
    report     jsonb NOT NULL,
    touched_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (race_id, racer)
);
