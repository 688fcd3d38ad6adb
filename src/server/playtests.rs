//! Publishing a level, and what its designer is told of the battles on it.

use super::action::MatchId;
use super::limits;
use super::match_state::Match;
use super::secrets::{derived, token_hash};
use super::store::Store;
use super::terms::PlaytestVersion;
use crate::online::{
    Ending, LinkKind, PlaytestOffer, PlaytestResults, Published, Refused, ServerAddress,
    TestedBattle, Token,
};

fn unknown() -> Refused {
    Refused::new(
        Refused::UNKNOWN,
        "this server has no playtest with that link",
    )
}

fn testers_token(designer: Token) -> Token {
    derived(designer, "testers")
}

fn published(server: &ServerAddress, designer: Token, version: usize) -> Published {
    Published {
        version,
        testers_link: server
            .link(LinkKind::Playtest, testers_token(designer))
            .to_string(),
        results_link: server.link(LinkKind::Results, designer).to_string(),
    }
}

pub fn begin(store: &Store, server: &ServerAddress, text: &str) -> Result<Published, Refused> {
    let has_room = store.playtest_count()? < limits::MAX_PLAYTESTS;
    Refused::unless(
        has_room,
        Refused::TOO_MANY,
        "this server has all the playtests that it can hold",
    )?;
    limits::read_level(text)?;
    let designer = Token::random();
    store.add_playtest(
        &token_hash(designer),
        &token_hash(testers_token(designer)),
        text,
    )?;
    Ok(published(server, designer, 1))
}

/// Makes a level the one that testers play from now on. One that differs only in how it is written is not a new version.
pub fn update(
    store: &Store,
    server: &ServerAddress,
    designer: Token,
    text: &str,
) -> Result<Published, Refused> {
    let playtest = store
        .playtest_of_designer(&token_hash(designer))?
        .ok_or_else(unknown)?;
    let (mut version, latest) = store.latest_version(playtest)?;
    if limits::read_level(text)?.fingerprint() != limits::read_level(&latest)?.fingerprint() {
        let reason = format!(
            "a playtest has at most {} versions; begin a new one",
            limits::MAX_VERSIONS
        );
        Refused::unless(version < limits::MAX_VERSIONS, Refused::TOO_MANY, reason)?;
        version += 1;
        store.add_version(playtest, version, text)?;
    }
    Ok(published(server, designer, version))
}

/// Returns the version that a testers' link leads to, with its text.
pub fn latest(store: &Store, testers: Token) -> Result<(PlaytestVersion, String), Refused> {
    let playtest = store
        .playtest_of_testers(&token_hash(testers))?
        .ok_or_else(unknown)?;
    let (version, text) = store.latest_version(playtest)?;
    Ok((PlaytestVersion { playtest, version }, text))
}

pub fn offer(store: &Store, testers: Token) -> Result<PlaytestOffer, Refused> {
    let level = limits::read_level(&latest(store, testers)?.1)?;
    let side = |side| (level.side(side).name.clone(), !level.is_neutral(side));
    Ok(PlaytestOffer {
        sides: level.side_ids().map(side).collect(),
        title: level.header.name,
        briefing: level.header.briefing,
    })
}

pub fn results(
    store: &Store,
    server: &ServerAddress,
    designer: Token,
    after: MatchId,
) -> Result<PlaytestResults, Refused> {
    const PAGE: u32 = 25;
    let playtest = store
        .playtest_of_designer(&token_hash(designer))?
        .ok_or_else(unknown)?;
    let battles = store.reports(playtest, after, PAGE)?;
    Ok(PlaytestResults {
        testers_link: server
            .link(LinkKind::Playtest, testers_token(designer))
            .to_string(),
        versions: if after == 0 {
            store.versions(playtest)?
        } else {
            Vec::new()
        },
        next: battles.get(PAGE as usize - 1).map(|last| last.number),
        battles,
    })
}

/// Returns what the designer is told of a match, or `None` if it is no playtest or nothing has come of it yet.
pub fn report(id: MatchId, game: &Match) -> Option<TestedBattle> {
    let version = game.terms.playtest?.version;
    let battle = game.battle.as_ref();
    let ending = game.winners().zip(battle).map(|(winners, battle)| Ending {
        winners,
        by_resignation: battle.outcome().is_none() && game.winners_by_resignation().is_some(),
        had_stand_in: game.had_stand_in,
        starts: game
            .level
            .combatants
            .iter()
            .map(|combatant| combatant.start)
            .collect(),
        seed: game.terms.seed,
        orders: (battle.history().steps.iter())
            .map(|step| step.order.named(&game.level))
            .collect(),
    });
    // A battle can be lost before the first order, and leaving such battles out would flatter the testers.
    let has_orders = game.players.iter().any(|player| player.last_order > 0);
    if ending.is_none() && game.notes.is_empty() && !has_orders {
        return None;
    }
    // The designer may be one of the players, and a rival's note could give its plans away.
    let may_read_notes = game.is_over() || game.terms.people().iter().count() == 1;
    let mut notes = if may_read_notes {
        game.notes.clone()
    } else {
        Vec::new()
    };
    if ending.is_none() && game.level.header.fog {
        // The number of an order would tell how many had been given out of sight.
        notes.iter_mut().for_each(|note| note.order = 0);
    }
    Some(TestedBattle {
        number: id,
        series: game.terms.series.map_or(id, |(first, _)| first),
        version,
        players: game.terms.seats.clone(),
        round: battle.map_or(0, |battle| battle.whole().round()),
        notes,
        ending,
    })
}
