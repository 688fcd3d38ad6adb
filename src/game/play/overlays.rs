//! Draws on the board what an order will do, before it is given.

use super::Session;
use super::controls::{Controls, Tool};
use super::preview::Preview;
use crate::battle::events::LostSight;
use crate::battle::plans::{Answer, Suppress, Walk};
use crate::battle::{
    Defence, Engagement, Fighter, Forecast, Pace, Plan, Reachable, Slide, Stop, View, words,
};
use crate::game::art::Sprite;
use crate::game::board::{Canvas, figures};
use crate::game::egui::{Align2, Color32, Stroke};
use crate::game::theme::{self, ACCENT, BAD, DIM, Faded, GOOD, TEXT, WEIGHTLESS};
use crate::game::widgets::percent;
use crate::grid::{Area, Square};

const REACH: Color32 = Color32::from_rgb(120, 225, 200);

pub fn under_figures(
    canvas: &Canvas,
    session: &Session,
    controls: &Controls,
    preview: Option<&Preview>,
) {
    let view = &session.view;
    for LostSight { who, at } in view.last_seen().filter(|_| !session.playback.is_busy()) {
        let side = view.level().combatant(who).side;
        let shape = theme::side_shape(side, canvas.centre(at), canvas.size * 0.36);
        canvas.painter.add(crate::game::egui::Shape::closed_line(
            shape,
            Stroke::new(1.5, theme::side_colour(side).faded(0.7)),
        ));
        canvas.painter.text(
            canvas.centre(at),
            Align2::CENTER_CENTER,
            "?",
            theme::font(canvas.size * 0.55),
            theme::side_colour(side),
        );
    }
    let Some((me, preview)) = session.mine().zip(preview) else {
        return;
    };
    if view
        .question()
        .is_some_and(|question| question.resist_needed.is_none())
    {
        canvas.fill(
            view.dive_squares(me)
                .map(|square| (square, REACH.faded(0.22))),
        );
    } else if !matches!(controls.tool, Tool::Throw | Tool::Suppress) && preview.forecast.is_none() {
        reach(canvas, me, &preview.moves);
    }
    let map = view.map();
    match preview.plan {
        Some(Ok(Plan::Throw(ref throw))) => {
            let blast = throw.on_target();
            let grenade = blast.grenade(view);
            let colour = if grenade.smoke > 0 {
                theme::SMOKE
            } else {
                ACCENT
            };
            region(
                canvas,
                blast.at,
                grenade.radius,
                |square| blast.reaches(view, square),
                colour,
            );
        }
        Some(Ok(Plan::Suppress(Suppress { at, .. }))) => {
            region(
                canvas,
                at,
                view.rules().suppression_radius,
                |square| map.in_sight(me.at(), square),
                BAD,
            );
        }
        _ => {}
    }
}

/// The squares within `radius` that an attack reaches, strongest in the middle.
fn region(
    canvas: &Canvas,
    centre: Square,
    radius: i32,
    reaches: impl Fn(Square) -> bool,
    colour: Color32,
) {
    let is_inside = |square: Square| square.distance(centre) <= radius && reaches(square);
    let squares = || {
        Area::around(centre, radius)
            .squares()
            .filter(|&square| is_inside(square))
    };
    let strength =
        |square: Square| 0.38 - 0.22 * square.distance(centre) as f32 / radius.max(1) as f32;
    canvas.fill(squares().map(|square| (square, colour.faded(strength(square)))));
    canvas.outline(squares(), is_inside, Stroke::new(1.5, colour));
}

/// The step, the crouched run and the sprint, in three shades.
fn reach(canvas: &Canvas, me: &Fighter, moves: &[Reachable]) {
    let shade = |pace| match pace {
        Pace::Step => 0.32,
        Pace::Crouch => 0.18,
        _ => 0.07,
    };
    canvas.fill(
        moves
            .iter()
            .map(|end| (end.to, REACH.faded(shade(end.pace)))),
    );
    let paces: std::collections::BTreeMap<_, _> =
        moves.iter().map(|end| (end.to, end.pace as u8)).collect();
    for (limit, strength) in [(Pace::Sprint, 0.35), (Pace::Crouch, 0.7)] {
        let inside = |square| {
            square == me.at() || paces.get(&square).is_some_and(|&pace| pace <= limit as u8)
        };
        canvas.outline(
            paces.keys().copied().filter(|&square| inside(square)),
            inside,
            Stroke::new(1.0, REACH.faded(strength)),
        );
    }
}

pub fn over_figures(
    canvas: &Canvas,
    session: &Session,
    controls: &Controls,
    preview: Option<&Preview>,
) {
    let view = &session.view;
    let Some((me, preview)) = session.mine().zip(preview) else {
        return;
    };
    if let Some(question) = view.question() {
        return incoming(canvas, view, me, question.attack, preview);
    }
    for hidden in view
        .enemies_of(me.side())
        .filter(|enemy| !view.knows(me, enemy))
    {
        canvas.fill([(hidden.at(), theme::SPACE.faded(0.6))]);
        canvas.sprite(Sprite::HIDE, canvas.centre(hidden.at()), 0.6, 0.0, DIM);
    }
    if me.is_drifting() && preview.forecast.is_none() {
        ghost(
            canvas,
            view,
            me,
            view.board().slide(me.at(), me.drift.per_round),
            "next round",
        );
    }
    match (&preview.plan, &preview.forecast, controls.cursor) {
        (Some(Ok(plan)), Some(forecast), Some(at)) => {
            attack(canvas, view, me, (plan, forecast), preview, at)
        }
        (Some(Ok(Plan::Walk(Walk { path, end, .. }))), _, Some(at)) => {
            canvas.painter.line(
                [me.at()]
                    .iter()
                    .chain(path.iter())
                    .map(|&square| canvas.centre(square))
                    .collect(),
                Stroke::new(2.5, REACH),
            );
            exchanges(canvas, view, preview, Some(at));
            figures::body(canvas, view.board(), me, canvas.centre(at), 0.65);
            let gait = match end.pace {
                Pace::Sprint => "Sprint: no attack".into(),
                Pace::Crouch => format!("Crouched run: {:+} to attack", view.rules().crouch_attack),
                _ => "Step".to_owned(),
            };
            canvas.tag_below(at, gait, REACH);
        }
        (Some(Err(refusal)), _, Some(at))
            if !matches!(preview.order, Some(crate::battle::Order::Move { .. })) =>
        {
            canvas.tag_above(at, words::capitalised(refusal), DIM);
        }
        _ => exchanges(canvas, view, preview, None),
    }
    if let Some(at) = controls.cursor {
        canvas.brackets(
            at,
            if matches!(preview.plan, Some(Ok(_))) {
                TEXT
            } else {
                DIM.faded(0.6)
            },
        );
        if let Some(other) = view.occupant(at).filter(|_| preview.plan.is_none()) {
            canvas.tag_above(
                at,
                &view.level().combatant(other.id()).name,
                theme::side_colour(other.side()),
            );
        }
    }
}

/// Who could be hit and who could hit back, from a square that would be moved to or from here.
fn exchanges(canvas: &Canvas, view: &View, preview: &Preview, from: Option<Square>) {
    for exchange in &preview.exchanges {
        let at = exchange.enemy.at();
        if let Some((from, theirs)) = from.zip(exchange.theirs) {
            canvas.dashes(
                canvas.centre(at),
                canvas.centre(from),
                Stroke::new(1.2, BAD.faded(0.3 + 0.6 * theirs as f32)),
            );
            canvas.tag_below(at, format!("hits you {}", percent(theirs)), BAD);
            cover(canvas, view, at, from, GOOD);
        }
        if let Some(ours) = exchange.ours {
            canvas.tag_above(at, percent(ours), if ours >= 0.15 { GOOD } else { DIM });
        }
    }
}

/// A shield on the edge of the target's square that its cover lies beyond.
fn cover(canvas: &Canvas, view: &View, shooter: Square, target: Square, colour: Color32) {
    if view.map().sightline(shooter, target).target_has_cover() {
        let at =
            canvas.centre(target) + figures::vector(target.direction(shooter)) * canvas.size * 0.75;
        canvas.sprite(Sprite::SHIELD, at, 0.62, 0.0, theme::SPACE);
        canvas.sprite(Sprite::SHIELD, at, 0.5, 0.0, colour);
    }
}

fn attack(
    canvas: &Canvas,
    view: &View,
    me: &Fighter,
    (plan, forecast): (&Plan, &Forecast),
    preview: &Preview,
    at: Square,
) {
    let from = canvas.centre(me.at());
    let to = canvas.centre(at);
    let muzzle = from + (to - from).normalized() * canvas.size * 0.5;
    if matches!(plan, Plan::Throw(_)) {
        canvas.dashes(muzzle, to, Stroke::new(2.0, ACCENT));
        canvas.sprite(Sprite::GRENADE, to, 0.55, 0.0, Color32::WHITE);
        canvas.tag_below(
            at,
            format!("{} to land here", percent(forecast.chance)),
            ACCENT,
        );
    } else {
        canvas
            .painter
            .line_segment([muzzle, to], Stroke::new(2.0, BAD));
        canvas.sprite(Sprite::CROSSHAIR, to, 1.15, 0.0, BAD);
        cover(canvas, view, me.at(), at, ACCENT);
    }
    for (fighter, slide) in forecast
        .ghosts
        .iter()
        .filter_map(|ghost| Some((view.fighter(ghost.who)?, ghost.slide)))
    {
        ghost(
            canvas,
            view,
            fighter,
            slide,
            if fighter.id() == me.id() && !matches!(plan, Plan::Throw(_)) {
                "recoil"
            } else {
                ""
            },
        );
    }
    for bystander in forecast
        .bystanders
        .iter()
        .filter_map(|&who| view.fighter(who))
    {
        let friend = bystander.side() == me.side();
        canvas.tag_below(
            bystander.at(),
            if friend {
                "friend in the spray"
            } else {
                "in the spray"
            },
            if friend { BAD } else { DIM },
        );
    }
    for (victim, fighter) in forecast
        .victims
        .iter()
        .filter_map(|victim| Some((victim, view.fighter(victim.who)?)))
    {
        let odds = preview
            .odds
            .iter()
            .find(|odds| odds.0 == victim.who)
            .map(|odds| &odds.1);
        let text = match (victim.fragments, odds) {
            (Some(0), _) => "stunned".into(),
            (Some(fragments), _) => words::count(fragments, "fragment"),
            (None, Some(odds)) if odds.mean_damage() > 0.0 => {
                format!("{} · {:.0} damage", percent(odds.hit()), odds.mean_damage())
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
        match fighter.side() == me.side() {
            true => canvas.tag_above(fighter.at(), format!("Friend! {text}"), BAD),
            false => canvas.tag_above(fighter.at(), text, TEXT),
        };
    }
}

/// Where a push would leave someone: red if that is void.
fn ghost(canvas: &Canvas, view: &View, fighter: &Fighter, slide: Slide, label: &str) {
    if slide.to == fighter.at() {
        return;
    }
    let lost = slide.stop == Some(Stop::Void);
    let from = canvas.centre(fighter.at());
    let to = canvas.centre(slide.to);
    let colour = if lost { BAD } else { WEIGHTLESS };
    let along = (to - from).normalized() * canvas.size * 0.4;
    canvas.fill([(slide.to, colour.faded(0.4))]);
    canvas.arrow(from + along, to - along * 0.8, colour);
    figures::body(canvas, view.board(), fighter, to, 0.6);
    if lost {
        canvas.sprite(Sprite::SKULL, to, 0.6, 0.0, BAD);
        canvas.tag_below(slide.to, "into the void", BAD);
    } else if !label.is_empty() {
        canvas.tag_below(
            slide.to,
            if slide.stop.is_none() {
                format!("{label}, drifting on")
            } else {
                label.into()
            },
            colour,
        );
    }
}

/// The attack that the defender is being asked about.
fn incoming(
    canvas: &Canvas,
    view: &View,
    me: &Fighter,
    attack: crate::battle::Attack,
    preview: &Preview,
) {
    canvas.brackets(me.at(), ACCENT);
    let Some(attacker) = view.fighter(attack.who) else {
        return;
    };
    canvas.dashes(
        canvas.centre(attacker.at()),
        canvas.centre(me.at()),
        Stroke::new(2.5, BAD),
    );
    if let Some(Ok(Plan::Answer(Answer {
        defence: Defence::Dive(to),
        ..
    }))) = preview.plan
    {
        let mut dived = *me;
        dived.posture.prone = true;
        figures::body(canvas, view.board(), &dived, canvas.centre(to), 0.65);
        let chance = Engagement::new(&attack, attacker, me).chance_against(view, Defence::Dive(to));
        let text = if view.knows(me, attacker) {
            format!("Dive: hit {}", percent(chance))
        } else {
            "Dive after the attack".into()
        };
        canvas.tag_below(to, text, REACH);
    }
}
