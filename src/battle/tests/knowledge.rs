//! What a side knows can be sent anywhere, and its bytes give nothing hidden away.

use bevy_ecs::prelude::*;

use super::Match;
use crate::battle::events::Counted;
use crate::battle::state::{
    AbilityUse, AbilityUses, BattleDice, Cloud, Counters, Discovered, EntityIndex, Position,
    SpawnOrder, Turn,
};
use crate::battle::{Battle, CombatantState, Health, Magazine, SideKnowledge, View};
use crate::level::formula::CounterId;
use crate::level::tests::{Chance, for_seeds, load, random, scripts};
use crate::level::{RuleId, SideId, SideSet};
use crate::rules::DiceRoller;

fn bytes(battle: &Battle, side: SideId) -> Vec<u8> {
    serde_json::to_vec(&battle.knowledge(Some(side))).unwrap()
}

fn under_fog(seed: u64) -> Match {
    let text = if seed.is_multiple_of(2) {
        random::level(seed)
    } else {
        scripts::level(seed)
    };
    let mut game = Match::on(load(&text, &["fog=true"]), seed);
    game.play(Chance::new(seed).below(60));
    game
}

#[test]
fn knowledge_that_has_been_sent_gives_the_same_view() {
    for_seeds(60, |seed| {
        let battle = under_fog(seed).battle;
        let Some(side) = battle.view().side else {
            return;
        };
        let received: SideKnowledge = serde_json::from_slice(&bytes(&battle, side)).unwrap();
        let view = View::opening(battle.level().clone()).with_knowledge(&received);
        assert_eq!(&view, battle.view());
        assert!(view.map() == battle.view().map());
    });
}

/// Changes the place, wounds, ammunition, counters and used abilities of a combatant, the dice, and the count of actions,
/// and adds a cloud that nobody has seen.
fn change_secrets(
    world: &mut World,
    unseen: CombatantState,
    other_square: crate::grid::Square,
    is_scripted: bool,
) {
    let entity = world.resource::<EntityIndex>().combatants[unseen.id().index()];
    world.entity_mut(entity).insert((
        Position(other_square),
        Health {
            hp: unseen.health.hp + 1,
            ..unseen.health
        },
    ));
    let weapons: Vec<_> = world
        .get::<crate::battle::state::Carrying>(entity)
        .unwrap()
        .iter()
        .collect();
    for weapon in weapons {
        world.get_mut::<Magazine>(weapon).unwrap().loaded += 1;
    }
    let who = unseen.id();
    if is_scripted {
        world.resource_mut::<Counters>().set(Counted {
            who,
            counter: CounterId(0),
            count: 77,
        });
        world.resource_mut::<AbilityUses>().0.push(AbilityUse {
            who,
            rule: RuleId(0),
            times: 1,
            last_round: 1,
            is_in_this_action: false,
        });
    }
    world.insert_resource(BattleDice(DiceRoller::new(99)));
    world.resource_mut::<Turn>().actions += 1;
    let cloud = Cloud {
        at: other_square,
        squares: [].into(),
        last_round: 99,
    };
    world.spawn((cloud, Discovered(SideSet::default()), SpawnOrder(u32::MAX)));
}

#[test]
fn a_side_s_bytes_do_not_change_when_only_hidden_state_does() {
    let changes = std::sync::atomic::AtomicU32::new(0);
    for_seeds(150, |seed| {
        let mut battle = under_fog(seed).battle;
        let mut chance = Chance::new(seed);
        let side = chance.pick(&battle.level().side_ids().collect::<Vec<_>>());
        let (whole, known) = (battle.view_for(None), battle.view_for(Some(side)));
        let Some(&unseen) = whole
            .standing()
            .find(|it| known.combatant(it.id()).is_none())
        else {
            return;
        };
        let is_hidden = |&square: &_| {
            let is_free = whole.map().at(square).is_walkable() && whole.occupant(square).is_none();
            is_free
                && !whole
                    .friends_of(side)
                    .any(|friend| whole.map().in_sight(friend.at(), square))
        };
        let other_square = whole.map().squares().find(is_hidden).unwrap_or(unseen.at());

        let before = [side, unseen.side()].map(|side| bytes(&battle, side));
        let is_scripted = battle.level().is_scripted;
        battle.edit(move |world| change_secrets(world, unseen, other_square, is_scripted));
        assert!(
            bytes(&battle, side) == before[0],
            "the side has learnt of a hidden change"
        );
        assert!(
            bytes(&battle, unseen.side()) != before[1],
            "its own side must know of it"
        );
        changes.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
    });
    assert!(changes.into_inner() > 20);
}
