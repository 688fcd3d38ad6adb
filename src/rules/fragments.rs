//! Works out a grenade's scatter, fragments and push.

use super::armour::DamageSpec;
use super::{Grenade, Rules};

/// Returns how many squares a missed throw scatters.
pub fn scatter(rules: &Rules, needed: i32, roll: i32) -> i32 {
    (1 + (roll - needed) / rules.scatter_margin)
        .min(rules.most_scatter)
        .max(rules.least_scatter)
}

impl Grenade {
    /// Returns how many fragments hit a body in the blast. A body is `sheltered` if it is in cover
    /// or prone.
    pub fn fragments_on(&self, rules: &Rules, size: i32, distance: i32, sheltered: bool) -> i32 {
        if self.fragments == 0 {
            return 0;
        }
        let exposed =
            (self.fragments + size - rules.fragment_size - self.falloff * distance).max(0);
        if sheltered {
            exposed / rules.fragment_shelter
        } else {
            exposed
        }
    }

    /// Returns the length of the push in microgravity. A body on the blast's own square is not
    /// pushed, because there is no direction to push it in.
    pub fn push_at(&self, distance: i32) -> i32 {
        if distance == 0 {
            0
        } else {
            (self.push - distance).max(0)
        }
    }

    /// Returns whether the grenade affects a combatant that no fragment hits.
    pub fn has_area_effect(&self) -> bool {
        self.stun > 0 || self.knockdown || self.push > 0
    }

    pub fn harm(&self) -> DamageSpec {
        DamageSpec {
            damage: self.damage,
            bonus: 0,
            pen: self.pen,
            ad: self.ad,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn big_bodies_catch_more_fragments() {
        let rules = Rules::default();
        let frag = Grenade {
            fragments: 8,
            falloff: 2,
            ..Grenade::default()
        };
        assert_eq!(
            [5, 7, 2].map(|size| frag.fragments_on(&rules, size, 0, false)),
            [8, 10, 5]
        );
        assert_eq!(frag.fragments_on(&rules, 4, 2, true), 1);
        assert_eq!(Grenade::default().fragments_on(&rules, 8, 0, false), 0);
    }

    #[test]
    fn a_worse_miss_scatters_farther() {
        assert_eq!(
            [31, 49, 50, 70, 100].map(|roll| scatter(&Rules::default(), 30, roll)),
            [1, 1, 2, 3, 3]
        );
    }
}
