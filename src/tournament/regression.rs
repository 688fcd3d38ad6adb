//! Fits a logistic regression in which each weight has a minimum and a normal prior.

/// Holds the results of some trials that had the same inputs.
pub struct Row {
    pub inputs: Vec<f64>,
    pub successes: f64,
    pub trials: f64,
}

pub struct Prior {
    pub guess: f64,
    /// The smaller this is, the more strongly the weight is pulled towards the guess.
    pub standard_deviation: f64,
    pub minimum: f64,
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Finds the most likely weights by Newton's method.
pub fn fit(rows: &[Row], priors: &[Prior]) -> Vec<f64> {
    const NEWTON_STEPS: usize = 12;
    /// Each Newton step is solved in this many sweeps of one weight at a time, which lets a weight stop at its minimum.
    const SWEEPS: usize = 20_000;
    let count = priors.len();
    let mut weights: Vec<_> = priors.iter().map(|prior| prior.guess).collect();
    for _ in 0..NEWTON_STEPS {
        let mut slopes = vec![0.0; count];
        let mut curvature = vec![vec![0.0; count]; count];
        for (i, prior) in priors.iter().enumerate() {
            curvature[i][i] = prior.standard_deviation.powi(-2);
            slopes[i] = (prior.guess - weights[i]) * curvature[i][i];
        }
        for row in rows {
            let chance = 1.0 / (1.0 + (-dot(&row.inputs, &weights)).exp());
            let variance = row.trials * chance * (1.0 - chance);
            for (i, &input) in row
                .inputs
                .iter()
                .enumerate()
                .filter(|(_, input)| **input != 0.0)
            {
                slopes[i] += input * (row.successes - row.trials * chance);
                for (cell, other) in curvature[i].iter_mut().zip(&row.inputs) {
                    *cell += variance * input * other;
                }
            }
        }
        let mut step = vec![0.0; count];
        for i in (0..count).cycle().take(SWEEPS * count) {
            let wanted = step[i] + (slopes[i] - dot(&curvature[i], &step)) / curvature[i][i];
            step[i] = wanted.max(priors[i].minimum - weights[i]);
        }
        for (weight, step) in weights.iter_mut().zip(step) {
            *weight += step;
        }
    }
    weights
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(inputs: [f64; 2], successes: f64) -> Row {
        Row {
            inputs: inputs.into(),
            successes,
            trials: 1000.0,
        }
    }

    fn vague(minimum: f64) -> Prior {
        Prior {
            guess: 0.0,
            standard_deviation: 1000.0,
            minimum,
        }
    }

    #[test]
    fn a_weight_is_the_log_of_the_odds_that_its_input_adds_unless_that_is_under_its_limit() {
        // The first input gives odds of 3 to 1, and the second then takes them to 1 to 1.
        let rows = [row([1.0, 0.0], 750.0), row([1.0, 1.0], 500.0)];
        let free = fit(&rows, &[vague(f64::MIN), vague(f64::MIN)]);
        assert!(
            (free[0] - 3_f64.ln()).abs() < 1e-4 && (free[1] + 3_f64.ln()).abs() < 1e-4,
            "{free:?}"
        );
        // With the second weight held at 0, the first must explain 1,250 successes in 2,000 trials.
        let held = fit(&rows, &[vague(f64::MIN), vague(0.0)]);
        assert!(
            (held[0] - (5.0_f64 / 3.0).ln()).abs() < 1e-4 && held[1] == 0.0,
            "{held:?}"
        );
    }
}
