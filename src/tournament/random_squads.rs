//! Makes random squads and random changes to squads, for fitting prices and for the genetic search.

use crate::level::Squad;
use crate::level::squad::{ARMOURY, Member, Prices};
use crate::rules::DiceRoller;

/// Makes a squad of random members that costs about these points. Comparing squads of different
/// budgets shows what a point is worth.
pub fn random_squad(dice: &mut DiceRoller, points: i32, prices: &Prices) -> Squad {
    let mut squad = Squad {
        name: "Challenger".into(),
        about: String::new(),
        members: Vec::new(),
    };
    while squad.members.len() < Squad::MAX_MEMBERS {
        let name = ARMOURY.fresh_name(dice, &squad.names());
        // Squads that people build have a style, so some members are copies of the previous one.
        let member = match squad.members.last() {
            Some(last) if dice.chance(35) => Member {
                name,
                ..last.clone()
            },
            _ => Member::random(dice, &name),
        };
        if squad.members.len() >= 2
            && prices.of_squad(&squad) + prices.of_member(&member) / 2 > points
        {
            break;
        }
        squad.members.push(member);
    }
    squad
}

/// Returns a copy of a squad with one random change: a member is added, removed or replaced, or one
/// property of some members changes.
pub fn mutated(dice: &mut DiceRoller, squad: &Squad) -> Squad {
    let mut squad = squad.clone();
    let name = ARMOURY.fresh_name(dice, &squad.names());
    let donor = match dice.chance(30) {
        true => Member {
            name,
            ..dice.pick(&squad.members).clone()
        },
        false => Member::random(dice, &name),
    };
    let members = &mut squad.members;
    let place = dice.below(members.len());
    let changed = if dice.chance(35) {
        0..members.len()
    } else {
        place..place + 1
    };
    match dice.below(9) {
        0 if members.len() < Squad::MAX_MEMBERS => members.push(donor),
        1 if members.len() > 2 => drop(members.remove(place)),
        0..=2 => members[place] = donor,
        part => {
            for member in &mut members[changed] {
                match part {
                    3 => member.role.clone_from(&donor.role),
                    4 => member.weapons.clone_from(&donor.weapons),
                    5 => member.armour.clone_from(&donor.armour),
                    6 => member.perks.clone_from(&donor.perks),
                    7 => member.skill = donor.skill,
                    _ => {
                        member.grenades.clone_from(&donor.grenades);
                        member.throwing = donor.throwing;
                    }
                }
            }
        }
    }
    // Perks that their owner cannot use are dropped. Otherwise the fit would price them as if they
    // were of little use to anyone.
    for member in &mut squad.members {
        let owner = member.clone();
        member
            .perks
            .retain(|id| ARMOURY.perk(id).is_some_and(|perk| perk.suits(&owner)));
    }
    squad
}
