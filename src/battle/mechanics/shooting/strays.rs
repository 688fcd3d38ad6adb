//! The flechettes that miss a shotgun's target, and whom they reach instead.

use serde::{Deserialize, Serialize};

use crate::battle::event::about_who;
use crate::battle::view::Party;
use crate::battle::{Engagement, Fighter, Mode, View};
use crate::grid::Square;
use crate::level::CombatantId;
use crate::rules::range::{self, Bracket, Flight};
use crate::rules::{Faces, Roller, flechettes};

/// A bystander's roll for stray flechettes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StraysRolled {
    pub who: CombatantId,
    pub dice: Faces,
    pub total: i32,
    pub flechettes: i32,
}

about_who!(StraysRolled);

/// Rolls for each bystander as listed, and shares out the `remaining` flechettes.
pub fn roll(
    view: &View,
    engagement: Engagement,
    remaining: i32,
    dice: &mut Roller,
) -> Vec<StraysRolled> {
    if remaining <= 0 {
        return Vec::new();
    }
    let rules = view.rules();
    let Engagement {
        attack,
        attacker,
        target,
        ..
    } = engagement;
    let shells = if attack.mode == Mode::Burst {
        attack.rounds
    } else {
        0
    };
    let roll = |bystander: &Fighter| {
        let has_cover = view
            .map()
            .sightline(attacker.at(), bystander.at())
            .target_has_cover();
        let cover = if has_cover { rules.cover } else { 0 };
        let points = flechettes::points(
            rules,
            cover + bystander.posture.pace.defence_modifier(rules),
        );
        let (rolled, dice) = dice.roll(rules.flechette_dice);
        StraysRolled {
            who: bystander.id(),
            dice,
            total: rolled + points + shells,
            flechettes: 0,
        }
    };
    let mut rolls: Vec<_> = view.bystanders(engagement).iter().map(roll).collect();
    rolls.sort_by_key(|roll| view[roll.who].at().distance(target.at()));
    let drawn: Vec<_> = rolls
        .iter()
        .map(|roll| flechettes::drawn_by_bystander(rules, roll.total))
        .collect();
    for (roll, share) in rolls.iter_mut().zip(flechettes::deal(remaining, &drawn)) {
        roll.flechettes = share;
    }
    rolls.sort_by_key(|roll| roll.who);
    rolls
}

impl View {
    /// Everyone but the shooter who is within `radius` of a square and in its sight.
    pub fn in_line_of_fire(&self, shooter: &Fighter, centre: Square, radius: i32) -> Party {
        self.party(|other| {
            other.id() != shooter.id()
                && other.at().distance(centre) <= radius
                && self.map().in_sight(shooter.at(), other.at())
        })
    }

    /// Those whom a shotgun's stray flechettes could reach.
    #[inline]
    pub fn bystanders(
        &self,
        Engagement {
            attack,
            attacker,
            target,
            ..
        }: Engagement,
    ) -> Party {
        let rules = self.rules();
        let arm = self.level().arm(attack.arm);
        let radius = match attack.mode {
            Mode::Shot => rules.shell_bystanders,
            Mode::Burst => rules.burst_bystanders,
            _ => return Party::new(),
        };
        let distance = attacker.at().distance(target.at());
        let has_spread =
            |range| range::at(rules, range, Flight::Single, distance).bracket > Bracket::Short;
        if arm.shell().is_none() || !arm.gun().is_some_and(|gun| has_spread(gun.range)) {
            return Party::new();
        }
        let mut party = self.in_line_of_fire(attacker, target.at(), radius);
        party.retain(|fighter| fighter.id() != target.id());
        party
    }
}
