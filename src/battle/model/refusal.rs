//! The reasons why an order cannot be given. The same text is used in an error message and on a disabled button.

use serde::{Deserialize, Serialize};

use crate::level::house_rules::TargetKind;
use crate::level::{CombatantId, Level, RuleId};
use crate::rules::WrongFace;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum Refusal {
    #[error("the battle is over")]
    Over,
    #[error("it is another side's decision")]
    NotYourDecision,
    #[error("the defender must answer first: Dodge, Dive, Spot, CallOut or Decline")]
    MustDefend,
    #[error("the defender must answer first: Resist or Decline")]
    MustResist,
    #[error("there is no attack to answer")]
    NotAttacked,
    #[error("the choice must be answered first: Accept or Decline")]
    MustChoose,
    #[error("there is no choice to accept")]
    NothingOffered,
    #[error("this action's move has been made")]
    AlreadyMoved,
    #[error("after a sprint, only Overbear or ending the action is possible")]
    Sprinted,
    #[error("a prone combatant must stand up before it walks")]
    Prone,
    #[error("it is not lying prone")]
    NotProne,
    #[error("it is already prone")]
    AlreadyProne,
    #[error("a drifting combatant cannot walk; dig in first")]
    Drifting,
    #[error("it is not drifting")]
    NotDrifting,
    #[error("it has no uses of rocket boots left")]
    NoBoots,
    #[error("nobody can stand on that square")]
    NoFooting,
    #[error("someone is standing there")]
    Occupied,
    #[error("that square is too far to walk to")]
    TooFar,
    /// [`Refusal::in_words`] names the combatant.
    #[error("someone is in the way")]
    InTheWay(CombatantId),
    #[error("it does not carry that")]
    NotCarried,
    #[error("it needs a gun")]
    NotAGun,
    #[error("it needs a melee weapon or bare hands")]
    NotMelee,
    #[error("that gun cannot fire bursts")]
    NoBurst,
    #[error("the magazine is empty")]
    Empty,
    #[error("too few rounds are left for a burst")]
    TooFewRounds,
    #[error("the magazine is full")]
    Full,
    #[error("no spare magazine is left")]
    NoSpares,
    #[error("it has no grenades of that kind left")]
    NoGrenade,
    #[error("the target is not an enemy")]
    NotAnEnemy,
    #[error("the target is already out")]
    TargetOut,
    #[error("the target is not on the board")]
    TargetAway,
    #[error("the target is not in sight")]
    OutOfSight,
    #[error("the target is hidden in the dark; spot it, or have a friend call out")]
    Unknown,
    #[error("the target is out of range")]
    OutOfRange,
    #[error("a pane is in the way")]
    BehindPane,
    #[error("round 1 is only for moving into position")]
    OpeningMove,
    #[error("the target is not adjacent")]
    NotAdjacent,
    #[error("a strike can be split or guarded, but not both")]
    SplitAndGuard,
    #[error("only an unarmed or kata strike can be split or guarded")]
    NoKata,
    #[error("it has too few ranks of skill to split or hold back that many")]
    TooFewRanks,
    #[error("Overbear needs a run of {} in this action", crate::wording::count(*.0, "square"))]
    NoRunUp(i32),
    #[error("its aim cannot get any better")]
    FullyAimed,
    #[error("hiding needs a dark square")]
    NotDark,
    #[error("an unknown attacker cannot be dodged")]
    UnknownAttacker,
    #[error("the attacker is already known")]
    KnownAttacker,
    #[error("a dive must end on the same square or on a free adjacent one")]
    BadDive,
    #[error("that combatant is on another side")]
    NotYours,
    #[error("this battle does not have the rule `jets`")]
    NoJets,
    #[error("a jet needs microgravity")]
    NotWeightless,
    #[error("that gun has no kick")]
    NoKick,
    #[error("a jet goes one of the eight ways, such as (1, 0) or (-1, 1)")]
    BadDirection,
    #[error("a jet with that gun takes from {0} to {1} rounds")]
    BadRounds(i32, i32),
    #[error("that is too few rounds to move it")]
    TooFeeble,
    #[error("that object is gone")]
    ObjectGone,
    #[error("that object cannot be harmed")]
    Indestructible,
    #[error("a strike on an object cannot be split")]
    SplitOnObject,
    #[error("only a door or a console can be used")]
    NotUsable,
    #[error("the door is locked")]
    Locked,
    #[error("a door has been used in this action")]
    DoorUsed,
    #[error("something is in the doorway")]
    DoorwayBlocked,
    #[error("its hit points must be from 0 to {0}")]
    BadHp(i32),
    #[error("that combatant is not on the board")]
    NotOnBoard,
    /// [`Refusal::in_words`] gives the rule's own reason instead of this one.
    #[error("a house rule forbids that")]
    Forbidden(RuleId),
    #[error("that house rule is not an ability that is in force")]
    NotAnAbility,
    #[error("that house rule offers no choice")]
    NotAChoice,
    #[error("this ability takes {}", takes(*.0))]
    WrongTarget(TargetKind),
    #[error("there is nothing in reach to use this ability on")]
    NoTarget,
    #[error("it has no uses of this ability left")]
    NoUses,
    #[error("this ability is not ready until round {0}")]
    CoolingDown(i32),
    #[error("this ability has been used in this action")]
    UsedThisAction,
    #[error("this ability's condition is not met")]
    ConditionUnmet,
    #[error(transparent)]
    WrongFace(#[from] WrongFace),
}

impl Refusal {
    /// Returns the reason to show, which for a forbidden order is in its rule's own words.
    pub fn in_words(self, level: &Level) -> String {
        let rule = match self {
            Self::Forbidden(rule) => level.house_rules.rule(rule),
            Self::InTheWay(who) => return format!("{} is in the way", level.name_of(who)),
            _ => return self.to_string(),
        };
        match rule.about.trim().trim_end_matches('.') {
            "" => format!("the house rule {} forbids that", rule.name),
            about => about.replace('\n', " "),
        }
    }
}

fn takes(kind: TargetKind) -> &'static str {
    match kind {
        TargetKind::None => "no target",
        TargetKind::Enemy => "a standing enemy as its target",
        TargetKind::Friend => "a standing friend as its target",
        TargetKind::Fallen => "a fallen friend as its target",
        TargetKind::Object => "an object as its target",
        TargetKind::Square => "a square",
    }
}

pub fn ensure(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}
