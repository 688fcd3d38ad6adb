//! What must be true of a battle's state between orders. A save that fails any of these checks is refused, because a
//! tool that edits saves can repair the checksum, and systems do not check their indices or guard against overflow.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::battle::model::{DefenceQuestion, MAX_DRIFT_SPEED, Mode, Outcome, Question};
use crate::battle::state::{
    BattleDice, CombatantState, Contact, GravityZone, Health, Identity, Initiative, Inventory,
    Magazine, ObjectState, PushedBy, RuleValues, RuleVariables, SearchedSquares, Standings, State,
    Tags, View,
};
use crate::grid::{Map, Square, Terrain};
use crate::level::{CombatantId, HouseRules, Level, Object, RuleId, WeaponId, Zone};
use crate::rules::field::Kind;
use crate::rules::{Decimal, Number};

/// Builds a view from a stored state. Returns `None` unless a battle with this opening could be in that state.
pub fn view_of(state: State, opening: &View) -> Option<View> {
    // The board is built from these parts of the state, so they are checked first.
    let can_have_a_board = has_right_lengths(&state, &opening.state)
        && !state.combatants.contains(&None)
        && is_ship_valid(&state, opening.level());
    let view = can_have_a_board.then(|| View::new(state, opening.board().clone()))?;
    let checks = [
        are_identities_valid,
        are_places_valid,
        is_health_valid,
        are_stances_valid,
        are_weapons_valid,
        are_drifts_valid,
        is_turn_valid,
        is_question_valid,
        are_standings_valid,
        are_objects_valid,
        is_fog_valid,
        are_tags_valid,
        is_ledger_valid,
        are_rule_records_valid,
    ];
    checks
        .iter()
        .all(|is_valid| is_valid(&view))
        .then_some(view)
}

/// Checks the part of a state that one side knows. That leaves too much out for most of the checks on a whole state.
#[cfg(feature = "game")]
pub fn could_be_known(state: &State, opening: &View) -> bool {
    let level = opening.level();
    let is_in_its_row = |(known, fresh): (&Option<CombatantState>, &CombatantState)| {
        known.is_none_or(|it| it.identity == fresh.identity && level.map.contains(it.at()))
    };
    let mut weapons = state.inventories.iter().flat_map(|it| &it.kinds);
    has_right_lengths(state, &opening.state)
        && is_ship_valid(state, level)
        && state
            .combatants
            .iter()
            .zip(opening.combatants())
            .all(is_in_its_row)
        && weapons.all(|weapon| weapon.index() < level.weapons.len())
}

pub fn could_be_dice(dice: &BattleDice) -> bool {
    dice.rolled() < u64::MAX / 2
}

fn has_right_lengths(state: &State, opening: &State) -> bool {
    let lengths = |it: &State| {
        [
            it.combatants.len(),
            it.inventories.len(),
            it.pushed_by.len(),
            it.awareness.len(),
            it.contacts.len(),
            it.objects.len(),
            it.zones.len(),
        ]
    };
    lengths(state) == lengths(opening)
}

fn is_ship_valid(state: &State, level: &Level) -> bool {
    let is_on_map = |square: &Square| level.map.contains(*square);
    let is_zone = |(GravityZone(zone), listed): (&GravityZone, &Zone)| {
        (&zone.name, zone.area) == (&listed.name, listed.area)
            && (Decimal(0)..=Zone::MOST_G).contains(&zone.g)
    };
    state
        .terrain_changes
        .0
        .iter()
        .all(|(square, _)| is_on_map(square))
        && (state.clouds.iter())
            .all(|it| is_on_map(&it.cloud.at) && it.cloud.squares.iter().all(is_on_map))
        && state.zones.iter().zip(&level.zones).all(is_zone)
        && could_be_objects(&state.objects, level)
}

fn could_be_objects(states: &[ObjectState], level: &Level) -> bool {
    states.len() == level.objects.len()
        && (states.iter().zip(&level.objects))
            .all(|(state, object)| could_be_object(state, object, level))
}

fn could_be_object(state: &ObjectState, object: &Object, level: &Level) -> bool {
    let is_in_place = state.at == object.start && !state.is_drifting();
    level.map.contains(state.at)
        && (0..=object.hp().unwrap_or(0)).contains(&state.hp)
        && (state.gone || state.hp > 0 || object.hp().is_none())
        && (object.door().is_some() || !state.open)
        && (object.mass().is_some() || is_in_place)
        && state.drift.is_within(MAX_DRIFT_SPEED)
        && state.pushed_by.is_none_or(|credit| credit.is_of(level))
}

fn are_identities_valid(view: &View) -> bool {
    let level = view.level();
    let identities = level.combatant_ids().map(|id| Identity {
        id,
        side: level.combatant(id).side,
    });
    view.combatants()
        .map(|combatant| combatant.identity)
        .eq(identities)
}

fn are_places_valid(view: &View) -> bool {
    const LONGEST_WALK: i32 = 1_000_000;
    let has_own_square =
        |combatant: &CombatantState| view.board().occupant(combatant.at()) == Some(combatant.id());
    view.standing().all(has_own_square)
        && view
            .standing()
            .all(|combatant| view.map().at(combatant.at()) != Terrain::Wall)
        && view
            .combatants()
            .all(|combatant| view.map().contains(combatant.at()))
        && view
            .combatants()
            .all(|combatant| (0..=LONGEST_WALK).contains(&combatant.posture.walked))
}

fn is_health_valid(view: &View) -> bool {
    view.level()
        .combatants
        .iter()
        .zip(view.combatants())
        .all(|(spec, combatant)| {
            let Health {
                hp,
                integrity,
                out,
                away,
            } = combatant.health;
            let full = Health::full(spec);
            let should_be_out =
                hp == 0 || away.is_some() || view.map().at(combatant.at()) == Terrain::Void;
            (0..=full.hp).contains(&hp)
                && (0..=full.integrity).contains(&integrity)
                && (out || !should_be_out)
                && (hp > 0 || away.is_none())
        })
}

fn are_stances_valid(view: &View) -> bool {
    view.combatants().all(|it| {
        (0..=view.rules().aim_limit).contains(&it.aim.actions)
            && (0..=Kind::MAX_SKILL).contains(&it.guard.ranks)
            && it.pose.in_hand.index() < view.level().weapons.len()
            && it.pose.facing.is_within(Map::MAX_SIDE as i32)
    })
}

/// Everyone has the weapons that it began with, unless a rule can give or take them.
fn are_weapons_valid(view: &View) -> bool {
    let level = view.level();
    if level.house_rules.can.change_weapons {
        return view
            .state
            .inventories
            .iter()
            .all(|inventory| could_be_carried(inventory, level));
    }
    let fits = |(now, full): (&Magazine, &Magazine)| {
        (0..=full.loaded).contains(&now.loaded) && (0..=full.spares).contains(&now.spares)
    };
    level
        .combatant_ids()
        .zip(&view.state.inventories)
        .all(|(who, now)| {
            let full = Inventory::fresh(level, who);
            now.kinds == full.kinds
                && now.magazines.len() == full.magazines.len()
                && now.magazines.iter().zip(&full.magazines).all(fits)
        })
}

fn could_be_carried(Inventory { kinds, magazines }: &Inventory, level: &Level) -> bool {
    let is_sane = |magazine: &Magazine| {
        [magazine.loaded, magazine.spares]
            .iter()
            .all(|count| (0..=Number::MOST).contains(count))
    };
    kinds.len() == magazines.len()
        && kinds.contains(&WeaponId::UNARMED)
        && (kinds.iter().enumerate()).all(|(place, kind)| {
            kind.index() < level.weapons.len() && !kinds[..place].contains(kind)
        })
        && magazines.iter().all(is_sane)
}

fn are_drifts_valid(view: &View) -> bool {
    let is_valid = |it: &CombatantState| {
        it.drift.per_round.is_within(MAX_DRIFT_SPEED)
            && (0..=view.spec(it).profile.boots).contains(&it.boots.uses)
    };
    view.combatants().all(is_valid)
        && view
            .state
            .pushed_by
            .iter()
            .all(|pushed_by| match pushed_by {
                PushedBy::Itself => true,
                PushedBy::Other(credit) => credit.is_of(view.level()),
                PushedBy::Unknown => false,
            })
}

fn is_turn_valid(view: &View) -> bool {
    /// No initiative roll can give more than this.
    const MOST_INITIATIVE: i32 = 20_000;
    let turn = &view.state.turn;
    let is_in_range = |Initiative { score, debt, .. }| {
        (i32::MIN / 2..=MOST_INITIATIVE).contains(&score) && (0..=i32::MAX / 2).contains(&debt)
    };
    view.combatants()
        .all(|combatant| is_in_range(combatant.initiative))
        && (1..=view.level().header.round_limit).contains(&turn.round)
        && turn.tie_winner.index() < view.level().sides.len()
        && turn.actions < u64::MAX / 2
        && turn.active.is_some() != view.outcome().is_some()
        && turn
            .active
            .is_none_or(|who| view.standing().any(|combatant| combatant.id() == who))
}

/// Only a defence question can be stored. Any other question has steps pending, and those are never stored.
fn is_question_valid(view: &View) -> bool {
    match view.question() {
        None => true,
        Some(&Question::Defence(question)) => could_be_asked(view, question),
        Some(Question::Choice(_)) => false,
    }
}

fn could_be_asked(
    view: &View,
    DefenceQuestion {
        defender,
        attack,
        resist_needed,
    }: DefenceQuestion,
) -> bool {
    let stands = |who| view.standing().any(|combatant| combatant.id() == who);
    let level = view.level();
    // A rule may have taken the weapon since the attack was declared.
    let could_have_weapon = || {
        level.combatant(attack.who).carries(attack.weapon).is_some()
            || level.house_rules.can.change_weapons && attack.weapon.index() < level.weapons.len()
    };
    Some(attack.who) == view.active()
        && attack.who != defender
        && attack.target == defender.into()
        && stands(defender)
        && !attack.is_out_of_turn
        && attack.by_rule.is_none()
        && !attack.is_reroll
        && could_have_weapon()
        && !matches!(attack.mode, Mode::Suppression | Mode::Throw)
        && resist_needed.is_some() == (attack.mode == Mode::Overbear)
        && (1..=Kind::MAX_SKILL).contains(&attack.rounds)
        && (0..=Kind::MAX_SKILL).contains(&attack.held_back)
        && attack.dodged == 0
        && attack.late_dive.is_none()
}

fn are_standings_valid(view: &View) -> bool {
    let Standings { held, outcome, .. } = &view.state.standings;
    let most = view.round().max(Level::MAX_COMBATANTS as i32);
    held.len() == view.level().goals().count()
        && held.iter().all(|count| (0..=most).contains(count))
        && outcome
            .and_then(Outcome::winner)
            .is_none_or(|side| side.index() < view.level().sides.len())
}

fn are_objects_valid(view: &View) -> bool {
    let mut taken: BTreeSet<_> = view.standing().map(CombatantState::at).collect();
    let mut obstacles = view.objects().filter(|(_, state)| !state.open);
    let mut memories = view.state.object_memory.0.iter().flatten();
    obstacles.all(|(_, state)| taken.insert(state.at))
        && memories.all(|objects| could_be_objects(objects, view.level()))
}

fn is_fog_valid(view: &View) -> bool {
    let is_on_map = |contact: &Contact| match *contact {
        Contact::Seen(at) | Contact::LastSeen(at) => view.map().contains(at),
        Contact::Never | Contact::Fallen => true,
    };
    let mut searched_squares = view.state.searched_squares.0.iter().flatten();
    view.state
        .contacts
        .iter()
        .all(|contacts| contacts.by_side.iter().all(is_on_map))
        && searched_squares.all(|squares| {
            squares.len() <= SearchedSquares::MOST
                && squares.iter().all(|&at| view.map().contains(at))
        })
}

fn are_tags_valid(view: &View) -> bool {
    let level = view.level();
    let Tags { holders, held } = &view.state.tags;
    holders.len() == held.len()
        && holders.is_sorted_by_key(|who| who.0)
        && holders
            .iter()
            .all(|who| who.index() < level.combatants.len())
        && held.iter().all(|held| {
            usize::from(held.tag.0) < level.house_rules.vocabulary.tags.len()
                && held
                    .by
                    .is_none_or(|who| who.index() < level.combatants.len())
        })
}

fn is_ledger_valid(view: &View) -> bool {
    let rule_variables = &view.state.rule_variables;
    let fresh = RuleVariables::fresh(view.level());
    let fits = |page: &Arc<RuleValues>| {
        page.values.len() == fresh.truth.values.len()
            && page.spent.len() == fresh.truth.spent.len()
            && page
                .values
                .iter()
                .all(|value| value.0.unsigned_abs() <= HouseRules::MOST_VALUE.0 as u64)
    };
    rule_variables.known.len() == fresh.known.len()
        && fits(&rule_variables.truth)
        && rule_variables.known.iter().all(fits)
}

fn are_rule_records_valid(view: &View) -> bool {
    let level = view.level();
    let State {
        counters,
        ability_uses,
        standing_answers,
        ..
    } = &view.state;
    let is_combatant = |who: CombatantId| who.index() < level.combatants.len();
    let is_rule = |rule: RuleId| rule.index() < level.house_rules.all.len();
    counters.0.is_sorted_by_key(|it| (it.who, it.counter))
        && counters.0.iter().all(|it| {
            is_combatant(it.who)
                && usize::from(it.counter.0) < level.house_rules.vocabulary.counters.len()
                && (-Number::MOST..=Number::MOST).contains(&it.count)
        })
        && ability_uses.0.iter().all(|it| {
            is_combatant(it.who)
                && is_rule(it.rule)
                && it.times > 0
                && (1..=view.round()).contains(&it.last_round)
        })
        && standing_answers
            .0
            .iter()
            .all(|it| it.side.index() < level.sides.len() && is_rule(it.rule))
}
