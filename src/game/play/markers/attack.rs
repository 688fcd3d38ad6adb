//! Markers for attacks: those that could be made, the one being aimed, and one that is coming in.

use super::chain::shade;
use super::moves::REACH;
use crate::battle::queries::sight;
use crate::battle::steps::{Answer, Suppress};
use crate::battle::{Attack, BestDefence, CombatantState, Defence, Engagement, Plan, View, words};
use crate::game::art::Cell;
use crate::game::board::labels::{Label, Side};
use crate::game::board::{Pen, Picture, Stroke, centre, vector};
use crate::game::egui::Color32;
use crate::game::play::intent::defence_verb;
use crate::game::play::preview::Preview;
use crate::game::theme::{ACCENT, BAD, DIM, GOOD, SMOKE, TEXT};
use crate::game::widgets::percent;
use crate::grid::Square;

/// Shades the squares that a throw or suppression would reach.
pub fn area(pen: &mut Pen, view: &View, me: &CombatantState, preview: &Preview) {
    let Some(Ok(plan)) = &preview.plan else {
        return;
    };
    match *plan {
        Plan::Throw(ref throw) => {
            let blast = throw.on_target();
            let grenade = blast.grenade(view);
            let colour = if grenade.smoke > 0 { SMOKE } else { ACCENT };
            shade(pen, blast.at, grenade.radius, colour, |square| {
                blast.reaches(view, square)
            });
        }
        Plan::Suppress(Suppress { at, .. }) => {
            shade(pen, at, view.rules().suppression_radius, BAD, |square| {
                view.map().in_sight(me.at(), square)
            });
        }
        Plan::Pass(_)
        | Plan::Walk(_)
        | Plan::StandUp(_)
        | Plan::DropProne(_)
        | Plan::Attack(_)
        | Plan::Reload(_)
        | Plan::TakeAim(_)
        | Plan::DigIn(_)
        | Plan::UseBoots(_)
        | Plan::TotalDefence(_)
        | Plan::SetReaction(_)
        | Plan::StandingAnswerSet(_)
        | Plan::UseAbility(_)
        | Plan::Answer(_)
        | Plan::Choose(_)
        | Plan::Spot(_)
        | Plan::CallOut(_)
        | Plan::Hide(_)
        | Plan::Jet(_)
        | Plan::AttackObject(_)
        | Plan::UseDoor(_)
        | Plan::UseConsole(_)
        | Plan::RefereeMove(_)
        | Plan::RefereeHp(_) => {}
    }
}

/// Marks who could be hit and who could hit back, from the square of a planned move or else from the decider's square.
pub fn exchanges(
    pen: &mut Pen,
    view: &View,
    preview: &Preview,
    from: Option<Square>,
    shows_details: bool,
) {
    /// A worse chance than this is hardly worth the shot.
    const FAIR_CHANCE: f64 = 0.15;
    for exchange in &preview.exchanges {
        let at = exchange.enemy.at();
        if let Some((from, theirs)) = from.zip(exchange.theirs) {
            pen.line(
                centre(at),
                centre(from),
                Stroke::thin(BAD).dashed().faded(0.2 + 0.7 * theirs as f32),
            );
            if shows_details {
                pen.label_below(at, format!("hits you {}", percent(theirs)), BAD);
            }
            cover(pen, view, at, from, GOOD);
        }
        // A combatant that the order would harm already has a label of its own.
        let is_harmed = preview
            .summary
            .casualties
            .iter()
            .any(|casualty| casualty.at() == at);
        if let Some(ours) = exchange.ours.filter(|_| shows_details || !is_harmed) {
            let colour = if ours >= FAIR_CHANCE { GOOD } else { DIM };
            let label = Label::new(
                centre(at),
                Side::Above,
                format!("You hit {}", percent(ours)),
                colour,
            );
            pen.label(if shows_details { label } else { label.minor() });
        }
    }
}

/// Draws a shield on the edge of the target's square that faces its cover.
fn cover(pen: &mut Pen, view: &View, shooter: Square, target: Square, colour: Color32) {
    if view.map().sightline(shooter, target).target_has_cover() {
        pen.badge(
            Cell::SHIELD,
            centre(target) + vector(target.direction(shooter)) * 0.8,
            0.48,
            colour,
        );
    }
}

/// Draws the line of an attack.
pub fn aimed(pen: &mut Pen, view: &View, me: &CombatantState, plan: &Plan, at: Square) {
    let along = (centre(at) - centre(me.at())).normalize_or_zero();
    let muzzle = centre(me.at()) + along * 0.5;
    if matches!(plan, Plan::Throw(_)) {
        pen.line(muzzle, centre(at), Stroke::bold(ACCENT).dashed());
        pen.add(Picture::new(Cell::GRENADE, centre(at), 0.6));
    } else {
        pen.line(muzzle, centre(at) - along * 0.5, Stroke::bold(TEXT));
        pen.icon(Cell::RING, centre(at), 1.25, TEXT);
        cover(pen, view, me.at(), at, ACCENT);
    }
}

/// Draws the details of an attack: the odds for each victim, and the odds against the best defence.
pub fn odds(
    pen: &mut Pen,
    view: &View,
    me: &CombatantState,
    plan: &Plan,
    preview: &Preview,
    at: Square,
) {
    let Some(forecast) = &preview.forecast else {
        return;
    };
    match plan {
        Plan::Throw(_) => pen.label_below(
            at,
            format!("{} to land here", percent(forecast.chance)),
            ACCENT,
        ),
        Plan::AttackObject(_) => pen.label_above(at, percent(forecast.chance), TEXT),
        _ => {}
    }
    for bystander in forecast
        .bystanders
        .iter()
        .filter_map(|&who| view.combatant(who))
    {
        if view.are_friends(bystander, me) {
            pen.label_below(bystander.at(), "friend in the spray", BAD);
        } else {
            pen.label_below(bystander.at(), "in the spray", DIM);
        }
    }
    victims(pen, view, me, preview);
    if let Some(BestDefence { defence, chance }) = preview.best_defence {
        pen.label_below(
            at,
            format!("{} if it {}", percent(chance), defence_verb(defence)),
            ACCENT,
        );
    }
}

fn victims(pen: &mut Pen, view: &View, me: &CombatantState, preview: &Preview) {
    for victim in preview
        .forecast
        .iter()
        .flat_map(|forecast| &forecast.victims)
    {
        let Some(combatant) = view.combatant(victim.who) else {
            continue;
        };
        let odds = preview
            .odds
            .iter()
            .find(|odds| odds.0 == victim.who.into())
            .map(|odds| &odds.1);
        let text = match (victim.fragments, odds) {
            (Some(0), _) => "stunned".into(),
            (Some(fragments), _) => words::count(fragments, "fragment"),
            (None, Some(odds)) if odds.mean_damage() > 0.0 => {
                format!(
                    "{} · {}{:.0} damage",
                    percent(odds.hit()),
                    words::about(odds),
                    odds.mean_damage()
                )
            }
            (None, Some(odds)) if odds.knockdown == 0.0 && odds.kill == 0.0 => {
                format!("{} · no damage", percent(odds.hit()))
            }
            (None, _) => percent(
                victim
                    .volley
                    .map_or(0.0, |volley| volley.chance(view.rules())),
            ),
        };
        if view.are_friends(combatant, me) {
            pen.label_above(combatant.at(), format!("Friend! {text}"), BAD);
        } else {
            pen.label_above(combatant.at(), text, TEXT);
        }
    }
}

/// Draws the attack that the defender is being asked about.
pub fn incoming(
    pen: &mut Pen,
    view: &View,
    me: &CombatantState,
    attack: Attack,
    preview: &Preview,
) {
    pen.icon(Cell::BRACKETS, centre(me.at()), 1.15, ACCENT);
    let Some(attacker) = view.combatant(attack.who) else {
        return;
    };
    let along = (centre(me.at()) - centre(attacker.at())).normalize_or_zero();
    pen.arrow(
        centre(attacker.at()) + along * 0.3,
        centre(me.at()) - along * 0.4,
        Stroke::bold(BAD).dashed(),
    );
    if let Some(Ok(Plan::Answer(Answer {
        defence: Defence::Dive(to),
        ..
    }))) = preview.plan
    {
        let mut dived = *me;
        dived.posture.prone = true;
        pen.ghost(view.level(), &dived, to);
        let chance = Engagement::new(&attack, attacker, me).chance_against(view, Defence::Dive(to));
        let text = if sight::knows(view, me, attacker) {
            format!("Dive: hit {}", percent(chance))
        } else {
            "Dive after the attack".into()
        };
        pen.label_below(to, text, REACH);
    }
}
