//! Reads the effects of an `On` rule or an ability.

use std::sync::Arc;

use super::rule_reader::{RuleReader, optional};
use crate::grid::Terrain;
use crate::level::document::{Node, Shape, find, suggestion};
use crate::level::formula::{Fraction, NumberExpr, ParameterId, Part, TagId};
use crate::level::model::house_rules::{
    Damage, EFFECTS, Effect, Event, HouseRules, MessageId, WeaponChoice, Who, further_fields,
};
use crate::level::model::{CombatantId, WeaponId, Zone};
use crate::rules::{Dice, Number};

const MAX_MESSAGE_LENGTH: usize = 400;

impl RuleReader<'_> {
    /// Reads a rule's `then`.
    pub fn effects(&mut self, rule: &Node) -> Arc<[Effect]> {
        let list = self.reader.required(rule, "then");
        let nodes = self
            .reader
            .items(list, Shape::List, HouseRules::MAX_EFFECTS);
        self.may_roll = true;
        let effects = nodes.iter().filter_map(|node| self.effect(node)).collect();
        self.may_roll = false;
        effects
    }

    fn effect(&mut self, node: &Node) -> Option<Effect> {
        static FORMS: std::sync::LazyLock<[Node; EFFECTS.len()]> = std::sync::LazyLock::new(|| {
            EFFECTS.map(|effect| Node::parse(effect).expect("a test reads each effect"))
        });
        if node.shape == Shape::Text {
            // The workbench stores an effect as text until it is valid RON.
            let cause = match Node::parse(&node.text) {
                Err(problem) => format!("this effect is unfinished: {}", problem.cause),
                Ok(_) => "an effect has no quotes round it".into(),
            };
            return self.reject(node, cause);
        }
        let Some(form) = FORMS.iter().find(|form| form.text == node.text) else {
            let hint = suggestion(&node.text, FORMS.iter().map(|form| &*form.text));
            return self.reject(node, format!("this is not an effect{hint}"));
        };
        match (form.shape, node.shape, &node.items[..]) {
            (Shape::Tuple, Shape::Tuple, [name]) => self.effect_on_name(&node.text, name),
            (Shape::Record, Shape::Record, _) => {
                let shown = form.items.iter().map(|field| &*field.key);
                let known = shown.chain(further_fields(&node.text).iter().copied());
                self.reader.record(node, &format!("`{}`", node.text), known);
                self.effect_with_fields(node)
            }
            (Shape::Word, Shape::Word, _) if node.text == "Halt" => Some(Effect::Halt),
            (Shape::Word, Shape::Word, _) if self.event == Some(Event::Miss) => {
                Some(Effect::Reroll)
            }
            (Shape::Word, Shape::Word, _) => {
                self.reject(node, "only a rule for the event `Miss` can reroll")
            }
            _ => self.reject(node, format!("this is written like {}", form.inline())),
        }
    }

    fn effect_with_fields(&mut self, node: &Node) -> Option<Effect> {
        let level = self.level;
        Some(match node.text.as_str() {
            "Blast" => {
                let grenade = self.named(node, "grenade", |id| level.find_weapon(id, true));
                let at = self.required_spot(node, "at")?;
                Effect::Blast {
                    grenade: grenade?,
                    at,
                }
            }
            "Set" => {
                let known = self.rules.vocabulary.parameters.clone();
                let place = self.named(node, "parameter", |name| {
                    find("parameter", name, known.iter().map(String::as_str))
                });
                let to = self.amount(node, "to")?;
                Effect::Set {
                    parameter: ParameterId(place? as u16),
                    to,
                }
            }
            "Gravity" => {
                let zones = level.zones.iter().map(|zone| &*zone.name);
                let zone = self.named(node, "zone", |name| find("gravity zone", name, zones));
                let g = self.reader.required(node, "g")?;
                let g = self.quantity(g, 0, Zone::MOST_G.as_whole()?)?;
                Effect::Gravity { zone: zone?, g }
            }
            "Terrain" => {
                let area = self.reader.area(node, Some(&level.map));
                let terrain = self.named(node, "terrain", |symbol| {
                    let terrain = symbol.parse().ok().and_then(Terrain::from_symbol);
                    terrain.ok_or_else(|| format!("this is not terrain; use {}", Terrain::legend()))
                });
                Effect::Terrain {
                    area: area?,
                    terrain: terrain?,
                }
            }
            "Attack" => self.attack(node)?,
            "Push" => self.push(node)?,
            _ => self.effect_on_someone(node)?,
        })
    }

    fn effect_on_someone(&mut self, node: &Node) -> Option<Effect> {
        let found = self.required_who(node, "who");
        // If `who` is invalid, a placeholder lets the other fields still be checked.
        let who = found.unwrap_or(Who::Named(CombatantId(0)));
        let effect = match node.text.as_str() {
            "Hurt" => Effect::Hurt {
                who,
                damage: self.damage(node)?,
            },
            "Heal" => Effect::Heal {
                who,
                hp: self.amount(node, "hp")?,
            },
            "Stun" => Effect::Stun {
                who,
                ticks: self.amount(node, "ticks")?,
            },
            "KnockDown" => Effect::KnockDown { who },
            "Tag" => Effect::Tag {
                who,
                rounds: optional(node, "rounds")
                    .and_then(|rounds| self.quantity(rounds, 0, Number::MOST)),
                by: optional(node, "by").and_then(|by| self.who(by)),
                tag: self.tag(node)?,
            },
            "Count" => {
                let name = self.named(node, "counter", |name| Ok(name.to_owned()));
                let (amount, adds) = self.add_or_set(node)?;
                let counter = self.rules.vocabulary.counter(&name?);
                Effect::Count {
                    who,
                    counter,
                    amount,
                    adds,
                }
            }
            "Revive" => Effect::Revive {
                who,
                hp: self.amount(node, "hp")?,
            },
            "Place" => Effect::Place {
                who,
                at: self.required_spot(node, "at")?,
            },
            "Give" => Effect::Give {
                who,
                weapon: self.movable_weapon(node)?,
            },
            "Take" => Effect::Take {
                who,
                weapon: optional(node, "weapon").and_then(|_| self.movable_weapon(node)),
                by: optional(node, "by").and_then(|by| self.who(by)),
            },
            "Untag" => Effect::Untag {
                who,
                tag: self.tag(node)?,
            },
            "Resupply" => Effect::Resupply { who },
            _ => Effect::Unload { who },
        };
        found.and(Some(effect))
    }

    fn effect_on_name(&mut self, kind: &str, node: &Node) -> Option<Effect> {
        if kind == "Say" {
            let text = self.reader.text(node, kind, MAX_MESSAGE_LENGTH)?;
            self.rules.rule_messages.push(text);
            return Some(Effect::Say(MessageId(
                self.rules.rule_messages.len() as u16 - 1,
            )));
        }
        let level = self.level;
        self.reader.look_up(node, kind, |name| match kind {
            "Arrive" => level.find_reserve(name).map(Effect::Arrive),
            "Win" => match level.find_side(name)? {
                side if level.is_neutral(side) => Err(format!("{name} is neutral, and cannot win")),
                side => Ok(Effect::Win(side)),
            },
            _ => match level.find_object(name)? {
                door if level.object(door).door().is_none() => Err(format!("{name} is not a door")),
                door => Ok(Effect::Door {
                    door,
                    open: kind == "Open",
                }),
            },
        })
    }

    fn attack(&mut self, node: &Node) -> Option<Effect> {
        let level = self.level;
        let [by, at] = ["by", "at"].map(|field| self.required_who(node, field));
        let weapon = match optional(node, "weapon") {
            None => Some(WeaponChoice::Usual),
            Some(word) if word.shape == Shape::Word && word.text == "Melee" => {
                Some(WeaponChoice::Melee)
            }
            Some(_) => (self.named(node, "weapon", |id| level.find_weapon(id, false)))
                .map(WeaponChoice::This),
        };
        let limits = Number::Needed.limits();
        let add = match node.get("add") {
            None => NumberExpr::Constant(Fraction::ZERO),
            Some(add) => self.quantity(add, *limits.start(), *limits.end())?,
        };
        if by.is_some() && by == at {
            return self.reject(node, "nobody attacks itself; `by` and `at` must differ");
        }
        Some(Effect::Attack {
            burst: self.flag(node, "burst")?,
            by: by?,
            at: at?,
            weapon: weapon?,
            add,
        })
    }

    fn push(&mut self, node: &Node) -> Option<Effect> {
        let squares = self.amount(node, "squares");
        let subject = self.reader.required(node, "who")?;
        let who = match subject.text.as_str() {
            "Object" if self.scope.has(Part::Object) => None,
            _ => Some(self.who(subject)?),
        };
        // A rule about attacks on objects fires only if it reads or moves the object.
        self.reads.object |= who.is_none();
        Some(Effect::Push {
            who,
            heading: self.heading(node, who)?,
            is_grounded: self.flag(node, "grounded")?,
            squares: squares?,
        })
    }

    fn flag(&mut self, effect: &Node, field: &str) -> Option<bool> {
        let Some(node) = effect.get(field) else {
            return Some(false);
        };
        let flag = node.text.parse().ok().filter(|_| node.shape != Shape::Text);
        flag.or_else(|| self.reject(node, format!("`{field}` is true or false")))
    }

    fn movable_weapon(&mut self, effect: &Node) -> Option<WeaponId> {
        let level = self.level;
        self.named(effect, "weapon", |id| {
            match level.find_weapon_or_grenade(id)? {
                WeaponId::UNARMED => Err("everyone keeps its bare hands".into()),
                weapon => Ok(weapon),
            }
        })
    }

    fn amount(&mut self, effect: &Node, field: &str) -> Option<NumberExpr> {
        let node = self.reader.required(effect, field)?;
        self.quantity(node, 0, Number::MOST)
    }

    fn tag(&mut self, effect: &Node) -> Option<TagId> {
        let tag = self.named(effect, "tag", |tag| Ok(tag.to_owned()))?;
        Some(self.rules.vocabulary.tag(&tag))
    }

    /// Plain dice are rolled as the wound's own, so that the log shows them with it.
    fn damage(&mut self, effect: &Node) -> Option<Damage> {
        match effect.text_of("damage").parse::<Dice>() {
            Ok(dice) if dice.count > 0 => Some(Damage::Rolled(dice)),
            _ => self.amount(effect, "damage").map(Damage::Fixed),
        }
    }
}
