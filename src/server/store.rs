//! The SQLite database. Each change is on the disk before its method returns.

use std::error::Error;
use std::fs::{self, File};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rusqlite::types::FromSql;
use rusqlite::{Connection, OptionalExtension, Params, Transaction, params};
use serde::Serialize;
use serde::de::DeserializeOwned;
use strum::VariantArray;

use super::action::{Action, MatchId};
use super::secrets::{self, Hash};
use super::terms::Terms;
use crate::level::SideId;
use crate::online::{Refused, TestedBattle};

/// Each entry takes the database to its next version, so an entry never changes once it has been released.
const MIGRATIONS: [&str; 1] = ["
    CREATE TABLE matches (
        id INTEGER PRIMARY KEY, created INTEGER NOT NULL, is_over INTEGER NOT NULL DEFAULT 0, playtest INTEGER, report TEXT
    );
    CREATE INDEX unfinished_matches ON matches (id) WHERE NOT is_over;
    CREATE INDEX matches_of_playtest ON matches (playtest) WHERE playtest IS NOT NULL;
    CREATE TABLE terms (match_id INTEGER PRIMARY KEY, terms TEXT NOT NULL);
    CREATE TABLE actions (
        match_id INTEGER, number INTEGER, time INTEGER NOT NULL, action TEXT NOT NULL, PRIMARY KEY (match_id, number)
    ) WITHOUT ROWID;
    CREATE TABLE seats (token BLOB PRIMARY KEY, match_id INTEGER NOT NULL, side INTEGER NOT NULL, role INTEGER NOT NULL) WITHOUT ROWID;
    CREATE INDEX seats_of_match ON seats (match_id, side);
    CREATE TABLE playtests (id INTEGER PRIMARY KEY, designer BLOB UNIQUE NOT NULL, testers BLOB UNIQUE NOT NULL);
    CREATE TABLE versions (playtest INTEGER, number INTEGER, level TEXT NOT NULL, PRIMARY KEY (playtest, number));
"];

/// What a token is good for. The numbers are stored.
#[derive(Clone, Copy, PartialEq, VariantArray)]
pub enum Role {
    Invitation = 0,
    /// An invitation that has been played or looked through without being claimed, as a bot does.
    UsedInvitation = 1,
    Claimed = 2,
    Watcher = 3,
    /// A seat that was claimed with a used invitation.
    ClaimedAfterUse = 4,
}

#[derive(Clone, Copy)]
pub struct SeatRow {
    pub match_id: MatchId,
    pub side: SideId,
    pub role: Role,
}

pub struct StoredMatch {
    pub terms: Terms,
    pub created: i64,
    /// Each action has its time beside it.
    pub actions: Vec<(i64, Action)>,
}

pub struct Store {
    writer: Mutex<Connection>,
    /// Reading has a connection of its own, so that it never waits for the disk to finish a write.
    reader: Mutex<Connection>,
    /// A second server would hold its own copy of each match, so this lock keeps it out.
    _lock: File,
}

impl From<rusqlite::Error> for Refused {
    fn from(error: rusqlite::Error) -> Self {
        eprintln!("The database failed: {error}");
        let reason = "the server cannot use its storage, and its disk may be full; nothing has changed, so try again later";
        Self::new(Self::UNAVAILABLE, reason)
    }
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it is plain data")
}

fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, Refused> {
    serde_json::from_str(text)
        .map_err(|_| Refused::new(Refused::FAULT, "the server's record of this is damaged"))
}

fn lock(connection: &Mutex<Connection>) -> MutexGuard<'_, Connection> {
    connection.lock().unwrap_or_else(PoisonError::into_inner)
}

fn execute(transaction: &Transaction, sql: &str, values: impl Params) -> rusqlite::Result<()> {
    transaction.prepare_cached(sql)?.execute(values).map(drop)
}

fn insert_seat(transaction: &Transaction, token: &Hash, seat: SeatRow) -> rusqlite::Result<()> {
    let values = params![token, seat.match_id, seat.side.0, seat.role as u8];
    execute(
        transaction,
        "INSERT OR IGNORE INTO seats VALUES (?, ?, ?, ?)",
        values,
    )
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self, Box<dyn Error>> {
        fs::create_dir_all(folder)?;
        let lock = File::create(folder.join("lock"))?;
        lock.try_lock().map_err(|_| "another server is using it")?;
        let path = folder.join("driftfire.sqlite");
        let mut writer = Connection::open(&path)?;
        // The database holds the keys of the dice. Its other files take their permissions from it.
        secrets::keep_private(&path)?;
        let version: u32 = writer.pragma_query_value(None, "user_version", |row| row.get(0))?;
        let newest = MIGRATIONS.len() as u32;
        if version > newest {
            return Err(format!("its database is version {version}, which needs a newer Driftfire; this one reads up to version {newest}").into());
        }
        writer.pragma_update(None, "journal_mode", "WAL")?;
        writer.pragma_update(None, "synchronous", "FULL")?;
        for (next, migration) in (1..).zip(MIGRATIONS).skip(version as usize) {
            let transaction = writer.transaction()?;
            transaction.execute_batch(migration)?;
            transaction.pragma_update(None, "user_version", next)?;
            transaction.commit()?;
        }
        Ok(Self {
            writer: writer.into(),
            reader: Connection::open(&path)?.into(),
            _lock: lock,
        })
    }

    fn write<T>(
        &self,
        change: impl FnOnce(&Transaction) -> rusqlite::Result<T>,
    ) -> Result<T, Refused> {
        let mut writer = lock(&self.writer);
        let transaction = writer.transaction()?;
        let result = change(&transaction)?;
        transaction.commit()?;
        Ok(result)
    }

    /// Returns the first column of the first row, if there is one.
    fn value<T: FromSql>(&self, sql: &str, values: impl Params) -> Result<Option<T>, Refused> {
        let reader = lock(&self.reader);
        Ok(reader
            .prepare_cached(sql)?
            .query_row(values, |row| row.get(0))
            .optional()?)
    }

    fn pairs<A: FromSql, B: FromSql>(
        &self,
        sql: &str,
        values: impl Params,
    ) -> Result<Vec<(A, B)>, Refused> {
        let reader = lock(&self.reader);
        let mut statement = reader.prepare_cached(sql)?;
        let rows = statement.query_map(values, |row| Ok((row.get(0)?, row.get(1)?)))?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    fn count(&self, sql: &str, values: impl Params) -> Result<i64, Refused> {
        Ok(self.value(sql, values)?.unwrap_or(0))
    }
}

/// These methods store matches.
impl Store {
    pub fn unfinished_matches(&self) -> Result<i64, Refused> {
        self.count("SELECT count(*) FROM matches WHERE NOT is_over", [])
    }

    pub fn add_match(
        &self,
        terms: &Terms,
        time: i64,
        invitations: &[(SideId, Hash)],
    ) -> Result<MatchId, Refused> {
        let (playtest, terms) = (terms.playtest.map(|it| it.playtest), to_json(terms));
        self.write(|transaction| {
            execute(
                transaction,
                "INSERT INTO matches (created, playtest) VALUES (?, ?)",
                params![time, playtest],
            )?;
            let match_id = transaction.last_insert_rowid();
            execute(
                transaction,
                "INSERT INTO terms VALUES (?, ?)",
                params![match_id, terms],
            )?;
            for &(side, ref token) in invitations {
                let role = Role::Invitation;
                insert_seat(
                    transaction,
                    token,
                    SeatRow {
                        match_id,
                        side,
                        role,
                    },
                )?;
            }
            Ok(match_id)
        })
    }

    pub fn load_match(&self, id: MatchId) -> Result<StoredMatch, Refused> {
        let sql = "SELECT created, terms FROM matches JOIN terms ON id = match_id WHERE id = ?";
        let (created, terms): (i64, String) =
            (self.pairs(sql, [id])?.pop()).ok_or(rusqlite::Error::QueryReturnedNoRows)?;
        let rows = self.pairs::<i64, String>(
            "SELECT time, action FROM actions WHERE match_id = ? ORDER BY number",
            [id],
        )?;
        let actions = rows
            .iter()
            .map(|(time, action)| Ok((*time, from_json(action)?)));
        Ok(StoredMatch {
            terms: from_json(&terms)?,
            created,
            actions: actions.collect::<Result<_, Refused>>()?,
        })
    }

    /// Stores an action, with whether the match is now over and what its designer is now to be told of it.
    pub fn add_action(
        &self,
        id: MatchId,
        number: usize,
        (time, action): (i64, &Action),
        is_over: bool,
        report: Option<TestedBattle>,
    ) -> Result<(), Refused> {
        let (action, report) = (to_json(action), report.as_ref().map(to_json));
        self.write(|transaction| {
            execute(
                transaction,
                "INSERT INTO actions VALUES (?, ?, ?, ?)",
                params![id, number as i64, time, action],
            )?;
            if is_over || report.is_some() {
                execute(
                    transaction,
                    "UPDATE matches SET is_over = ?, report = ? WHERE id = ?",
                    params![is_over, report, id],
                )?;
            }
            Ok(())
        })
    }
}

/// These methods store seats, by the hashes of their tokens.
impl Store {
    pub fn seat(&self, token: &Hash) -> Result<Option<SeatRow>, Refused> {
        let reader = lock(&self.reader);
        let mut statement =
            reader.prepare_cached("SELECT match_id, side, role FROM seats WHERE token = ?")?;
        let row = statement.query_row([token], |row| {
            Ok((row.get(0)?, row.get(1)?, row.get::<_, u8>(2)?))
        });
        Ok(row.optional()?.and_then(|(match_id, side, role)| {
            let role = *Role::VARIANTS.iter().find(|&&it| it as u8 == role)?;
            Some(SeatRow {
                match_id,
                side: SideId(side),
                role,
            })
        }))
    }

    pub fn add_seat(&self, token: &Hash, seat: SeatRow) -> Result<(), Refused> {
        self.write(|transaction| insert_seat(transaction, token, seat))
    }

    pub fn change_seat(&self, old: &Hash, new: &Hash, role: Role) -> Result<(), Refused> {
        let sql = "UPDATE seats SET token = ?, role = ? WHERE token = ?";
        self.write(|transaction| execute(transaction, sql, params![new, role as u8, old]))
    }

    /// Cancels every token of a side, including its watchers', and gives it a new invitation if there is one. That counts as
    /// used if an earlier token was.
    pub fn replace_seats(
        &self,
        match_id: MatchId,
        side: SideId,
        invitation: Option<Hash>,
    ) -> Result<(), Refused> {
        let sql = "SELECT count(*) FROM seats WHERE match_id = ? AND side = ? AND role = ?";
        let is_unused = self.count(sql, params![match_id, side.0, Role::Invitation as u8])? > 0;
        let role = if is_unused {
            Role::Invitation
        } else {
            Role::UsedInvitation
        };
        self.write(|transaction| {
            execute(
                transaction,
                "DELETE FROM seats WHERE match_id = ? AND side = ?",
                params![match_id, side.0],
            )?;
            invitation.map_or(Ok(()), |token| {
                insert_seat(
                    transaction,
                    &token,
                    SeatRow {
                        match_id,
                        side,
                        role,
                    },
                )
            })
        })
    }
}

/// These methods store playtests.
impl Store {
    pub fn playtest_count(&self) -> Result<i64, Refused> {
        self.count("SELECT count(*) FROM playtests", [])
    }

    pub fn add_playtest(
        &self,
        designer: &Hash,
        testers: &Hash,
        level: &str,
    ) -> Result<(), Refused> {
        self.write(|transaction| {
            execute(
                transaction,
                "INSERT INTO playtests (designer, testers) VALUES (?, ?)",
                [designer, testers],
            )?;
            execute(
                transaction,
                "INSERT INTO versions VALUES (last_insert_rowid(), 1, ?)",
                [level],
            )
        })
    }

    pub fn playtest_of_designer(&self, token: &Hash) -> Result<Option<i64>, Refused> {
        self.value("SELECT id FROM playtests WHERE designer = ?", [token])
    }

    pub fn playtest_of_testers(&self, token: &Hash) -> Result<Option<i64>, Refused> {
        self.value("SELECT id FROM playtests WHERE testers = ?", [token])
    }

    pub fn add_version(&self, playtest: i64, number: usize, level: &str) -> Result<(), Refused> {
        self.write(|transaction| {
            execute(
                transaction,
                "INSERT INTO versions VALUES (?, ?, ?)",
                params![playtest, number as i64, level],
            )
        })
    }

    /// Returns the number and the text of a playtest's latest version.
    pub fn latest_version(&self, playtest: i64) -> Result<(usize, String), Refused> {
        let sql =
            "SELECT number, level FROM versions WHERE playtest = ? ORDER BY number DESC LIMIT 1";
        let (number, level): (u32, _) =
            (self.pairs(sql, [playtest])?.pop()).ok_or(rusqlite::Error::QueryReturnedNoRows)?;
        Ok((number as usize, level))
    }

    pub fn versions(&self, playtest: i64) -> Result<Vec<String>, Refused> {
        let rows = self.pairs::<i64, _>(
            "SELECT number, level FROM versions WHERE playtest = ? ORDER BY number",
            [playtest],
        )?;
        Ok(rows.into_iter().map(|(_, level)| level).collect())
    }

    pub fn matches_of_playtest(&self, playtest: i64) -> Result<i64, Refused> {
        self.count(
            "SELECT count(*) FROM matches WHERE playtest = ?",
            [playtest],
        )
    }

    pub fn reports(
        &self,
        playtest: i64,
        after: MatchId,
        most: u32,
    ) -> Result<Vec<TestedBattle>, Refused> {
        let sql = "SELECT id, report FROM matches WHERE playtest = ? AND id > ? AND report IS NOT NULL ORDER BY id LIMIT ?";
        let rows = self.pairs::<i64, String>(sql, params![playtest, after, most])?;
        rows.iter().map(|(_, report)| from_json(report)).collect()
    }
}
