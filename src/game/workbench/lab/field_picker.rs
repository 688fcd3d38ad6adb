//! Picks a field to vary, and its values.

use crate::game::egui::{DragValue, Ui};
use crate::game::widgets::choose;
use crate::lab::{self, VariedField};
use crate::level::paths::{Owner, Values, VariableField};
use crate::rules::Decimal;

/// A new range has about this many steps.
const USUAL_STEPS: i64 = 8;

pub struct FieldPicker {
    path: String,
    chosen: Chosen,
}

enum Chosen {
    Range {
        from: f64,
        to: f64,
        step: f64,
    },
    /// Each value, and whether it is ticked.
    List(Vec<(String, bool)>),
}

/// Returns a step of 1, 2 or 5 times a power of ten.
fn round_step(span: Decimal, is_whole: bool) -> Decimal {
    let least = if is_whole {
        Decimal::SCALE
    } else {
        Decimal::SCALE / 1000
    };
    let steps = (0..10).flat_map(|power| [1, 2, 5].map(|digit| digit * least * 10_i64.pow(power)));
    Decimal(
        steps
            .take_while(|step| step * USUAL_STEPS <= span.0)
            .last()
            .unwrap_or(least),
    )
}

impl FieldPicker {
    /// Starts varying a field. A number's range runs from half of its current value to twice that value.
    fn new(field: &VariableField) -> Self {
        let chosen = match field.values {
            Values::Listed(ref values) => {
                Chosen::List(values.iter().map(|value| (value.clone(), true)).collect())
            }
            Values::Numbers {
                now,
                limits: [least, most],
                is_whole,
            } => {
                let mut ends = match (now.0, is_whole) {
                    (0, true) => [now, Decimal::whole(10)],
                    (0, false) => [now, Decimal::whole(1)],
                    _ => [Decimal(now.0 / 2), Decimal(now.0 * 2)],
                };
                ends.sort();
                let step = round_step(Decimal(ends[1].0 - ends[0].0), is_whole);
                let [from, to] =
                    ends.map(|end| Decimal(end.0 / step.0 * step.0).clamp(least, most).to_f64());
                Chosen::Range {
                    from,
                    to,
                    step: step.to_f64(),
                }
            }
        };
        Self {
            path: field.path.clone(),
            chosen,
        }
    }

    /// Picks the first field of the first owner that is not among `taken`.
    pub fn another(owners: &[Owner], taken: &[Self]) -> Option<Self> {
        let mut firsts = owners.iter().filter_map(|owner| owner.fields.first());
        firsts
            .find(|field| taken.iter().all(|picker| picker.path != field.path))
            .map(Self::new)
    }

    /// Returns the index of the field's owner and of the field itself, if the level still has it.
    pub fn place(&self, owners: &[Owner]) -> Option<(usize, usize)> {
        let within = |owner: &Owner| {
            owner
                .fields
                .iter()
                .position(|field| field.path == self.path)
        };
        owners
            .iter()
            .enumerate()
            .find_map(|(place, owner)| Some((place, within(owner)?)))
    }

    pub fn show(&mut self, ui: &mut Ui, owners: &[Owner], has_step: bool) {
        let Some((mut owner, mut field)) = self.place(owners) else {
            return;
        };
        let has_changed = ui.horizontal(|ui| {
            let titles = owners.iter().map(|owner| owner.title.clone()).enumerate();
            let has_new_owner = choose(ui, "owner", 124.0, &mut owner, titles);
            if has_new_owner {
                field = 0;
            }
            let titles = owners[owner]
                .fields
                .iter()
                .map(|field| field.title.clone())
                .enumerate();
            choose(ui, "field", 124.0, &mut field, titles) || has_new_owner
        });
        let field = &owners[owner].fields[field];
        if has_changed.inner {
            *self = Self::new(field);
        }
        ui.horizontal_wrapped(|ui| match (&mut self.chosen, &field.values) {
            (
                Chosen::Range { from, to, step },
                &Values::Numbers {
                    limits, is_whole, ..
                },
            ) => {
                let [least, most] = limits.map(Decimal::to_f64);
                let (places, finest) = if is_whole { (0, 1.0) } else { (3, 0.001) };
                let mut number = |word: &str, value: &mut f64, range| {
                    let label = ui.label(word);
                    let speed = if is_whole { 0.2 } else { 0.01 };
                    ui.add(
                        DragValue::new(value)
                            .range(range)
                            .max_decimals(places)
                            .speed(speed),
                    )
                    .labelled_by(label.id);
                };
                number("from", from, least..=most);
                number("to", to, least..=most);
                if has_step {
                    number("step", step, finest..=(most - least).max(finest));
                }
            }
            (Chosen::List(values), _) => {
                for (value, is_ticked) in values {
                    ui.checkbox(is_ticked, value.as_str());
                }
            }
            (Chosen::Range { .. }, Values::Listed(_)) => {}
        });
    }

    pub fn vary(&self, has_step: bool) -> Result<VariedField, String> {
        let values = match self.chosen {
            Chosen::Range { from, to, step } => lab::Values::Range {
                from: Decimal::nearest(from),
                to: Decimal::nearest(to),
                step: has_step.then(|| Decimal::nearest(step)),
            },
            Chosen::List(ref values) => {
                let ticked = values.iter().filter(|(_, is_ticked)| *is_ticked);
                let ticked: Vec<_> = ticked.map(|(value, _)| value.clone()).collect();
                if ticked.len() < 2 {
                    return Err("Tick at least two values.".into());
                }
                lab::Values::List(ticked)
            }
        };
        Ok(VariedField {
            path: self.path.clone(),
            values,
        })
    }
}
