//! Works out range brackets and their modifiers.

use super::{Decimal, RangeModel, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bracket {
    PointBlank,
    Short,
    Medium,
    Long,
    Extreme,
    Impossible,
}

/// Says how a projectile travels to its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flight {
    Single,
    Burst,
    Thrown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RangeModifier {
    pub bracket: Bracket,
    pub modifier: i32,
}

/// Returns the most squares that a weapon can cover, given its `range` in metres.
pub fn farthest(rules: &Rules, range: i32, flight: Flight) -> i32 {
    let reach = match flight {
        Flight::Thrown => rules.long_reach,
        _ if rules.impossible_shots => rules.impossible_reach,
        _ => rules.extreme_reach,
    };
    (Decimal::whole(range * reach).0 / rules.square_metres.0).max(1) as i32
}

/// Returns the bracket and modifier at a distance, which must be no greater than [`farthest`].
pub fn at(rules: &Rules, range: i32, flight: Flight, squares: i32) -> RangeModifier {
    let distance = i64::from(squares) * rules.square_metres.0;
    let within = |times: i32| distance <= Decimal::whole(range * times).0;
    let short = match rules.hipshot_range {
        Some(hipshot) if flight != Flight::Thrown => distance <= hipshot.0,
        _ => distance * i64::from(rules.short_divisor) <= Decimal::whole(range).0,
    };
    let (bracket, difficulty) = match squares {
        ..=1 if flight != Flight::Burst => (Bracket::PointBlank, rules.point_blank_difficulty),
        _ if short || squares <= 1 => (Bracket::Short, rules.short_difficulty),
        _ if within(1) => (Bracket::Medium, rules.medium_difficulty),
        _ if within(rules.long_reach) => (Bracket::Long, rules.long_difficulty),
        _ if within(rules.extreme_reach) => (Bracket::Extreme, rules.extreme_difficulty),
        _ => (Bracket::Impossible, rules.impossible_difficulty),
    };
    let modifier = match rules.range_model {
        RangeModel::Bands => rules.per_difficulty * (rules.even_difficulty - difficulty),
        RangeModel::Linear => range - (distance / Decimal::SCALE) as i32,
    };
    RangeModifier { bracket, modifier }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bracket_limits_are_exact() {
        let rules = Rules::default();
        let modifiers = [1, 5, 6, 10, 11, 20, 21, 40]
            .map(|squares| at(&rules, 15, Flight::Single, squares).modifier);
        assert_eq!(modifiers, [40, 20, 0, 0, -20, -20, -40, -40]);
        assert_eq!(at(&rules, 15, Flight::Burst, 1).modifier, 20);
        assert_eq!(
            (
                farthest(&rules, 15, Flight::Single),
                farthest(&rules, 10, Flight::Thrown)
            ),
            (40, 13)
        );
    }

    #[test]
    fn switches_move_the_first_and_last_brackets() {
        let rules = Rules {
            impossible_shots: true,
            hipshot_range: Some(Decimal::whole(3)),
            ..Rules::default()
        };
        assert_eq!(
            [2, 3, 41].map(|squares| at(&rules, 15, Flight::Single, squares).modifier),
            [20, 0, -80]
        );
        assert_eq!(farthest(&rules, 15, Flight::Single), 80);
        assert_eq!(at(&rules, 10, Flight::Thrown, 3).modifier, 20);
    }

    #[test]
    fn linear_range_rounds_the_distance_down() {
        let rules = Rules {
            range_model: RangeModel::Linear,
            ..Rules::default()
        };
        assert_eq!(
            [1, 7].map(|squares| at(&rules, 25, Flight::Single, squares).modifier),
            [24, 15]
        );
    }
}
