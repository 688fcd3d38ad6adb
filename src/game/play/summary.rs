//! The preview of an order as a player needs it: one line for its target, and one for each combatant that it may harm.

use serde::{Deserialize, Serialize};

use super::chain::ChainPreview;
use super::intent::defence_verb;
use crate::battle::Consequences;
use crate::battle::events::{Collided, Pushed};
use crate::battle::queries::abilities;
use crate::battle::{CombatantState, Forecast, Link, Mode, Outlook, Plan, Stop, View, words};
use crate::game::widgets::percent;
use crate::grid::Square;
use crate::level::Body;

/// A smaller chance than this is not worth mentioning.
const LEAST_CHANCE: f64 = 0.005;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Summary {
    /// A line such as "Hit 61% · Out 45%". An order with no roll has no headline.
    pub headline: Option<String>,
    /// The combatants that the order may harm. Its target is first, followed by those in the most danger.
    pub casualties: Vec<Casualty>,
    /// Sentences about the likeliest pushes and recoils, and about the defence that the odds assume.
    pub remarks: Vec<String>,
    /// A sentence for each house rule that the order may set off.
    pub rules: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Casualty {
    pub combatant: CombatantState,
    pub is_ours: bool,
    /// Whether the headline is about this combatant.
    pub is_target: bool,
    /// The hit points that it can expect to lose, if it loses any.
    pub loss: f64,
    pub chance_of_loss: f64,
    /// The chance that it is put out. That includes a drift into the void that it has no action left to stop.
    pub chance_out: f64,
    /// The chance of a drift into the void that it could still stop.
    chance_adrift: f64,
    is_rammed: bool,
    is_pushed_into_void: bool,
}

impl Summary {
    pub fn new(
        view: &View,
        plan: &Plan,
        forecast: Option<&Forecast>,
        chain: &ChainPreview,
        outlook: &Outlook,
    ) -> Self {
        let Some(me) = view.decider() else {
            return Self::default();
        };
        let mut casualties: Vec<_> = view
            .standing()
            .filter_map(|combatant| Casualty::new(view, me, combatant, plan, chain, outlook))
            .collect();
        casualties.sort_by(|a, b| {
            let expected_loss = |it: &Casualty| it.loss * it.chance_of_loss;
            let danger = |it: &Casualty| it.chance_out + it.chance_adrift;
            (b.is_target.cmp(&a.is_target))
                .then(danger(b).total_cmp(&danger(a)))
                .then(expected_loss(b).total_cmp(&expected_loss(a)))
        });
        let headline = forecast.map(|forecast| headline(plan, forecast, outlook, &casualties));
        let defence = outlook
            .defence
            .zip(target_of(plan))
            .map(|(likely, target)| {
                let verb = defence_verb(likely.defence);
                format!(
                    "These odds suppose that {} {verb}.",
                    view.level().name_of(target)
                )
            });
        Self {
            headline,
            casualties,
            rules: Vec::new(),
            remarks: (bracing(plan)
                .into_iter()
                .chain(motions(view, chain))
                .chain(defence))
            .collect(),
        }
    }

    /// Adds the house rules that the order may set off, and an ability's chance of working.
    pub fn with_rules(mut self, view: &View, plan: &Plan, consequences: &Consequences) -> Self {
        let about = if consequences.samples.is_some() {
            "about "
        } else {
            ""
        };
        for (&id, &chance) in &consequences.rules {
            let rule = view.level().house_rules.rule(id);
            match plan {
                Plan::UseAbility(used) if used.rule == id => {}
                _ if rule.is_quiet => {}
                _ if chance >= 1.0 => self.rules.push(format!("It sets off {}.", rule.name)),
                _ => self.rules.push(format!(
                    "It may set off {} ({about}{}).",
                    rule.name,
                    percent(chance)
                )),
            }
        }
        if let Plan::UseAbility(used) = plan {
            self.headline = abilities::chance(view, used).map(|chance| format!("Works {chance}%"));
        }
        self
    }

    /// The casualties on the decider's own team.
    pub fn friends(&self) -> impl Iterator<Item = &Casualty> {
        self.casualties.iter().filter(|casualty| casualty.is_ours)
    }

    pub fn enemies(&self) -> impl Iterator<Item = &Casualty> {
        self.casualties.iter().filter(|casualty| !casualty.is_ours)
    }
}

fn target_of(plan: &Plan) -> Option<Body> {
    match plan {
        Plan::Attack(attack) => attack.target.body(),
        Plan::AttackObject(attack) => Some(attack.object.into()),
        Plan::Pass(_)
        | Plan::Walk(_)
        | Plan::StandUp(_)
        | Plan::DropProne(_)
        | Plan::Reload(_)
        | Plan::TakeAim(_)
        | Plan::Suppress(_)
        | Plan::Throw(_)
        | Plan::DigIn(_)
        | Plan::UseBoots(_)
        | Plan::TotalDefence(_)
        | Plan::SetReaction(_)
        | Plan::StandingAnswerSet(_)
        | Plan::UseAbility(_)
        | Plan::Answer(_)
        | Plan::Choose(_)
        | Plan::Spot(_)
        | Plan::CallOut(_)
        | Plan::Hide(_)
        | Plan::Jet(_)
        | Plan::UseDoor(_)
        | Plan::UseConsole(_)
        | Plan::RefereeMove(_)
        | Plan::RefereeHp(_) => None,
    }
}

fn headline(
    plan: &Plan,
    forecast: &Forecast,
    outlook: &Outlook,
    casualties: &[Casualty],
) -> String {
    let chance = outlook
        .defence
        .map_or(forecast.chance, |likely| likely.chance);
    let hit = percent(chance);
    let result = match (plan, casualties.iter().find(|casualty| casualty.is_target)) {
        (Plan::Throw(_), _) => return format!("On target {hit}"),
        (Plan::Suppress(_), _) if forecast.victims.is_empty() => return "Nobody is there".into(),
        (Plan::AttackObject(attack), _) => {
            let breaks = outlook
                .harm
                .get(&attack.object.into())
                .map_or(0.0, |odds| odds.kill);
            (breaks >= LEAST_CHANCE).then(|| format!("{} to break it", percent(breaks)))
        }
        (_, Some(target)) => Some(target.result()),
        (Plan::Attack(attack), None) if attack.mode == Mode::Overbear => Some("Knocks down".into()),
        (Plan::Attack(_), None) if chance > 0.0 => Some("No damage".into()),
        _ => None,
    };
    result.map_or(format!("Hit {hit}"), |result| {
        format!("Hit {hit} · {result}")
    })
}

fn bracing(plan: &Plan) -> Option<String> {
    let is_braced = match plan {
        Plan::Attack(attack) => attack.boots,
        Plan::AttackObject(shot) => shot.attack.boots,
        Plan::Pass(_)
        | Plan::Walk(_)
        | Plan::StandUp(_)
        | Plan::DropProne(_)
        | Plan::Reload(_)
        | Plan::TakeAim(_)
        | Plan::Suppress(_)
        | Plan::Throw(_)
        | Plan::DigIn(_)
        | Plan::UseBoots(_)
        | Plan::TotalDefence(_)
        | Plan::SetReaction(_)
        | Plan::StandingAnswerSet(_)
        | Plan::UseAbility(_)
        | Plan::Answer(_)
        | Plan::Choose(_)
        | Plan::Spot(_)
        | Plan::CallOut(_)
        | Plan::Hide(_)
        | Plan::Jet(_)
        | Plan::UseDoor(_)
        | Plan::UseConsole(_)
        | Plan::RefereeMove(_)
        | Plan::RefereeHp(_) => false,
    };
    is_braced.then(|| "You are braced, so there is no kick.".into())
}

/// Says who collides with whom and where each combatant ends up, in the order that the ghosts show it.
fn motions(view: &View, chain: &ChainPreview) -> impl Iterator<Item = String> {
    let last_pushes: Vec<_> = chain.last_pushes().collect();
    let mut has_said_condition = false;
    chain.featured.iter().filter_map(move |link| {
        let (sentence, is_own_doing) = match link {
            Link::Push(pushed) if last_pushes.contains(pushed) => {
                (landing(view, pushed)?, pushed.cause.is_own_doing())
            }
            Link::Collision(collided) => (collision(view, collided)?, false),
            _ => return None,
        };
        let is_certain = is_own_doing || chain.is_certain(link);
        if is_certain || std::mem::replace(&mut has_said_condition, true) {
            Some(sentence)
        } else {
            Some(format!("On a hit, {sentence}"))
        }
    })
}

/// Says where a push ends. Nothing is said about an object, or about a combatant that stays where it was.
fn landing(view: &View, pushed: &Pushed) -> Option<String> {
    let from = view.combatant(pushed.who.combatant()?)?.at();
    let ending = if pushed.stop == Some(Stop::Void) {
        ", into the void"
    } else {
        ""
    };
    let name = view.level().name_of(pushed.who);
    let verb = words::motion_verb(pushed.cause);
    (pushed.to != from).then(|| {
        format!(
            "{name} {verb} {}{ending}.",
            words::heading(pushed.to - from)
        )
    })
}

/// Describes a collision, unless no combatant is hurt in it.
fn collision(view: &View, collided: &Collided) -> Option<String> {
    let hurts_mover = collided.who.combatant().is_some() && collided.mover_dice > 0;
    let hurts_target = collided.target.and_then(Body::combatant).is_some();
    (hurts_mover || hurts_target).then(|| words::slam(view.level(), collided) + ".")
}

impl Casualty {
    fn new(
        view: &View,
        me: &CombatantState,
        combatant: &CombatantState,
        plan: &Plan,
        chain: &ChainPreview,
        outlook: &Outlook,
    ) -> Option<Self> {
        let who = Body::from(combatant.id());
        let odds = outlook.harm.get(&who).cloned().unwrap_or_default();
        let adrift = outlook.drifts_into_void.get(&who).copied().unwrap_or(0.0);
        let is_ours = view.are_friends(combatant, me);
        let cannot_stop = !is_ours && combatant.initiative.score <= 0;
        let chance_of_loss: f64 = odds.damage.iter().skip(1).sum();
        let links = || chain.steps.iter().map(|step| step.hardest());
        let casualty = Self {
            combatant: *combatant,
            is_ours,
            is_target: target_of(plan) == Some(who),
            loss: odds.mean_damage() / chance_of_loss.max(f64::MIN_POSITIVE),
            chance_of_loss,
            chance_out: (odds.kill + if cannot_stop { adrift } else { 0.0 }).min(1.0),
            chance_adrift: if cannot_stop { 0.0 } else { adrift },
            is_rammed: links()
                .any(|link| matches!(link, Link::Collision(it) if it.who == me.id().into() && it.target == Some(who))),
            is_pushed_into_void: links()
                .any(|link| matches!(link, Link::Push(it) if it.who == who && it.stop == Some(Stop::Void))),
        };
        let worst = chance_of_loss
            .max(casualty.chance_out)
            .max(casualty.chance_adrift);
        (worst >= LEAST_CHANCE).then_some(casualty)
    }

    pub fn at(&self) -> Square {
        self.combatant.at()
    }

    /// Words the worst that may happen to an enemy, such as "Out 45%" or "About 12 damage".
    pub fn result(&self) -> String {
        /// Below this chance of putting the enemy out, the damage is more informative.
        const WORTH_HOPING_FOR: f64 = 0.05;
        if self.chance_out >= WORTH_HOPING_FOR
            || self.chance_of_loss < LEAST_CHANCE && self.chance_out > 0.0
        {
            format!("Out {}", percent(self.chance_out))
        } else if self.chance_of_loss >= LEAST_CHANCE {
            format!("About {:.0} damage", self.loss.max(1.0))
        } else {
            format!("Adrift to the void {}", percent(self.chance_adrift))
        }
    }

    /// Words the worst that may happen to one of the decider's own team, such as "Rams Mabel, about 8 damage".
    pub fn warning(&self, view: &View) -> String {
        let name = &view.spec(&self.combatant).name;
        let (words, chance) = if self.chance_out >= LEAST_CHANCE && self.is_pushed_into_void {
            (format!("Throws {name} into the void"), self.chance_out)
        } else if self.chance_adrift >= LEAST_CHANCE {
            (
                format!("Sets {name} drifting to the void"),
                self.chance_adrift,
            )
        } else if self.chance_out >= 0.5 {
            (format!("Puts {name} out"), self.chance_out)
        } else {
            let verb = if self.is_rammed { "Rams" } else { "Hurts" };
            (
                format!("{verb} {name}, about {:.0} damage", self.loss.max(1.0)),
                self.chance_of_loss,
            )
        };
        if chance > 1.0 - LEAST_CHANCE {
            words
        } else {
            format!("{words} ({} chance)", percent(chance))
        }
    }

    /// Describes everything that may happen to the combatant, in sentences.
    pub fn sentences(&self, view: &View) -> String {
        let name = &view.spec(&self.combatant).name;
        let parts = [
            (
                self.chance_of_loss,
                format!(
                    "loses about {}",
                    words::count(self.loss.round().max(1.0) as i64, "hit point")
                ),
            ),
            (self.chance_out, "is put out".to_owned()),
            (
                self.chance_adrift,
                "is left drifting towards the void".to_owned(),
            ),
        ];
        let likely = parts
            .into_iter()
            .filter(|(chance, _)| *chance >= LEAST_CHANCE);
        let sentences = likely.map(|(chance, what)| match chance > 1.0 - LEAST_CHANCE {
            true => format!("{name} {what}."),
            false => format!("{} chance that {name} {what}.", percent(chance)),
        });
        sentences.collect::<Vec<_>>().join(" ")
    }
}
