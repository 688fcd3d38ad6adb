//! Works out how many flechettes of a shell or a burst hit, and which bystanders the rest reach.

use super::{Gun, Rules};

pub fn spread(rules: &Rules, gun: &Gun) -> i32 {
    if gun.range >= rules.tight_spread_range {
        rules.tight_spread
    } else {
        rules.wide_spread
    }
}

/// Converts a percentage into points on the flechette dice, rounded toward zero.
pub fn points(rules: &Rules, percent: i32) -> i32 {
    percent / rules.per_point
}

pub fn from_shell(rules: &Rules, total: i32, flechettes: i32) -> i32 {
    (total - rules.flechette_threshold + 1).clamp(0, flechettes)
}

/// Returns how many flechettes hit from a burst whose attack roll has succeeded.
pub fn from_burst(rules: &Rules, total: i32, flechettes: i32) -> i32 {
    (total - rules.flechette_threshold).clamp(1, flechettes)
}

pub fn drawn_by_bystander(rules: &Rules, total: i32) -> i32 {
    (total - rules.bystander_threshold).max(0)
}

/// Deals the remaining flechettes one at a time to the bystanders who drew some. `drawn` lists the
/// nearest bystander first.
pub fn deal(mut remaining: i32, drawn: &[i32]) -> Vec<i32> {
    let mut dealt = vec![0; drawn.len()];
    for turn in 0..drawn.iter().copied().max().unwrap_or(0) {
        for (share, _) in dealt
            .iter_mut()
            .zip(drawn)
            .filter(|(_, drawn)| **drawn > turn)
        {
            if remaining > 0 {
                *share += 1;
                remaining -= 1;
            }
        }
    }
    dealt
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shell_hits_from_twenty_and_a_burst_always_lands_one() {
        let rules = Rules::default();
        assert_eq!(
            [19, 20, 23, 40].map(|total| from_shell(&rules, total, 10)),
            [0, 1, 4, 10]
        );
        assert_eq!(
            [12, 21, 24, 60].map(|total| from_burst(&rules, total, 30)),
            [1, 1, 4, 30]
        );
        assert_eq!([-24, 24].map(|percent| points(&rules, percent)), [-4, 4]);
    }

    #[test]
    fn too_few_flechettes_are_dealt_in_turn() {
        assert_eq!(deal(6, &[5, 1, 4]), [3, 1, 2]);
        assert_eq!(deal(20, &[5, 0, 4]), [5, 0, 4]);
    }
}
