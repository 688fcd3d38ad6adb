//! The throw, its scatter, and the blast.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::attacks::{Attempt, Deliver, attack_square, check_square};
use super::dice::BattleDice;
use super::gravity::Push;
use super::house_rules::{Occasion, RuleModifier};
use super::initiative::{Shock, Stun};
use super::movement::KnockDown;
use super::shooting::stock;
use super::wounds::LandHits;
use crate::battle::check::ensure;
use crate::battle::engine::{On, Registry};
use crate::battle::event::{Report, about_who};
use crate::battle::numbers::{Case, Number};
use crate::battle::schedule::Stage;
use crate::battle::view::Viewer;
use crate::battle::{
    Attack, BattleEvent, Fall, Fighter, Mode, Order, Plan, PushCause, Refusal, Surroundings, View,
};
use crate::grid::{Offset, Square, Terrain};
use crate::level::house_rules::Event;
use crate::level::{ArmId, Body, CombatantId};
use crate::rules::attack::{self, Hits, Quality};
use crate::rules::range::{self, Flight};
use crate::rules::{Grenade, Modifiers, Reason, fragments};

pub fn plugin(registry: &mut Registry) {
    registry
        .add_check(check)
        .add_proposals(propose)
        .add_modifiers(modifiers)
        .add_system(Stage::Resolve, wind_up)
        .add_system_if(Stage::Resolve, throw, |deliver: &Deliver, _| {
            deliver.attack.mode == Mode::Throw
        })
        .add_system(Stage::Resolve, explode)
        .add_system(Stage::Push, blow_away);
}

#[derive(Clone, Debug, PartialEq)]
pub struct Throw {
    pub attack: Attack,
    pub at: Square,
}

/// A grenade or a canister goes off.
#[derive(Clone, Copy)]
pub struct Blast {
    pub attack: Attack,
    pub at: Square,
    /// Which of the two it is.
    pub cause: Fall,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thrown {
    pub who: CombatantId,
    pub weapon: ArmId,
    pub at: Square,
    pub modifiers: Modifiers,
    /// What makes up the house rules' modifier.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub house_rules: Vec<RuleModifier>,
    pub needed: i32,
    pub roll: i32,
    pub lands: Square,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Exploded {
    pub weapon: ArmId,
    pub at: Square,
}

about_who!(Thrown);

impl Report for Exploded {
    fn witnessed(&self, viewer: &Viewer) -> Option<BattleEvent> {
        self.told_if(viewer.has_in_sight(self.at))
    }
}

impl Throw {
    pub fn new(thrower: &Fighter, grenade: ArmId, at: Square) -> Self {
        Self {
            attack: Attack::new(thrower.id(), thrower.id(), grenade, Mode::Throw),
            at,
        }
    }

    pub fn modifiers(&self, view: &View) -> Modifiers {
        let attacker = &view[self.attack.who];
        let surroundings = Surroundings::open(view, attacker.at().distance(self.at));
        let attempt = Attempt {
            attack: &self.attack,
            attacker,
            target: None,
            surroundings,
        };
        view.with_house_rules(&attempt, view.modifiers(&attempt))
    }

    pub fn on_target(&self) -> Blast {
        self.landing_at(self.at)
    }

    pub fn landing_at(&self, at: Square) -> Blast {
        Blast {
            attack: self.attack,
            at,
            cause: Fall::Fragments,
        }
    }

    /// After a miss, with the scatter die showing `face`.
    pub fn scattered(&self, view: &View, face: i32, needed: i32, roll: i32) -> Blast {
        let step = Offset::COMPASS[face as usize - 1];
        let onward = |&here: &Square| {
            Some(here + step).filter(|&next| {
                view.map().in_sight(here, next) && !view.is_behind_a_pane(here, next)
            })
        };
        let squares = fragments::scatter(view.rules(), needed, roll);
        let at = std::iter::successors(Some(self.at), onward)
            .take(squares as usize + 1)
            .last();
        self.landing_at(at.unwrap_or(self.at))
    }
}

impl Blast {
    pub fn grenade<'a>(&self, view: &'a View) -> &'a Grenade {
        view.level()
            .arm(self.attack.arm)
            .grenade()
            .expect("the order was checked")
    }

    pub fn reaches(&self, view: &View, square: Square) -> bool {
        view.is_in_blast(self.at, self.grenade(view).radius, square)
    }

    /// How many fragments hit `victim`, or `None` if the blast does not reach it.
    pub fn fragments(&self, view: &View, victim: &Fighter) -> Option<i32> {
        if !self.reaches(view, victim.at()) {
            return None;
        }
        let size = view.combatant(victim).profile.size;
        let is_sheltered = victim.posture.prone
            || view
                .map()
                .blast_line(self.at, victim.at())
                .target_has_cover();
        let count = self.grenade(view).fragments_on(
            view.rules(),
            size,
            self.at.distance(victim.at()),
            is_sheltered,
        );
        let case = Case {
            target: Some(victim),
            ..view.case(&self.attack, victim.id().into())
        };
        Some(view.number(Number::Fragments, case, count))
    }

    /// Each object that its fragments hit, with how many do.
    pub fn fragments_on_objects(&self, view: &View) -> Vec<(Body, i32)> {
        let rules = view.rules();
        let map = view.map();
        let grenade = self.grenade(view);

        let is_reached = |at: Square| {
            self.at.distance(at) <= grenade.radius
                && map.is_facing(self.at, at)
                && !(rules.sealed_panes && map.is_sealed_off(self.at, at))
        };
        let fragments = |object: Body, at: Square| {
            let has_cover = map.blast_line(self.at, at).target_has_cover();
            let count =
                grenade.fragments_on(rules, rules.object_size, self.at.distance(at), has_cover);
            view.number(Number::Fragments, view.case(&self.attack, object), count)
        };
        view.objects()
            .filter(|(_, state)| state.hp > 0 && is_reached(state.at))
            .map(|(id, state)| (id.into(), fragments(id.into(), state.at)))
            .filter(|&(_, fragments)| fragments > 0)
            .collect()
    }

    /// The push on a body that it reaches on this square.
    pub fn push_on(&self, view: &View, who: Body, at: Square) -> Option<Push> {
        let squares = self.grenade(view).push_at(self.at.distance(at));

        let squares = (at != self.at && view.board().is_weightless(at))
            .then(|| view.push_length(view.case(&self.attack, who), PushCause::Blast, squares))?;
        Push::along(
            who,
            self.at.direction(at) * squares,
            PushCause::Blast,
            self.attack,
        )
    }

    /// In the order that they are made: the farthest first.
    pub fn pushes(&self, view: &View) -> impl Iterator<Item = Push> {
        let is_reached = |&(_, at): &(Body, Square)| self.reaches(view, at);
        let mut victims: Vec<_> = view.loose_bodies().filter(is_reached).collect();
        victims.sort_by_key(|&(_, at)| -self.at.distance(at));
        victims
            .into_iter()
            .filter_map(|(who, at)| self.push_on(view, who, at))
    }

    /// The step in which some of its fragments hit.
    pub fn hits(&self, view: &View, who: Body, fragments: i32) -> LandHits {
        LandHits {
            who,
            attack: self.attack,
            cause: self.cause,
            harm: self.grenade(view).harm(),
            hits: Hits::from_elem(Quality::PLAIN, fragments as usize),
            roll: None,
        }
    }
}

impl View {
    /// Under `sealed_panes`, whether a whole pane keeps a grenade, its blast or its smoke from a square.
    pub fn is_behind_a_pane(&self, from: Square, to: Square) -> bool {
        let map = self.map();
        self.rules().sealed_panes && (map.at(to) == Terrain::Pane || map.is_sealed_off(from, to))
    }

    /// Whether the blast of a grenade or a canister reaches a square.
    pub fn is_in_blast(&self, centre: Square, radius: i32, square: Square) -> bool {
        self.map().is_in_blast(centre, radius, square) && !self.is_behind_a_pane(centre, square)
    }

    pub fn blast_squares(&self, centre: Square, radius: i32) -> impl Iterator<Item = Square> {
        let open = self.map().blast_squares(centre, radius);
        open.filter(move |&square| !self.is_behind_a_pane(centre, square))
    }

    /// In squares.
    pub fn longest_throw(&self) -> i32 {
        range::farthest(self.rules(), self.rules().throw_range, Flight::Thrown)
    }
}

fn check(view: &View, me: &Fighter, order: Order) -> Option<Result<Plan, Refusal>> {
    let Order::Throw {
        grenade,
        at,
        defensive,
    } = order
    else {
        return None;
    };
    let mut throw = Throw::new(me, grenade, at);
    throw.attack.defensive = defensive;
    Some(check_throw(view, me, &throw).and(Ok(Plan::Throw(throw))))
}

fn check_throw(view: &View, me: &Fighter, throw: &Throw) -> Result<(), Refusal> {
    me.can_do_deed()?;
    let has_one = stock(view, me, throw.attack.arm).is_ok_and(|stock| stock.loaded > 0);
    ensure(
        has_one && view.level().arm(throw.attack.arm).grenade().is_some(),
        Refusal::NoGrenade,
    )?;
    check_square(view, me, throw.at, view.longest_throw())?;
    ensure(
        !view.is_behind_a_pane(me.at(), throw.at),
        Refusal::BehindPane,
    )
}

/// At each target; but a grenade that harms nobody goes halfway, where it may screen the thrower.
fn propose(view: &View, me: &Fighter, targets: &[Fighter], orders: &mut Vec<Order>) {
    for carried in &view.combatant(me).carried {
        let screens = view
            .level()
            .arm(carried.arm)
            .grenade()
            .is_some_and(|grenade| grenade.fragments == 0 && !grenade.has_shock());
        for target in targets {
            let Offset(dx, dy) = target.at() - me.at();
            let halfway = me.at() + Offset(dx / 2, dy / 2);
            let at = if screens { halfway } else { target.at() };
            orders.push(Order::throw(carried.arm, at));
        }
    }
}

fn modifiers(view: &View, attempt: &Attempt, modifiers: &mut Modifiers) {
    if attempt.attack.mode != Mode::Throw {
        return;
    }
    let rules = view.rules();
    let range = range::at(
        rules,
        rules.throw_range,
        Flight::Thrown,
        attempt.surroundings.distance,
    );
    modifiers.add(Reason::Accuracy, rules.throw_accuracy);
    modifiers.add(
        Reason::Skill,
        rules.per_skill * view.skill_with(attempt.attacker, attempt.attack.arm),
    );
    modifiers.add(Reason::Range, range.modifier);
}

fn wind_up(
    On {
        step: &Throw { attack, at },
        agenda,
        ..
    }: On<Throw>,
) {
    attack_square(agenda, attack, at);
}

fn throw(
    On {
        step: &Deliver {
            attack,
            towards: at,
        },
        view,
        mut log,
        agenda,
    }: On<Deliver>,
    mut dice: ResMut<BattleDice>,
) {
    let throw = Throw { attack, at };
    let (modifiers, house_rules) = view.with_rule_modifiers(|| throw.modifiers(view));
    let needed = attack::needed(view.rules(), modifiers.total());
    let roll = dice.d100();
    let is_on_target = attack::is_hit(view.rules(), needed, roll);
    let blast = if is_on_target {
        throw.on_target()
    } else {
        throw.scattered(view, dice.die(Offset::COMPASS.len() as i32), needed, roll)
    };
    log.tell(Thrown {
        who: attack.who,
        weapon: attack.arm,
        at,
        modifiers,
        house_rules,
        needed,
        roll,
        lands: blast.at,
    });
    agenda.add(blast);
    if !is_on_target {
        agenda.announce(view, || {
            Occasion::of_attack(Event::Miss, &attack, Some(roll))
        });
    }
}

fn explode(
    On {
        step: blast,
        view,
        mut log,
        agenda,
    }: On<Blast>,
) {
    let attack = blast.attack;
    let grenade = blast.grenade(view);
    log.tell(Exploded {
        weapon: attack.arm,
        at: blast.at,
    });
    for victim in view.standing() {
        let Some(fragments) = log.naming_rules(|| blast.fragments(view, victim)) else {
            continue;
        };
        let who = victim.id();
        agenda.add(blast.hits(view, who.into(), fragments));
        agenda.add(Stun {
            who,
            cause: Shock::Blast,
            dice: grenade.stun,
            attack,
        });
        if grenade.knockdown {
            agenda.add(KnockDown { who, attack });
        }
        if fragments == 0 && grenade.has_shock() {
            agenda.announce(view, || Occasion::of_harmless_hit(&attack, who));
        }
    }
}

fn blow_away(
    On {
        step: blast,
        view,
        agenda,
        mut log,
    }: On<Blast>,
) {
    for push in log.naming_rules(|| blast.pushes(view).collect::<SmallVec<[_; 4]>>()) {
        agenda.add(push);
    }
}
