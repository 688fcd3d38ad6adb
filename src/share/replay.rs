//! A battle as its level, its seed and its orders, from which it is played again.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::error::ShareError;
use crate::battle::{Battle, NamedOrder, PlayerSetup, Save};
use crate::level::{Level, Node};
use crate::rules::{DiceKey, Seed};

const MAX_ORDERS: usize = 20_000;

#[derive(Serialize, Deserialize)]
pub struct Replay {
    /// The level as RON, with every value spelt out.
    pub level: String,
    seed: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    dice_key: Option<DiceKey>,
    players: PlayerSetup,
    /// The faces that were typed in, by the number of the order that used them. Those under 0 came before any order.
    dice: BTreeMap<usize, Vec<u32>>,
    /// The computer's orders are here too, because another release may choose differently.
    orders: Vec<NamedOrder>,
}

impl Replay {
    /// Records a battle, and checks that the record plays the same.
    pub fn of(battle: &Battle, players: &PlayerSetup) -> Result<Self, ShareError> {
        let (level, history) = (battle.level(), battle.history());
        let steps = history.steps.iter();
        let faces = [&history.opening_dice]
            .into_iter()
            .chain(steps.clone().map(|step| &step.dice));
        let numbered = faces.cloned().enumerate();
        let replay = Self {
            level: level.spelt_out().inline(),
            seed: history.seed,
            dice_key: history.full_seed().key,
            players: players.clone(),
            dice: numbered.filter(|(_, faces)| !faces.is_empty()).collect(),
            orders: steps.map(|step| step.order.named(level)).collect(),
        };
        match replay.play() {
            Ok(again) if again.battle.history().log(None) == history.log(None) => Ok(replay),
            Err(error @ ShareError::TooLarge(_)) => Err(error),
            _ => Err(ShareError::NotRepeatable),
        }
    }

    pub fn play(&self) -> Result<Save, ShareError> {
        if self.orders.len() > MAX_ORDERS {
            return Err(ShareError::TooLarge(format!("{MAX_ORDERS} orders")));
        }
        let (level, _) = Node::parse(&self.level)
            .ok()
            .map(|document| Level::read_spelt_out(&document))
            .filter(|(_, problems)| problems.is_empty())
            .ok_or_else(|| ShareError::damaged("its level cannot be read"))?;
        let faces = |number| self.dice.get(&number).map_or(&[][..], Vec::as_slice);
        let seed = Seed {
            number: self.seed,
            key: self.dice_key,
        };
        let mut battle =
            Battle::new(Arc::new(level), seed, faces(0)).map_err(ShareError::damaged)?;
        for (number, named) in (1..).zip(&self.orders) {
            battle.enter_dice(faces(number));
            let order = named.clone().resolve(battle.level());
            order
                .and_then(|order| {
                    battle
                        .order(order)
                        .map_err(|refusal| refusal.in_words(battle.level()))
                })
                .map_err(|cause| {
                    ShareError::damaged(format!("its order {number} cannot be given: {cause}"))
                })?;
        }
        battle.enter_dice(&[]);
        Ok(Save {
            battle,
            table: self.players.clone(),
        })
    }
}
