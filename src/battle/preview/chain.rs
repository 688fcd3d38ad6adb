//! Follows all that an order sets in motion, on a copy of the view and with no dice.
//!
//! Each rule here comes from the same `queries` that the systems call. This module only applies them in the same order
//! as the systems, which a property test checks. Running the systems themselves would need a world for each chain, and
//! the computer follows several chains for each decision.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::draft::Draft;
use crate::battle::events::{BattleEvent, Breached, Collided, Destroyed, Exploded, Fell, Pushed};
use crate::battle::model::{Attack, Credit, DamageSource, Mode, Push, PushCause, Stop};
use crate::battle::queries::attacks::Engagement;
use crate::battle::queries::blasts::DestructionEffect;
use crate::battle::queries::{attacks, blasts, momentum, pushes};
use crate::battle::state::{Impact, ObjectState, PushedBy, View};
use crate::battle::steps::{AttackObject, Blast, Plan, Suppress};
use crate::grid::{Offset, Square};
use crate::level::{Body, CombatantId, ObjectId, ObjectKind};
use crate::rules::Number;
use crate::rules::attack::Volley;

/// One thing that happens in a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Link {
    Push(Pushed),
    Collision(Collided),
    /// A body is put out, destroyed or lost in the void.
    Out(Body),
    Blast(Exploded),
    Breach(Breached),
}

impl Link {
    /// Returns the link that corresponds to an event of the real battle, if there is one.
    pub fn of(event: &BattleEvent) -> Option<Self> {
        Some(match *event {
            BattleEvent::Push(pushed) => Self::Push(pushed),
            BattleEvent::Collision(collided) => Self::Collision(collided),
            BattleEvent::Out(Fell { who, .. }) => Self::Out(who.into()),
            BattleEvent::Destroyed(Destroyed { object, .. }) => Self::Out(object.into()),
            BattleEvent::Blast(blast) => Self::Blast(blast),
            BattleEvent::Breach(breach) => Self::Breach(breach),
            _ => return None,
        })
    }
}

#[derive(Clone, Copy)]
pub enum Injury<'a> {
    Volley {
        attack: &'a Attack,
        volley: &'a Volley,
    },
    Fragments {
        blast: &'a Blast,
        count: i32,
    },
    Collision {
        dice: i32,
    },
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct InjuryOutcome {
    /// For a volley, this is the number of hits.
    pub hits: i32,
    pub is_fatal: bool,
    /// The hit points that the victim has left. They are given only if a house rule could read them later in the chain.
    pub hp: Option<i32>,
}

/// Decides how each injury in a chain turns out, in place of the dice.
pub trait DiceModel {
    fn injure(&mut self, view: &View, who: Body, injury: Injury) -> InjuryOutcome;
}

/// A dice model in which the listed bodies fall to their first injury, and no others fall.
pub struct FixedCasualties<'a>(pub &'a [Body]);

impl DiceModel for FixedCasualties<'_> {
    fn injure(&mut self, _: &View, who: Body, _: Injury) -> InjuryOutcome {
        InjuryOutcome {
            hits: 1,
            is_fatal: self.0.contains(&who),
            hp: None,
        }
    }
}

pub struct Chain<'a, F> {
    /// This view includes the effects of the first `followed` links. It is updated only when needed, so most chains
    /// never copy it.
    view: Draft<'a>,
    followed: usize,
    dice_model: &'a mut F,
    links: Vec<Link>,
    /// The destroyed objects that have yet to go off.
    broken: VecDeque<(ObjectId, Credit)>,
}

impl<'a, F: DiceModel> Chain<'a, F> {
    pub fn new(view: &'a View, dice_model: &'a mut F) -> Self {
        Self {
            view: Draft::of(view),
            followed: 0,
            dice_model,
            links: Vec::new(),
            broken: VecDeque::new(),
        }
    }

    /// Sets off whatever has been broken, and returns all that has happened.
    pub fn finish(mut self) -> Vec<Link> {
        while let Some((object, credit)) = self.broken.pop_front() {
            match blasts::destruction_effect(self.now(), object, credit) {
                Some(DestructionEffect::Blast(blast)) => self.blast(&blast),
                Some(DestructionEffect::Breach(breach)) => {
                    self.links.push(Link::Breach(Breached {
                        object,
                        at: breach.at,
                    }));
                    self.push_all(breach.pulls(&self.view));
                }
                None => {}
            }
        }
        self.links
    }

    /// Follows what a plan sets in motion, assuming that nobody defends, a grenade lands where it is aimed, and no
    /// flechette strays.
    pub fn carry_out(&mut self, plan: &Plan) {
        match *plan {
            Plan::Jet(ref jet) => self.push(jet.push),
            Plan::Throw(ref throw) => self.blast(&throw.on_target()),
            Plan::Attack(attack) if attack.mode == Mode::Overbear => self.overbear(&attack),
            Plan::Attack(attack) if attack.mode.is_gunfire() => {
                if let Some(target) = attack.target.combatant() {
                    self.attack(&attack, &[target.into()], self.view[target].at());
                }
            }
            Plan::AttackObject(AttackObject { attack, object, at }) => {
                self.attack(&attack, &[object.into()], at)
            }
            Plan::Suppress(Suppress { attack, at }) => {
                let caught = attacks::caught_by_suppression(&self.view, &self.view[attack.who], at);
                let victims: Vec<_> = caught.iter().map(|victim| victim.id().into()).collect();
                self.attack(&attack, &victims, at);
            }
            // A strike moves nobody, and none of the rest harms or moves anything except through house rules.
            Plan::Attack(_)
            | Plan::Pass(_)
            | Plan::Walk(_)
            | Plan::StandUp(_)
            | Plan::DropProne(_)
            | Plan::DigIn(_)
            | Plan::UseBoots(_)
            | Plan::TakeAim(_)
            | Plan::Reload(_)
            | Plan::TotalDefence(_)
            | Plan::SetReaction(_)
            | Plan::StandingAnswerSet(_)
            | Plan::UseAbility(_)
            | Plan::Answer(_)
            | Plan::Choose(_)
            | Plan::Spot(_)
            | Plan::CallOut(_)
            | Plan::Hide(_)
            | Plan::UseDoor(_)
            | Plan::UseConsole(_)
            | Plan::RefereeMove(_)
            | Plan::RefereeHp(_) => {}
        }
    }

    fn attack(&mut self, attack: &Attack, victims: &[Body], towards: Square) {
        let mut impacts = Vec::new();
        self.view.spend_rounds(attack);
        for &who in victims {
            let view = self.now();
            let attacker = &view[attack.who];
            let volley = match who {
                Body::Combatant(who) => Engagement {
                    attack,
                    attacker,
                    target: &view[who],
                    towards,
                }
                .volley(view),
                Body::Object(object) => attacks::volley_at(view, attack, attacker, object),
            };
            let Ok(volley) = &volley else { continue };
            let hits = self.injure(who, Injury::Volley { attack, volley }, (*attack).into());
            impacts.push(Impact {
                who,
                hits,
                cause: DamageSource::of(attack.mode, volley),
            });
        }
        let shoves = momentum::impact_pushes(self.now(), attack, &impacts);
        self.push_all(shoves);
        let recoil = momentum::recoil_push(self.now(), attack, towards);
        self.push_all(recoil);
    }

    fn overbear(&mut self, attack: &Attack) {
        let view = &*self.view;
        let Some(engagement) = Engagement::in_view(view, attack) else {
            return;
        };
        let target = engagement.target.id();
        let push = engagement.overbear_push(view);
        let Ok(volley) = &engagement.volley(view) else {
            return;
        };
        if self.injure(
            target.into(),
            Injury::Volley { attack, volley },
            (*attack).into(),
        ) > 0
        {
            self.knock_down(target);
            self.push_all(push);
        }
    }

    pub fn blast(&mut self, blast: &Blast) {
        let view = self.now();
        let credit = blast.origin.credit();
        let knocks_down = blast.grenade(view).knockdown;
        let reached = view
            .standing()
            .filter_map(|victim| Some((victim.id().into(), blast.fragments(view, victim)?)));
        let victims: Vec<_> = reached.chain(blast.fragments_on_objects(view)).collect();
        self.links.push(Link::Blast(Exploded {
            weapon: blast.grenade,
            at: blast.at,
        }));
        for (who, count) in victims {
            if count > 0 {
                self.injure(who, Injury::Fragments { blast, count }, credit);
            }
            if let Some(who) = who.combatant().filter(|_| knocks_down) {
                self.knock_down(who);
            }
        }
        let pushes: Vec<_> = blast.pushes(self.now()).collect();
        self.push_all(pushes);
    }

    pub fn push_all(&mut self, pushes: impl IntoIterator<Item = Push>) {
        for push in pushes {
            self.push(push);
        }
    }

    pub fn push(&mut self, first: Push) {
        let mut next = Some(first);
        while let Some(push) = next.take()
            && let Some(motion) = pushes::motion(self.now(), &push)
        {
            self.links.push(Link::Push(Pushed::new(&push, &motion)));
            if motion.slide.stop == Some(Stop::Void) {
                self.links.push(Link::Out(push.who));
            }
            let Some(collided) = pushes::collision(&self.view, &push, &motion) else {
                return;
            };
            self.links.push(Link::Collision(collided));
            next = pushes::passed_on(&self.view, &collided, push.credit);
            for (who, dice) in collided.injuries() {
                self.injure(who, Injury::Collision { dice }, push.credit);
            }
        }
    }

    pub fn destroy(&mut self, who: Body, credit: Credit) {
        self.links.push(Link::Out(who));
        self.broken
            .extend(who.object().map(|object| (object, credit)));
    }

    /// Applies an injury to a body, and returns the number of hits.
    fn injure(&mut self, who: Body, injury: Injury, credit: Credit) -> i32 {
        // A house rule may read the victim's position, so the view must be up to date.
        if self.view.level().is_scripted {
            self.now();
        }
        let InjuryOutcome { hits, is_fatal, hp } = self.dice_model.injure(&self.view, who, injury);
        if let Some(hp) = hp {
            suppose_hp(self.view.to_mut(), who, hp);
        }
        if is_fatal {
            self.destroy(who, credit);
        }
        hits
    }

    /// Makes a combatant prone, which shelters it from the fragments of a later blast.
    fn knock_down(&mut self, who: CombatantId) {
        let mut combatant = self.now()[who];
        combatant.posture.prone = true;
        self.view.to_mut().suppose(combatant);
    }

    fn now(&mut self) -> &View {
        let changes = self.links[self.followed..].iter();
        for link in changes.filter(|link| matches!(link, Link::Push(_) | Link::Out(_))) {
            suppose_link(self.view.to_mut(), link);
        }
        self.followed = self.links.len();
        &self.view
    }
}

/// Returns the view as it would be after these links, leaving out any wounds.
#[cfg(feature = "game")]
pub fn after(view: &View, links: &[Link]) -> View {
    let mut later = view.clone();
    for link in links {
        suppose_link(&mut later, link);
    }
    later
}

pub fn has_canisters(view: &View) -> bool {
    let mut objects = view.level().objects.iter();
    objects.any(|object| matches!(object.kind, ObjectKind::Canister(..)))
}

/// Whether a house rule could make a later link depend on the hit points that an earlier one left.
pub fn chains_count_hp(view: &View) -> bool {
    let level = view.level();
    level.house_rules.reads(&[Number::Push]).hp
        || (has_canisters(view)
            && level
                .house_rules
                .reads(&[Number::Fragments, Number::Damage])
                .hp)
}

fn suppose_hp(view: &mut View, who: Body, hp: i32) {
    match who {
        Body::Combatant(who) => {
            let mut combatant = view[who];
            combatant.health.hp = hp;
            view.suppose(combatant);
        }
        Body::Object(id) => view.suppose_object(
            id,
            ObjectState {
                hp,
                ..view.object_states()[id.index()]
            },
        ),
    }
}

pub fn suppose_link(view: &mut View, link: &Link) {
    match *link {
        Link::Push(
            ref pushed @ Pushed {
                who: Body::Object(id),
                ..
            },
        ) => {
            view.suppose_object(id, view.object_states()[id.index()].after(pushed));
        }
        Link::Out(Body::Object(id)) => {
            view.suppose_object(id, view.object_states()[id.index()].removed())
        }
        Link::Push(Pushed {
            who: Body::Combatant(who),
            to,
            drift,
            cause,
            ..
        }) => {
            let mut combatant = view[who].placed(to);
            combatant.drift.per_round = drift;
            view.suppose(combatant);
            if cause != PushCause::Drift {
                // A preview needs to know only whether the combatant caused its own drift.
                view.state.pushed_by[who.index()] = if cause.is_own_doing() {
                    PushedBy::Itself
                } else {
                    PushedBy::Unknown
                };
            }
        }
        Link::Out(Body::Combatant(who)) => {
            let mut combatant = view[who];
            combatant.health.out = true;
            combatant.drift.per_round = Offset::ZERO;
            view.suppose(combatant);
        }
        Link::Collision(_) | Link::Blast(_) | Link::Breach(_) => {}
    }
}
