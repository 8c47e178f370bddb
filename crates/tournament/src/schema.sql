-- The files of bots and maps as they were played, so that any match can be played again.
CREATE TABLE sources (
    hash TEXT PRIMARY KEY,
    snapshot TEXT NOT NULL -- JSON
);

CREATE TABLE entrants (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    source_hash TEXT NOT NULL REFERENCES sources,
    parameters TEXT NOT NULL, -- JSON
    fault TEXT
);

CREATE TABLE settings (
    id TEXT PRIMARY KEY,
    version TEXT NOT NULL,
    world TEXT NOT NULL,
    map TEXT NOT NULL,
    map_hash TEXT NOT NULL REFERENCES sources,
    mode TEXT NOT NULL,
    ticks INTEGER,
    score_limit INTEGER,
    team_size INTEGER NOT NULL
);

-- Columns that end in 0 and 1 are the two sides, in seat order.
CREATE TABLE matches (
    id TEXT PRIMARY KEY,
    setting TEXT NOT NULL REFERENCES settings,
    entrant0 TEXT NOT NULL REFERENCES entrants,
    entrant1 TEXT NOT NULL REFERENCES entrants,
    seed INTEGER NOT NULL, -- the seed's 64 bits, as a signed number
    winner INTEGER, -- 0, 1, or NULL for a draw
    game_seconds REAL NOT NULL,
    state_hash TEXT NOT NULL,
    unrepeatable INTEGER NOT NULL,
    score0 INTEGER NOT NULL,
    kills0 INTEGER NOT NULL,
    deaths0 INTEGER NOT NULL,
    errors0 INTEGER NOT NULL,
    forfeit0 TEXT,
    score1 INTEGER NOT NULL,
    kills1 INTEGER NOT NULL,
    deaths1 INTEGER NOT NULL,
    errors1 INTEGER NOT NULL,
    forfeit1 TEXT
) WITHOUT ROWID;

CREATE VIEW results AS
SELECT m.id, s.version, s.world, s.map, s.mode, m.seed,
       a.name AS name0, a.source_hash AS source_hash0, b.name AS name1, b.source_hash AS source_hash1,
       m.winner, m.score0, m.score1, m.forfeit0, m.forfeit1
FROM matches m
JOIN settings s ON s.id = m.setting
JOIN entrants a ON a.id = m.entrant0
JOIN entrants b ON b.id = m.entrant1;
