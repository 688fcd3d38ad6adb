//! Who is at a skirmish, what they have chosen, and the score.

use bevy::prelude::{FromWorld, Resource, World};

use crate::battle::{Battle, PlayerSetup, Seat};
use crate::game::Seeds;
use crate::generate::{Options, SideOptions};
use crate::level::{SIDE_COLOURS, SideColour, SideId, SideSet, Squad, printable};

pub struct Player {
    pub name: String,
    pub seat: Seat,
    pub team: u8,
    pub squad: Squad,
    pub wins: u32,
}

/// A series of skirmishes, which lasts until the program is closed.
#[derive(Resource)]
pub struct SkirmishSeries {
    /// The players, indexed by side.
    pub players: Vec<Player>,
    /// The options for the next ship. Their `sides` field is not used.
    pub ship: Options,
    pub battles: u32,
    /// The name and seed of the battle that was begun last, so that it still counts if it is left and resumed.
    latest: Option<(String, u64)>,
}

impl FromWorld for SkirmishSeries {
    fn from_world(world: &mut World) -> Self {
        let mut series = Self {
            players: Vec::new(),
            ship: Options::usual(world.resource_mut::<Seeds>().draw()),
            battles: 0,
            latest: None,
        };
        series.add_player();
        series.add_player();
        series
    }
}

fn identity(battle: &Battle) -> (String, u64) {
    (battle.level().header.name.clone(), battle.history().seed)
}

impl SkirmishSeries {
    pub fn add_player(&mut self) {
        let place = self.players.len();
        let squads = Squad::ready_made();
        let is_free = |team: &u8| self.players.iter().all(|player| player.team != *team);
        self.players.push(Player {
            name: SIDE_COLOURS[place].name.into(),
            seat: if place < 2 {
                Seat::Person
            } else {
                Seat::Tactical
            },
            team: (1..).find(is_free).unwrap_or_default(),
            squad: squads[(self.ship.seed as usize + 3 * place) % squads.len()].clone(),
            wins: 0,
        });
    }

    /// Returns the options for generating a ship for these players. The error is worded for the player.
    pub fn options(&self) -> Result<Options, String> {
        if self
            .players
            .iter()
            .all(|player| player.team == self.players[0].team)
        {
            return Err("Everyone is in one team.".into());
        }
        let side = |(player, colour): (&Player, &SideColour)| {
            let typed = printable(player.name.trim());
            let name = if typed.is_empty() || typed != player.name.trim() {
                colour.name.into()
            } else {
                typed
            };
            Ok(SideOptions {
                name: Some(name),
                team: player.team,
                squad: Some(player.squad.for_budget(self.ship.points)?),
            })
        };
        Ok(Options {
            sides: self
                .players
                .iter()
                .zip(&SIDE_COLOURS)
                .map(side)
                .collect::<Result<_, String>>()?,
            ..self.ship.clone()
        })
    }

    pub fn table(&self) -> PlayerSetup {
        PlayerSetup {
            seats: self.players.iter().map(|player| player.seat).collect(),
            ..PlayerSetup::default()
        }
    }

    pub fn follow(&mut self, battle: &Battle) {
        self.latest = Some(identity(battle));
    }

    pub fn is_following(&self, battle: &Battle) -> bool {
        self.latest == Some(identity(battle))
    }

    pub fn count(&mut self, winners: SideSet) {
        self.latest = None;
        self.battles += 1;
        for (side, player) in (0..).map(SideId).zip(&mut self.players) {
            player.wins += u32::from(winners.contains(side));
        }
    }

    pub fn clear_score(&mut self) {
        self.battles = 0;
        self.players.iter_mut().for_each(|player| player.wins = 0);
    }

    pub fn score(&self) -> String {
        let wins: Vec<_> = self
            .players
            .iter()
            .map(|player| format!("{} {}", player.name, player.wins))
            .collect();
        format!("Tonight: {}", wins.join(", "))
    }
}
