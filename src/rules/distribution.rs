//! The chances of the totals of dice.

/// `chances[n]` is the chance of a total that is `n` above the lowest.
#[derive(Clone)]
pub struct Distribution {
    pub chances: Vec<f64>,
}

impl Distribution {
    /// The distribution of one die that is rolled again on its top face, at most `explosions` times.
    pub fn of_die(faces: i32, explosions: i32) -> Self {
        let mut chances = Vec::new();
        let mut chance = 1.0;
        for explosion in 0..=explosions {
            chance /= f64::from(faces);
            chances.extend((1..faces).map(|_| chance));
            chances.push(if explosion == explosions { chance } else { 0.0 });
        }
        Self { chances }
    }

    /// The distribution of the sum of this many rolls.
    pub fn repeated(&self, rolls: i32) -> Self {
        let mut chances = vec![1.0];
        for _ in 0..rolls {
            let mut next = vec![0.0; chances.len() + self.chances.len() - 1];
            for (total, before) in chances.iter().enumerate() {
                for (sum, chance) in next[total..].iter_mut().zip(&self.chances) {
                    *sum += before * chance;
                }
            }
            chances = next;
        }
        Self { chances }
    }
}

/// The distribution of the sum of the highest or lowest `kept` of `count` dice.
///
/// It goes through a die's values from the most wanted to the least, and chooses how many dice show each.
pub fn of_kept(die: &Distribution, count: usize, kept: usize, is_highest: bool) -> Distribution {
    let totals = kept * (die.chances.len() - 1) + 1;
    // `ways[placed][total]` is the chance that `placed` dice show the values so far, with this kept total.
    let mut ways = vec![vec![0.0; totals]; count + 1];
    ways[0][0] = 1.0;
    let mut values: Vec<_> = die.chances.iter().enumerate().collect();
    if is_highest {
        values.reverse();
    }
    for (value, &chance) in values {
        for placed in (0..count).rev() {
            let (fewer, more) = ways.split_at_mut(placed + 1);
            let mut weight = 1.0;
            for (showing, sums) in (1..).zip(more) {
                weight *= chance * (count - placed + 1 - showing) as f64 / showing as f64;
                let added = value * showing.min(kept.saturating_sub(placed));
                for (sum, before) in sums[added..].iter_mut().zip(&fewer[placed]) {
                    *sum += weight * before;
                }
            }
        }
    }
    Distribution {
        chances: ways.swap_remove(count),
    }
}
