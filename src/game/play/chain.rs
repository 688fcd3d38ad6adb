//! Everything that an order would set in motion, reduced to what can be read at a glance.

use serde::{Deserialize, Serialize};

use crate::battle::events::Pushed;
use crate::battle::preview;
use crate::battle::{Consequences, DriftPath, Link, Plan, PushCause, Stop, View, words};
use crate::game::egui::{RichText, Ui};
use crate::game::theme::{ACCENT, BAD, TEXT, WEIGHTLESS};
use crate::game::widgets::{note, percent};
use crate::grid::Square;
use crate::level::{Body, Level};

#[derive(Clone, Serialize, Deserialize)]
pub struct ChainPreview {
    /// The steps, in the order that they would happen.
    pub steps: Vec<Step>,
    pub landings: Vec<Landing>,
    /// The links of the likeliest outcome in which the order hits. The ghosts show these.
    pub featured: Vec<Link>,
    /// The drifts that would follow the featured links.
    pub drifts: Vec<DriftPath>,
    /// Each combatant that the order may leave drifting into the void, with the chance that it does.
    pub doomed: Vec<(Body, f64)>,
    /// The mean damage to each combatant that the attack is not rolled against.
    bystanders: Vec<(Body, f64)>,
    /// The number of samples, as in [`Consequences::samples`].
    samples: Option<u32>,
}

/// A group of links that differ only in their strength.
#[derive(Clone, Serialize, Deserialize)]
pub struct Step {
    /// Each link with its chance. The strongest is last.
    pub links: Vec<(Link, f64)>,
    /// The chance that any of the links happens.
    pub chance: f64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Landing {
    pub who: Body,
    pub from: Square,
    pub to: Square,
    pub is_lost: bool,
    pub chance: f64,
}

impl Step {
    pub fn hardest(&self) -> &Link {
        &self.links[self.links.len() - 1].0
    }

    /// Returns whether the links differ, so that the step's text needs "up to".
    pub fn varies(&self) -> bool {
        hardness(&self.links[0].0) != hardness(self.hardest())
    }
}

fn hardness(link: &Link) -> i32 {
    match link {
        Link::Push(pushed) => pushed.from.distance(pushed.to),
        Link::Collision(collided) => collided.speed,
        _ => 0,
    }
}

fn is_alike(a: &Link, b: &Link) -> bool {
    let is_lost = |stop| stop == Some(Stop::Void);
    match (a, b) {
        (Link::Push(a), Link::Push(b)) => {
            (a.who, a.cause, is_lost(a.stop)) == (b.who, b.cause, is_lost(b.stop))
        }
        (Link::Collision(a), Link::Collision(b)) => {
            (a.who, a.target, a.at) == (b.who, b.target, b.at)
        }
        _ => a == b,
    }
}

impl ChainPreview {
    /// Builds the preview. `victims` are the bodies whose own odds are shown elsewhere.
    pub fn new(view: &View, plan: &Plan, consequences: &Consequences, victims: &[Body]) -> Self {
        // A collision does not show that the attack hit, since the attacker's own recoil can cause one.
        let shows_a_hit = |link: &Link| match link {
            Link::Push(pushed) => {
                !pushed.cause.is_own_doing() && pushed.cause != PushCause::Collision
            }
            _ => matches!(link, Link::Blast(_) | Link::Breach(_)),
        };
        let with_a_hit = consequences
            .branches
            .iter()
            .find(|branch| branch.links.iter().any(shows_a_hit));
        let featured = with_a_hit
            .or(consequences.branches.first())
            .map_or(Vec::new(), |branch| branch.links.clone());
        let others = consequences
            .casualties()
            .into_iter()
            .filter(|who| who.combatant().is_some() && !victims.contains(who));
        let harm = others.map(|who| (who, consequences.harm_to(who).mean_damage()));
        let mut steps = steps(consequences);
        steps.retain(|step| match (step.hardest(), plan) {
            (Link::Out(who @ Body::Combatant(_)), _) => !victims.contains(who),
            (Link::Blast(blast), Plan::Throw(throw)) => {
                (blast.at, blast.weapon) != (throw.at, throw.attack.weapon)
            }
            (Link::Push(pushed), _) => pushed.from != pushed.to,
            _ => true,
        });
        Self {
            steps,
            landings: landings(consequences),
            drifts: preview::drift_paths(&preview::after(view, &featured)),
            featured,
            doomed: consequences.drifts_into_void(view).into_iter().collect(),
            bystanders: harm.filter(|&(_, damage)| damage > 0.0).collect(),
            samples: consequences.samples,
        }
    }

    /// Returns the last featured push of each body.
    pub fn last_pushes(&self) -> impl Iterator<Item = Pushed> {
        let pushes = |from: usize| {
            self.featured[from..].iter().filter_map(|link| match link {
                Link::Push(pushed) => Some(*pushed),
                _ => None,
            })
        };
        self.featured
            .iter()
            .enumerate()
            .filter_map(move |(place, link)| match link {
                Link::Push(pushed) if pushes(place + 1).all(|later| later.who != pushed.who) => {
                    Some(*pushed)
                }
                _ => None,
            })
    }

    /// Returns whether a link like this one happens whatever the dice show.
    pub fn is_certain(&self, link: &Link) -> bool {
        let mut steps = self.steps.iter();
        steps.any(|step| is_alike(step.hardest(), link) && step.chance > 1.0 - 1e-9)
    }

    pub fn is_doomed(&self, who: Body) -> bool {
        self.doomed.iter().any(|doomed| doomed.0 == who)
    }
}

fn steps(consequences: &Consequences) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::new();
    for (link, chance) in consequences.links() {
        match steps
            .iter_mut()
            .find(|step| is_alike(step.hardest(), &link))
        {
            Some(step) => step.links.push((link, chance)),
            None => steps.push(Step {
                links: vec![(link, chance)],
                chance: consequences.chance_of_any(|other| is_alike(other, &link)),
            }),
        }
    }
    for step in &mut steps {
        step.links.sort_by_key(|(link, _)| hardness(link));
    }
    steps
}

fn landings(consequences: &Consequences) -> Vec<Landing> {
    let mut landings: Vec<Landing> = Vec::new();
    for (link, _) in consequences.links() {
        let Link::Push(pushed) = link else { continue };
        let is_same = |who, to| (who, to) == (pushed.who, pushed.to);
        if pushed.from != pushed.to && !landings.iter().any(|known| is_same(known.who, known.to)) {
            landings.push(Landing {
                who: pushed.who,
                from: pushed.from,
                to: pushed.to,
                is_lost: pushed.stop == Some(Stop::Void),
                chance: consequences
                    .chance_of_any(|link| matches!(link, Link::Push(it) if is_same(it.who, it.to))),
            });
        }
    }
    landings
}

/// Adds a chance to some text, unless the chance is a certainty.
pub fn with_chance(text: impl ToString, chance: f64) -> String {
    let text = text.to_string();
    if chance > 1.0 - 1e-9 {
        text
    } else {
        format!("{text} · {}", percent(chance))
    }
}

/// Draws a line in the panel for each step.
pub fn show(ui: &mut Ui, level: &Level, plan: &Plan, chain: &ChainPreview) {
    /// More lines would push the odds out of sight. The board shows every step.
    const MOST_LINES: usize = 6;
    ui.spacing_mut().item_spacing.y = 1.0;
    let line =
        |ui: &mut Ui, text: String, colour| ui.label(RichText::new(text).size(12.5).color(colour));
    if matches!(plan, Plan::Throw(_)) && !chain.steps.is_empty() {
        note(ui, "If it lands there:");
    }
    for step in chain.steps.iter().take(MOST_LINES) {
        let colour = match step.hardest() {
            Link::Push(pushed) if pushed.stop != Some(Stop::Void) => WEIGHTLESS,
            Link::Push(_) | Link::Out(Body::Combatant(_)) => BAD,
            _ => ACCENT,
        };
        let text = with_chance(
            words::link(level, step.hardest(), step.varies()),
            step.chance,
        );
        line(ui, text, colour).on_hover_ui(|ui| {
            for (link, chance) in &step.links {
                ui.label(format!(
                    "{}: {:.1}%",
                    words::link(level, link, false),
                    100.0 * chance
                ));
            }
        });
    }
    if chain.steps.len() > MOST_LINES {
        note(ui, format!("and {} more", chain.steps.len() - MOST_LINES));
    }
    for &(who, damage) in chain.bystanders.iter().take(MOST_LINES) {
        line(
            ui,
            format!("{}: {damage:.1} damage on average", level.name_of(who)),
            TEXT,
        );
    }
    for &(who, chance) in chain.doomed.iter().take(MOST_LINES) {
        line(
            ui,
            with_chance(
                format!("{} drifts into the void next round", level.name_of(who)),
                chance,
            ),
            BAD,
        );
    }
    if let Some(samples) = chain.samples.filter(|_| !chain.steps.is_empty()) {
        note(ui, words::how_sampled(samples));
    }
}
