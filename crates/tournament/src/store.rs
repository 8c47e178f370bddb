//! Results in SQLite, one transaction for each match. `schema.sql` describes the tables.

use std::path::Path;
use std::time::Duration;

use rusqlite::types::Type;
use rusqlite::{Connection, OptionalExtension, Row, TransactionBehavior, params};
use serde::de::DeserializeOwned;

use crate::identity::{VERSION, json};
use crate::{Entrant, Error, Fixture, Played, Setting, SideResult, Snapshot, Tournament};

/// "Frag", which marks a file as ours.
const APPLICATION_ID: i32 = 0x4672_6167;
const FORMAT: i32 = 1;
/// How long to wait for another run that is writing to the same file.
const BUSY_TIMEOUT: Duration = Duration::from_secs(30);

/// A stored match, with all that it takes to play it again.
#[derive(Clone, Debug, PartialEq)]
pub struct StoredMatch {
    /// The version of fraglog that played it.
    pub version: String,
    /// Where it was played.
    pub setting: Setting,
    /// In seat order.
    pub entrants: [Entrant; 2],
    /// Its seed.
    pub seed: u64,
    /// Its result.
    pub played: Played,
}

/// A database of results.
pub struct Store {
    connection: Connection,
    name: String,
}

impl Store {
    /// Opens the database at `path`, which is made if it does not exist.
    ///
    /// # Errors
    /// If the file cannot be used, or is not such a database. It is then left as it was.
    pub fn open(path: &Path) -> Result<Self, Error> {
        // SQLite reads `:memory:` and `file:…` as more than a file's name.
        Self::new(path.display().to_string(), Connection::open(Path::new(".").join(path)))
    }

    /// A database that is deleted when it is dropped. Only a little of it is kept in memory.
    ///
    /// # Errors
    /// If no temporary file can be made.
    pub fn temporary() -> Result<Self, Error> {
        Self::new("(temporary)".into(), Connection::open(""))
    }

    fn new(name: String, opened: rusqlite::Result<Connection>) -> Result<Self, Error> {
        let prepared = opened.map_err(Into::into).and_then(prepare);
        let connection = prepared
            .map_err(|cause| Error::Database { name: name.clone(), cause: cause.to_string() })?;
        Ok(Self { connection, name })
    }

    fn with<T>(&self, work: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T, Error> {
        work(&self.connection)
            .map_err(|cause| Error::Database { name: self.name.clone(), cause: cause.to_string() })
    }

    /// Stores the entrants and settings. Returns the names of those that have results here from
    /// other sources or parameters, which do not count.
    ///
    /// # Errors
    /// If the database cannot be written.
    pub fn register(&self, tournament: &Tournament) -> Result<Vec<String>, Error> {
        self.with(|database| {
            let transaction = database.unchecked_transaction()?;
            let add_sources = |snapshot: &Snapshot| {
                let hash = snapshot.hash();
                database
                    .execute("INSERT OR IGNORE INTO sources VALUES (?, ?)", (&hash, json(snapshot)))
                    .map(|_| hash)
            };
            let mut changed = Vec::new();
            for (entrant, id) in tournament.entrants().iter().zip(&tournament.entrant_ids) {
                let row = (
                    id,
                    &entrant.name,
                    add_sources(&entrant.program)?,
                    json(&entrant.parameters),
                    &entrant.fault,
                );
                let is_new = database
                    .execute("INSERT OR IGNORE INTO entrants VALUES (?, ?, ?, ?, ?)", row)?
                    > 0;
                if is_new
                    && database
                        .prepare("SELECT 1 FROM entrants WHERE name = ? AND id <> ?")?
                        .exists((&entrant.name, id))?
                {
                    changed.push(entrant.name.clone());
                }
            }
            for (setting, id) in tournament.settings().iter().zip(&tournament.setting_ids) {
                let Setting { world, map_name, map, mode, ticks, score_limit, team_size } = setting;
                database.execute(
                    "INSERT OR IGNORE INTO settings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    (
                        id,
                        VERSION,
                        world,
                        map_name,
                        add_sources(map)?,
                        mode.name(),
                        ticks,
                        score_limit,
                        team_size,
                    ),
                )?;
            }
            transaction.commit().map(|()| changed)
        })
    }

    /// A second result for the same fixture is ignored.
    pub(crate) fn insert(
        &self,
        tournament: &Tournament,
        fixture: &Fixture,
        played: &Played,
    ) -> Result<(), Error> {
        let ([first, second], [a, b]) =
            (fixture.seats.map(|entrant| &tournament.entrant_ids[entrant]), &played.sides);
        self.with(|database| {
            let insert = "INSERT OR IGNORE INTO matches VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
            #[rustfmt::skip]
            let row = params![
                fixture.id, tournament.setting_ids[fixture.setting], first, second, fixture.seed.cast_signed(),
                played.winner().map(|seat| seat as u8), played.game_seconds, played.state_hash, played.unrepeatable,
                a.score, a.kills, a.deaths, a.errors, a.forfeit,
                b.score, b.kills, b.deaths, b.errors, b.forfeit,
            ];
            database.prepare_cached(insert)?.execute(row).map(drop)
        })
    }

    /// The result of the match with this id, if it has been played.
    ///
    /// # Errors
    /// If the database cannot be read.
    pub fn get(&self, id: &str) -> Result<Option<Played>, Error> {
        self.with(|database| {
            database
                .prepare_cached("SELECT * FROM matches WHERE id = ?")?
                .query_row([id], played)
                .optional()
        })
    }

    /// The match whose id begins with `prefix`.
    ///
    /// # Errors
    /// If there is none, or more than one.
    pub fn find(&self, prefix: &str) -> Result<StoredMatch, Error> {
        let mut found = self.with(|database| {
            let mut query = database.prepare(
                "SELECT * FROM matches WHERE id >= lower(?1) AND id < lower(?1) || 'g' LIMIT 2",
            )?;
            query
                .query_map([prefix], |row| stored_match(database, row))?
                .collect::<Result<Vec<_>, _>>()
        })?;
        match (found.pop(), found.is_empty()) {
            (Some(only), true) => Ok(only),
            (Some(_), false) => Err(Error::NoSuchMatch(format!(
                "several matches have an id that begins with `{prefix}`"
            ))),
            (None, _) => Err(Error::NoSuchMatch(format!(
                "`{}` has no match with the id `{prefix}`",
                self.name
            ))),
        }
    }
}

fn prepare(mut connection: Connection) -> Result<Connection, world::Error> {
    connection.busy_timeout(BUSY_TIMEOUT)?;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let number = |pragma| transaction.pragma_query_value(None, pragma, |row| row.get::<_, i32>(0));
    match (number("application_id")?, number("user_version")?) {
        (APPLICATION_ID, FORMAT) => {}
        (APPLICATION_ID, other) => {
            return Err(format!("it has format {other}, and this fraglog reads {FORMAT}").into());
        }
        (0, 0) if !transaction.prepare("SELECT 1 FROM sqlite_schema")?.exists(())? => {
            transaction.execute_batch(include_str!("schema.sql"))?;
            transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
            transaction.pragma_update(None, "user_version", FORMAT)?;
        }
        _ => return Err("it belongs to another program".into()),
    }
    transaction.commit()?;
    // A commit then needs no wait for the disk. A kill loses nothing, and a power cut only the
    // last matches, which are played again.
    connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")?;
    Ok(connection)
}

fn played(row: &Row<'_>) -> rusqlite::Result<Played> {
    let side = |first: usize| -> rusqlite::Result<_> {
        Ok(SideResult {
            score: row.get(first)?,
            kills: row.get(first + 1)?,
            deaths: row.get(first + 2)?,
            errors: row.get(first + 3)?,
            forfeit: row.get(first + 4)?,
        })
    };
    Ok(Played {
        game_seconds: row.get(6)?,
        state_hash: row.get(7)?,
        unrepeatable: row.get(8)?,
        sides: [side(9)?, side(14)?],
    })
}

fn stored_match(database: &Connection, row: &Row<'_>) -> rusqlite::Result<StoredMatch> {
    let entrant = |column: &str| {
        let query = "SELECT * FROM entrants JOIN sources ON hash = source_hash WHERE id = ?";
        database.query_row(query, [row.get::<_, String>(column)?], |row| {
            let (program, parameters) =
                (from_json(row, "snapshot")?, from_json(row, "parameters")?);
            Ok(Entrant { name: row.get("name")?, program, parameters, fault: row.get("fault")? })
        })
    };
    let query = "SELECT *, json_quote(mode) AS quoted_mode FROM settings JOIN sources ON hash = map_hash WHERE id = ?";
    let (version, setting) =
        database.query_row(query, [row.get::<_, String>("setting")?], |row| {
            let setting = Setting {
                world: row.get("world")?,
                map_name: row.get("map")?,
                map: from_json(row, "snapshot")?,
                mode: from_json(row, "quoted_mode")?,
                ticks: row.get("ticks")?,
                score_limit: row.get("score_limit")?,
                team_size: row.get("team_size")?,
            };
            Ok((row.get("version")?, setting))
        })?;
    let (entrants, seed) =
        ([entrant("entrant0")?, entrant("entrant1")?], row.get::<_, i64>("seed")?.cast_unsigned());
    Ok(StoredMatch { version, setting, entrants, seed, played: played(row)? })
}

fn from_json<T: DeserializeOwned>(row: &Row<'_>, column: &str) -> rusqlite::Result<T> {
    let index = row.as_ref().column_index(column)?;
    let parsed = serde_json::from_str(&row.get::<_, String>(index)?);
    parsed
        .map_err(|cause| rusqlite::Error::FromSqlConversionFailure(index, Type::Text, cause.into()))
}
