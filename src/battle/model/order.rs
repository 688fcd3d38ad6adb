//! Orders, which are the only way for a player to change a battle.

use serde::{Deserialize, Serialize};

use super::waypoints::Waypoints;
use crate::grid::{Offset, Square};
use crate::level::{Body, CombatantId, Level, ObjectId, Reaction, RuleId, WeaponId};

/// How a side answers whenever a house rule gives it a choice.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::VariantArray)]
pub enum StandingAnswer {
    Ask,
    Accept,
    Decline,
}

/// An order for whoever must decide next. The type parameters are how it refers to combatants, weapons, bodies,
/// objects and house rules.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::EnumDiscriminants)]
#[strum_discriminants(name(OrderKind), derive(strum::EnumIter))]
#[serde(deny_unknown_fields)]
pub enum Order<C = CombatantId, A = WeaponId, B = Body, O = ObjectId, R = RuleId> {
    Move {
        to: Square,
        #[serde(default, skip_serializing_if = "Waypoints::is_empty")]
        via: Waypoints,
    },
    StandUp,
    DigIn,
    /// Stops a drift with a use of rocket boots, at no cost in time.
    Boots,
    /// Fires in order to fly in `direction`.
    Jet {
        weapon: A,
        direction: Offset,
        rounds: u8,
    },
    Use {
        object: O,
    },
    Fire {
        target: B,
        weapon: A,
        #[serde(default)]
        burst: bool,
        #[serde(default)]
        boots: bool,
        #[serde(default)]
        defensive: bool,
    },
    Suppress {
        weapon: A,
        at: Square,
        #[serde(default)]
        boots: bool,
        #[serde(default)]
        defensive: bool,
    },
    Throw {
        grenade: A,
        at: Square,
        #[serde(default)]
        defensive: bool,
    },
    Strike {
        target: B,
        weapon: A,
        /// The ranks of skill that are given to a second attack.
        #[serde(default)]
        split: u8,
        #[serde(default)]
        guard: u8,
        #[serde(default)]
        defensive: bool,
    },
    Overbear {
        target: C,
        #[serde(default)]
        defensive: bool,
    },
    /// Uses an ability that a house rule defines.
    Ability {
        id: R,
        #[serde(skip_serializing_if = "Option::is_none")]
        target: Option<B>,
        #[serde(skip_serializing_if = "Option::is_none")]
        at: Option<Square>,
    },
    Aim,
    Reload {
        weapon: A,
    },
    TotalDefence,
    DropProne,
    Spot,
    CallOut,
    Hide,
    End,
    Dodge,
    Dive {
        to: Square,
    },
    Resist,
    /// Accepts a choice that the battle has paused to offer.
    Accept,
    Decline,
    SetReaction {
        who: C,
        reaction: Reaction,
    },
    SetAnswer {
        rule: R,
        answer: StandingAnswer,
    },
    /// `RefereeMove` and `RefereeHp` are a referee's orders. They can be given whoever is acting, and take no time.
    RefereeMove {
        who: C,
        to: Square,
    },
    RefereeHp {
        who: C,
        hp: i32,
    },
}

/// An order as it is written in a file. It uses names, so it stays valid when the level's lists change.
pub type NamedOrder = Order<String, String, String, String, String>;

impl<C, A, B, O, R> Order<C, A, B, O, R> {
    /// Converts each reference in the order. The second argument of `map_weapon` says whether a grenade is wanted.
    fn try_map<C2, A2, B2, O2, R2, E>(
        self,
        combatant: impl Fn(C) -> Result<C2, E>,
        map_weapon: impl Fn(A, bool) -> Result<A2, E>,
        body: impl Fn(B) -> Result<B2, E>,
        object: impl Fn(O) -> Result<O2, E>,
        map_rule: impl Fn(R) -> Result<R2, E>,
    ) -> Result<Order<C2, A2, B2, O2, R2>, E> {
        use Order::*;
        Ok(match self {
            Jet {
                weapon,
                direction,
                rounds,
            } => Jet {
                weapon: map_weapon(weapon, false)?,
                direction,
                rounds,
            },
            Use { object: used } => Use {
                object: object(used)?,
            },
            Fire {
                target,
                weapon,
                burst,
                boots,
                defensive,
            } => Fire {
                target: body(target)?,
                weapon: map_weapon(weapon, false)?,
                burst,
                boots,
                defensive,
            },
            Suppress {
                weapon,
                at,
                boots,
                defensive,
            } => Suppress {
                weapon: map_weapon(weapon, false)?,
                at,
                boots,
                defensive,
            },
            Throw {
                grenade,
                at,
                defensive,
            } => Throw {
                grenade: map_weapon(grenade, true)?,
                at,
                defensive,
            },
            Strike {
                target,
                weapon,
                split,
                guard,
                defensive,
            } => Strike {
                target: body(target)?,
                weapon: map_weapon(weapon, false)?,
                split,
                guard,
                defensive,
            },
            Overbear { target, defensive } => Overbear {
                target: combatant(target)?,
                defensive,
            },
            Reload { weapon } => Reload {
                weapon: map_weapon(weapon, false)?,
            },
            SetReaction { who, reaction } => SetReaction {
                who: combatant(who)?,
                reaction,
            },
            RefereeMove { who, to } => RefereeMove {
                who: combatant(who)?,
                to,
            },
            RefereeHp { who, hp } => RefereeHp {
                who: combatant(who)?,
                hp,
            },
            Ability { id, target, at } => Ability {
                id: map_rule(id)?,
                target: target.map(body).transpose()?,
                at,
            },
            SetAnswer { rule, answer } => SetAnswer {
                rule: map_rule(rule)?,
                answer,
            },
            Move { to, via } => Move { to, via },
            Dive { to } => Dive { to },
            StandUp => StandUp,
            DigIn => DigIn,
            Boots => Boots,
            Aim => Aim,
            TotalDefence => TotalDefence,
            DropProne => DropProne,
            Spot => Spot,
            CallOut => CallOut,
            Hide => Hide,
            End => End,
            Dodge => Dodge,
            Resist => Resist,
            Accept => Accept,
            Decline => Decline,
        })
    }
}

impl Order {
    pub fn is_referees(self) -> bool {
        matches!(self, Self::RefereeMove { .. } | Self::RefereeHp { .. })
    }

    pub const fn walk(to: Square) -> Self {
        Self::Move {
            to,
            via: Waypoints::NONE,
        }
    }

    pub fn fire(target: impl Into<Body>, weapon: WeaponId, burst: bool) -> Self {
        Self::Fire {
            target: target.into(),
            weapon,
            burst,
            boots: false,
            defensive: false,
        }
    }

    pub fn strike(target: impl Into<Body>, weapon: WeaponId) -> Self {
        Self::Strike {
            target: target.into(),
            weapon,
            split: 0,
            guard: 0,
            defensive: false,
        }
    }

    pub fn suppress(weapon: WeaponId, at: Square) -> Self {
        Self::Suppress {
            weapon,
            at,
            boots: false,
            defensive: false,
        }
    }

    pub fn throw(grenade: WeaponId, at: Square) -> Self {
        Self::Throw {
            grenade,
            at,
            defensive: false,
        }
    }

    pub fn overbear(target: CombatantId) -> Self {
        Self::Overbear {
            target,
            defensive: false,
        }
    }

    pub fn named(self, level: &Level) -> NamedOrder {
        let Ok(named) = self.try_map::<_, _, _, _, _, std::convert::Infallible>(
            |who| Ok(level.combatant(who).name.clone()),
            |weapon, _| Ok(level.weapon(weapon).id.clone()),
            |body| Ok(level.name_of(body).into()),
            |object| Ok(level.name_of(object).into()),
            |rule| Ok(level.house_rules.rule(rule).id.clone()),
        );
        named
    }
}

impl NamedOrder {
    pub fn resolve(self, level: &Level) -> Result<Order, String> {
        self.try_map(
            |name| level.find_combatant(&name),
            |id, grenade| level.find_weapon(&id, grenade),
            |name| level.find_body(&name),
            |name| level.find_object(&name),
            |id| level.house_rules.find(&id),
        )
    }
}
