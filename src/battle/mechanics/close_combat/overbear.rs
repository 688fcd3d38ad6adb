//! Overbear: a charge that knocks its target down, unless the target resists.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::battle::check::ensure;
use crate::battle::engine::{On, Registry};
use crate::battle::event::about_who;
use crate::battle::mechanics::attacks::{Attempt, check_target, roll_attack};
use crate::battle::mechanics::defence::{Answer, AskDefender};
use crate::battle::mechanics::dice::BattleDice;
use crate::battle::mechanics::gravity::Push;
use crate::battle::mechanics::movement::KnockDown;
use crate::battle::numbers::{Case, Number};
use crate::battle::schedule::{ActionEnd, Stage};
use crate::battle::{
    Attack, Defence, Engagement, Fighter, Mode, Order, Plan, PushCause, Question, Refusal, View,
};

use crate::battle::mechanics::house_rules::Occasion;
use crate::level::house_rules::Event;
use crate::level::{ArmId, CombatantId};
use crate::rules::armour::Harm;
use crate::rules::attack::{Delivery, Volley};
use crate::rules::{Dice, Modifiers, Reason, close_combat};

pub fn plugin(registry: &mut Registry) {
    registry
        .add_check(check)
        .add_proposals(|_, _, targets, orders| {
            orders.extend(targets.iter().map(|target| Order::overbear(target.id())));
        })
        .add_modifiers(modifiers)
        .add_volley(volley)
        .add_system_if(Stage::Resolve, charge, |attack: &Attack, _| {
            attack.mode == Mode::Overbear
        })
        .add_system_if(Stage::Resolve, resist_or_fall, |answer: &Answer, _| {
            answer.question.resist_needed.is_some()
        });
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ResistRolled {
    pub who: CombatantId,
    pub needed: i32,
    pub roll: i32,
}

about_who!(ResistRolled);

impl View {
    /// The squares that must be covered before an Overbear.
    pub fn run_up(&self, charger: &Fighter) -> i32 {
        close_combat::run_up(self.rules(), self.speed(charger))
    }
}

impl Engagement<'_> {
    /// What the target of an Overbear needs to stay up, given the attack's needed number less its roll.
    pub fn resist_needed(self, view: &View, margin: i32) -> i32 {
        let defender = &view.combatant(self.target).profile;
        let size_advantage = defender.size - view.combatant(self.attacker).profile.size;
        let needed =
            close_combat::resist_needed(view.rules(), defender.agility, margin, size_advantage);
        view.number(
            Number::Resist,
            Case::between(self.target, self.attacker),
            needed,
        )
    }

    /// The push on a target whom an Overbear knocks down.
    pub fn overbear_push(self, view: &View) -> Option<Push> {
        let direction = self.attacker.at().direction(self.target.at());
        let case = Case::in_attack(self.attack, self.attacker, self.target);
        let vector = view.push(
            case,
            PushCause::Overbear,
            direction,
            view.rules().overbear_push,
        );
        Push::along(self.target.id(), vector, PushCause::Overbear, *self.attack)
    }
}

fn check(view: &View, me: &Fighter, order: Order) -> Option<Result<Plan, Refusal>> {
    let Order::Overbear { target, defensive } = order else {
        return None;
    };
    let attack = Attack {
        defensive,
        ..Attack::new(me.id(), target, ArmId::UNARMED, Mode::Overbear)
    };
    let run_up = view.run_up(me);
    Some(
        ensure(!me.initiative.is_opening_move, Refusal::OpeningMove)
            .and(ensure(
                me.posture.walked >= run_up,
                Refusal::NoRunUp(run_up),
            ))
            .and_then(|()| check_target(view, me, attack)),
    )
}

fn modifiers(view: &View, attempt: &Attempt, modifiers: &mut Modifiers) {
    if attempt.attack.mode != Mode::Overbear {
        return;
    }
    let rules = view.rules();
    let combatant = view.combatant(attempt.attacker);
    let martial_arts = view.skill(attempt.attacker, combatant.skills.martial_arts);
    modifiers.add(Reason::Accuracy, rules.overbear_base);
    modifiers.add(Reason::Skill, rules.overbear_per_skill * martial_arts);
    modifiers.add(
        Reason::Strength,
        rules.overbear_per_strength * (combatant.profile.strength - rules.average_strength),
    );
}

fn volley(_: &View, attempt: &Attempt, modifiers: Modifiers) -> Option<Volley> {
    let harmless = Harm {
        damage: Dice::flat(0),
        bonus: 0,
        pen: 0,
        ad: 0,
    };
    (attempt.attack.mode == Mode::Overbear).then_some(Volley {
        modifiers,
        luck: 0,
        delivery: Delivery::SINGLE,
        harm: harmless,
    })
}

fn charge(
    On {
        step: &attack,
        view,
        mut log,
        agenda,
    }: On<Attack>,
    mut dice: ResMut<BattleDice>,
) {
    let engagement = Engagement::new(&attack, &view[attack.who], &view[attack.target]);
    match roll_attack(view, engagement, &mut dice, &mut log, agenda) {
        Some((volley, rolled)) if !rolled.hits.is_empty() => {
            let margin = volley.needed(view.rules()).unwrap_or(0) - rolled.roll;
            agenda.add(AskDefender(Question {
                attack,
                resist_needed: Some(log.naming_rules(|| engagement.resist_needed(view, margin))),
            }));
        }
        missed => {
            if let Some((_, rolled)) = missed {
                let miss = || Occasion::of_attack(Event::Miss, &attack, Some(rolled.roll));
                agenda.announce(view, || miss().upon(attack.target.into()));
            }
            agenda.add(ActionEnd { who: attack.who });
        }
    }
}

fn resist_or_fall(
    On {
        step: &Answer { question, defence },
        view,
        mut log,
        agenda,
    }: On<Answer>,
    mut dice: ResMut<BattleDice>,
) {
    let attack = question.attack;
    let who = attack.target;
    let needed = question.resist_needed.unwrap_or(0);
    let roll = (defence == Defence::Resist).then(|| dice.d100());
    if let Some(roll) = roll {
        log.tell(ResistRolled { who, needed, roll });
    }
    if roll.is_none_or(|roll| roll > needed) {
        agenda.add(KnockDown { who, attack });
        let engagement = Engagement::new(&attack, &view[attack.who], &view[who]);
        if let Some(push) = log.naming_rules(|| engagement.overbear_push(view)) {
            agenda.add(push);
        }
    }
    agenda.announce(view, || Occasion::of_harmless_hit(&attack, who));
    agenda.add(ActionEnd { who: attack.who });
}
