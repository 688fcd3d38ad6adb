//! Tests of whole battles, and the tools that they share.

mod board;
mod chains;
mod fog;
mod foresight;
mod forks;
mod fuzz;
mod hidden_watchers;
mod house_rules;
mod interruptions;
mod knowledge;
mod numbers;
mod objects;
mod odds;
mod overwatch;
mod playing;
mod previews;
mod sampling;
mod saves;
mod smoke;
mod state;
mod undo;

use std::sync::Arc;

use super::schedule::{Purpose, Schedule};
use super::world::SetUp;
use super::{Battle, BattleEvent, Order, PlayerSetup, Refusal, Save, Seat, View, read_orders};
use crate::ai::Computer;
use crate::battle::checks;
use crate::battle::{StandingAnswer, Waypoints};
use crate::grid::{Offset, Terrain};
use crate::level::RuleId;
use crate::level::tests::{Chance, load, random, scripts};
use crate::level::{Body, CombatantId, Level, ObjectId, Reaction, SideId, Source, WeaponId};

/// Enough for `expert` to search, and little enough to be quick.
const TEST_EFFORT: u32 = 36;

pub const ADA: CombatantId = CombatantId(0);
pub const RED: SideId = SideId(0);
pub const BLUE: SideId = SideId(1);

/// Orders as an order file gives them.
pub fn orders(level: &Level, text: &str) -> Vec<Order> {
    let named = read_orders(&Source::new("orders", &format!("[{text}]"))).unwrap();
    named
        .into_iter()
        .map(|order| order.resolve(level).unwrap())
        .collect()
}

pub fn give(battle: &mut Battle, text: &str) {
    for order in orders(&battle.level().clone(), text) {
        battle
            .order(order)
            .unwrap_or_else(|refusal| panic!("{order:?}: {refusal}"));
    }
}

pub fn events(battle: &Battle, side: Option<SideId>) -> Vec<BattleEvent> {
    battle
        .history()
        .log(side)
        .iter()
        .map(|entry| entry.event.clone())
        .collect()
}

/// A battle in which one more mechanic takes part.
pub fn with_mechanic(level: Arc<Level>, reactions: fn(&mut Schedule)) -> Battle {
    let mut battle = Battle::spawn(SetUp {
        reactions,
        ..SetUp::new(View::opening(level), Purpose::Play)
    });
    battle.reseed(0);
    battle
}

/// A `--set` change that gives a level one rule, which sets a number to a formula.
pub fn change_rule(number: &str, formula: &str) -> String {
    format!(r#"house_rules={{"change": Change(number: {number}, set: "{formula}")}}"#)
}

/// The battle that a save of this one opens as.
pub fn saved_and_resumed(battle: &Battle) -> Battle {
    Save::read_with(
        &Source::new("test", &Save::text(battle, &PlayerSetup::default())),
        battle.set_up.reactions,
    )
    .unwrap()
    .battle
}

/// A battle with a computer player of some kind on each side.
pub struct Match {
    pub battle: Battle,
    pub seats: Vec<Seat>,
    computer: Computer,
}

impl Match {
    pub fn new(battle: Battle, seats: Vec<Seat>) -> Self {
        Self {
            computer: Computer::new(battle.view(), TEST_EFFORT.try_into().unwrap()),
            battle,
            seats,
        }
    }

    pub fn on(level: Arc<Level>, seed: u64) -> Self {
        let mut chance = Chance::new(!seed);
        let seats = [
            Seat::Random,
            Seat::Random,
            Seat::Rush,
            Seat::Recruit,
            Seat::Tactical,
        ];
        let seat = |_| chance.pick(&seats);
        let seats = level.side_ids().map(seat).collect();
        Self::new(Battle::seeded(level, seed), seats)
    }

    pub fn random(seed: u64) -> Self {
        let text = if seed % 3 == 2 {
            scripts::level(seed)
        } else {
            random::level(seed)
        };
        Self::on(load(&text, &[]), seed)
    }

    /// `None` once the battle is over.
    pub fn choice(&mut self) -> Option<Order> {
        let view = self.battle.view();
        Some(self.computer.decide(
            self.seats[view.side?.index()],
            view,
            self.battle.history().seed,
        ))
    }

    /// Gives the computer's next order, which must be legal.
    pub fn step(&mut self) -> Option<Order> {
        let order = self.choice()?;
        self.battle
            .order(order)
            .unwrap_or_else(|refusal| panic!("{:?} gave {order:?}: {refusal}", self.seats));
        Some(order)
    }

    pub fn play(&mut self, most_orders: usize) {
        for _ in 0..most_orders {
            if self.step().is_none() {
                break;
            }
        }
    }
}

/// Any order at all, mostly illegal ones, with squares off the map and ids that name nothing.
pub fn any_order(chance: &mut Chance, view: &View) -> Order {
    let level = view.level();
    let me = view.decider().map_or(ADA, |me| me.id());
    let near = view
        .combatant(me)
        .map_or_else(Default::default, |me| me.at());
    let to = near + Offset(chance.between(-4, 4), chance.between(-4, 4));
    let target = CombatantId(chance.below(level.combatants.len() + 1) as u16);
    let object = ObjectId(chance.below(level.objects.len() + 1) as u16);
    let body = chance.pick(&[Body::from(target), target.into(), object.into()]);
    let weapon = if chance.one_in(8) {
        WeaponId(chance.below(100) as u16)
    } else {
        chance.pick(&level.combatant(me).carried).weapon
    };
    let [burst, boots, defensive] = [2, 5, 5].map(|odds| chance.one_in(odds));
    let [split, guard] = [(); 2].map(|()| chance.pick(&[0, 0, 0, 1, 3, 255]));
    let reaction = chance.pick(Reaction::ALL);
    let rule = RuleId(chance.below(level.house_rules.all.len() + 1) as u16);
    use Order::*;
    let simple = [
        StandUp,
        DigIn,
        Boots,
        Aim,
        TotalDefence,
        DropProne,
        Spot,
        CallOut,
        Hide,
        End,
        Dodge,
        Resist,
        Accept,
    ];
    let choices = [
        Order::walk(to),
        Move {
            to,
            via: Waypoints::NONE
                .with(near + Offset(chance.between(0, 2), 1))
                .unwrap_or_default(),
        },
        Ability {
            id: rule,
            target: chance.one_in(2).then_some(body),
            at: chance.one_in(3).then_some(to),
        },
        SetAnswer {
            rule,
            answer: chance.pick(&[
                StandingAnswer::Ask,
                StandingAnswer::Accept,
                StandingAnswer::Decline,
            ]),
        },
        Jet {
            weapon,
            direction: Offset(chance.between(-1, 1), chance.between(-1, 2)),
            rounds: chance.pick(&[0, 2, 3, 4, 6, 255]),
        },
        Use { object },
        Fire {
            target: body,
            weapon,
            burst,
            boots,
            defensive,
        },
        Suppress {
            weapon,
            at: to,
            boots,
            defensive,
        },
        Throw {
            grenade: weapon,
            at: to,
            defensive,
        },
        Strike {
            target: body,
            weapon,
            split,
            guard,
            defensive,
        },
        Overbear { target, defensive },
        Reload { weapon },
        Dive { to },
        SetReaction {
            who: target,
            reaction,
        },
        chance.pick(&simple),
    ];
    chance.pick(&choices)
}

/// What must hold at every decision, given a view of everything.
pub fn assert_sound(view: &View) {
    let level = view.level();
    assert!(view.round() <= level.header.round_limit);
    for combatant in view.combatants() {
        let spec = level.combatant(combatant.id());
        let ground = view.map().at(combatant.at());
        // A house rule can build over the fallen, or give them a floor again.
        let is_as_it_fell = !level.is_scripted || !combatant.health.out;
        assert!(ground != Terrain::Wall || !is_as_it_fell, "{combatant:?}");
        assert!(
            combatant.health.out || ground.is_walkable(),
            "{combatant:?}"
        );
        assert!(
            (0..=spec.profile.hp).contains(&combatant.health.hp),
            "{combatant:?}"
        );
        let should_be_out = combatant.health.hp == 0 || ground == Terrain::Void;
        assert!(
            // A choice may be open while a rule decides whether someone falls.
            combatant.health.out == should_be_out
                || !is_as_it_fell
                || view.question().is_some() && level.is_scripted,
            "{combatant:?}"
        );
        assert!(
            !combatant.is_drifting()
                || (!combatant.health.out && view.board().is_weightless(combatant.at()))
        );
        assert!(
            combatant.health.out || view.occupant(combatant.at()).unwrap().id() == combatant.id(),
            "{combatant:?}"
        );
        let stocked =
            |carried| view.magazine(carried).loaded >= 0 && view.magazine(carried).spares >= 0;
        assert!(
            combatant.boots.uses >= 0 && spec.carried.iter().all(stocked),
            "{combatant:?}"
        );
    }
    assert_objects_sound(view);
    assert_eq!(
        view.decider()
            .map(|decider| decider.health.out && view.choice().is_none()),
        view.outcome().is_none().then_some(false)
    );
    assert!(view.outcome().is_none() || checks::check(view, Order::End) == Err(Refusal::Over));
}

/// Nothing shares a square, and nothing is in a wall or a closed door.
fn assert_objects_sound(view: &View) {
    let mut taken: Vec<_> = view.standing().map(|combatant| combatant.at()).collect();
    for (id, state) in view.objects().filter(|(_, state)| !state.open) {
        let is_pane = view.level().object(id).is_pane();
        assert!(!taken.contains(&state.at), "{state:?}");
        assert_eq!(
            view.map().deck().at(state.at).is_walkable(),
            !is_pane,
            "{state:?}"
        );
        assert!(!view.map().at(state.at).is_walkable(), "{state:?}");
        assert!(
            !state.is_drifting() || view.board().is_weightless(state.at),
            "{state:?}"
        );
        taken.push(state.at);
    }
}
