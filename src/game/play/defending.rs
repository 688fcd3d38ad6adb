//! The defender's choices, each with what it costs and changes.

use serde::{Deserialize, Serialize};

use super::Session;
use super::actions::command_for;
use crate::battle::queries::{defence, initiative, sight};
use crate::battle::{
    Attack, CombatantState, Defence, DefenceQuestion, Engagement, Mode, Order, View,
};
use crate::battle::{checks, preview};
use crate::game::commands::Command;
use crate::game::egui::text::{LayoutJob, TextFormat};
use crate::game::egui::{Button, Sense, Ui};
use crate::game::shared::Shared;
use crate::game::theme::{self, ACCENT, DIM, TEXT};
use crate::game::widgets::{damage_and_kill, percent};
use crate::game::worker::Worker;
use crate::jobs::Job;
use crate::rules::odds::Odds;

/// Works out the odds for each choice. Its key is the session's revision.
pub type DefenceOdds = Worker<u64, Vec<Option<Odds>>>;

#[derive(Serialize, Deserialize)]
pub struct FindDefenceOdds {
    pub view: View,
    pub attack: Attack,
    /// Each choice has its defence here, if it needs odds.
    pub defences: Vec<Option<Defence>>,
}

impl Job for FindDefenceOdds {
    type Output = Vec<Option<Odds>>;

    fn run(self) -> Self::Output {
        let odds = |defence: Option<_>| preview::odds_against(&self.view, &self.attack, defence?);
        self.defences.into_iter().map(odds).collect()
    }
}

struct Choice {
    command: Command,
    defence: Defence,
    label: &'static str,
    /// What the choice does, besides changing the odds.
    effect: Option<String>,
}

pub fn prompt(view: &View, question: DefenceQuestion) -> String {
    let attacker = &view.level().combatant(question.attack.who).name;
    let weapon = &view.level().weapon(question.attack.weapon).name;
    match question.attack.mode {
        Mode::Overbear => format!("{attacker} has charged into you. Resist?"),
        Mode::Burst => format!("{attacker} is firing a burst at you ({weapon}). Defend?"),
        Mode::Shot | Mode::Suppression | Mode::Throw => {
            format!("{attacker} is firing at you ({weapon}). Defend?")
        }
        Mode::Split => {
            format!("{attacker} is striking at you twice ({weapon}). One defence serves for both.")
        }
        Mode::Strike => format!("{attacker} is striking at you ({weapon}). Defend?"),
    }
}

fn offers(view: &View, me: &CombatantState, question: DefenceQuestion) -> Vec<Choice> {
    let choice = |defence: Defence, label, effect| Choice {
        command: command_for(defence.into()),
        defence,
        label,
        effect,
    };
    let (None, Some(attacker)) = (question.resist_needed, view.combatant(question.attack.who))
    else {
        let stays_up = format!(
            "{}% to stay up",
            question.resist_needed.unwrap_or(0).clamp(0, 100)
        );
        return vec![
            choice(Defence::Decline, "Go down", Some("knocked prone".into())),
            choice(Defence::Resist, "Resist", Some(stays_up)),
        ];
    };
    let engagement = Engagement::new(&question.attack, attacker, me);
    let dive = engagement.safest(view, defence::dive_squares(view, me).map(Defence::Dive));
    let dive = dive
        .filter(|_| sight::knows(view, me, attacker))
        .unwrap_or(Defence::Dive(me.at()));
    let spots = format!(
        "{}% to spot it",
        defence::spot_needed(view, me, Some(attacker)).min(100)
    );
    let mut choices = vec![
        choice(Defence::Decline, "Take it", None),
        choice(Defence::Dodge, "Dodge", None),
        choice(dive, "Dive prone", None),
        choice(Defence::Spot, "Spot the attacker", Some(spots)),
        choice(Defence::CallOut, "Call out", Some("tells your side".into())),
    ];
    choices.retain(|choice| checks::check(view, choice.defence.into()).is_ok());
    choices
}

pub fn choices(
    ui: &mut Ui,
    shared: &mut Shared,
    session: &Session,
    me: &CombatantState,
    question: DefenceQuestion,
    worker: &mut DefenceOdds,
) -> Option<Order> {
    let view = &session.view;
    let choices = offers(view, me, question);
    let odds = worker.ask(ui.ctx(), &session.revision, || FindDefenceOdds {
        view: view.clone(),
        attack: question.attack,
        defences: choices
            .iter()
            .map(|choice| choice.effect.is_none().then_some(choice.defence))
            .collect(),
    });
    let when = if me.initiative.score > 0 {
        ""
    } else {
        " next round"
    };
    let width = (ui.available_width() / choices.len() as f32 - 4.0).min(250.0);
    let mut order = None;
    for (place, choice) in choices.into_iter().enumerate() {
        let price = match choice.defence {
            Defence::Decline => "free".into(),
            _ => format!(
                "{}{when}",
                crate::wording::count(initiative::action_cost(view, me), "tick")
            ),
        };
        let effect = match (choice.effect, odds.and_then(|odds| odds[place].as_ref())) {
            (Some(effect), _) => effect,
            (None, Some(odds)) => {
                format!("hit {} · {}", percent(odds.hit()), damage_and_kill(odds))
            }
            (None, None) => "Working out the odds…".into(),
        };
        let format = |size, colour| TextFormat::simple(theme::font(size), colour);
        let mut text = LayoutJob::default();
        text.append(
            &shared.settings.key_name(choice.command),
            0.0,
            format(12.0, ACCENT),
        );
        text.append(choice.label, 7.0, format(15.0, TEXT));
        text.append(&format!(" · {price}"), 0.0, format(12.5, DIM));
        text.append(&format!("\n{effect}"), 0.0, format(12.5, TEXT));
        let button = Button::new(text)
            .sense(Sense::CLICK)
            .min_size([width, 50.0].into());
        if ui.add(button).clicked() || shared.input.take(choice.command) {
            order = Some(choice.defence.into());
        }
    }
    order
}
