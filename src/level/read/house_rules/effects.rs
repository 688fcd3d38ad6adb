//! Reads the effects of an `On` rule.

use super::rule_reader::RuleReader;
use crate::grid::{Offset, Square, Terrain};
use crate::level::document::{Node, Shape, find, square, suggestion};
use crate::level::formula::{NumberExpr, ParameterId, Part, Role, TagId};
use crate::level::model::house_rules::{Damage, EFFECTS, Effect, MessageId, Spot, Who};
use crate::level::model::{CombatantId, Zone};
use crate::rules::Number;

const MAX_MESSAGE_LENGTH: usize = 400;

impl RuleReader<'_> {
    pub fn effect(&mut self, node: &Node) -> Option<Effect> {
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
                let known = form.items.iter().map(|field| &*field.key);
                self.reader.record(node, &format!("`{}`", node.text), known);
                self.effect_with_fields(node)
            }
            _ => self.reject(node, format!("this is written like {}", form.inline())),
        }
    }

    fn effect_with_fields(&mut self, node: &Node) -> Option<Effect> {
        let level = self.level;
        Some(match node.text.as_str() {
            "Blast" => {
                let grenade = self.named(node, "grenade", |id| level.find_weapon(id, true));
                let at = self.reader.required(node, "at")?;
                let at = match at.text.as_str() {
                    "" => Spot::Square(self.reader.square(at, Some(&level.map))?),
                    _ => Spot::Under(self.who(at)?),
                };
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
            _ => self.effect_on_someone(node)?,
        })
    }

    fn effect_on_someone(&mut self, node: &Node) -> Option<Effect> {
        let found = self
            .reader
            .required(node, "who")
            .and_then(|who| self.who(who));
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
            "Push" => Effect::Push {
                who,
                direction: self.direction(node, who),
                squares: self.amount(node, "squares")?,
            },
            "Tag" => {
                let rounds = node.get("rounds").filter(|rounds| rounds.text != "None");
                let rounds = rounds.and_then(|rounds| self.quantity(rounds, 0, Number::MOST));
                Effect::Tag {
                    who,
                    tag: self.tag(node)?,
                    rounds,
                }
            }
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

    fn who(&mut self, node: &Node) -> Option<Who> {
        let role = Role::ALL.iter().find(|role| role.word() == node.text);
        match (role, node.shape, &node.items[..]) {
            (Some(&role), Shape::Word, _) if self.scope.has(role.part()) => Some(Who::Role(role)),
            (Some(_), Shape::Word, _) => self.reject(
                node,
                format!(
                    "{} has no `{1}`; name someone, or add `each: {1}` to the rule",
                    self.scope.title, node.text
                ),
            ),
            (None, Shape::Tuple, [name]) if node.text == "Named" => {
                let level = self.level;
                self.reader
                    .look_up(name, "Named", |name| level.find_combatant(name))
                    .map(Who::Named)
            }
            _ => self.reject(node, "this must be Actor, Target or Named(\"name\")"),
        }
    }

    fn named<T>(
        &mut self,
        effect: &Node,
        field: &str,
        find: impl FnOnce(&str) -> Result<T, String>,
    ) -> Option<T> {
        let node = self.reader.required(effect, field)?;
        self.reader.look_up(node, field, find)
    }

    fn amount(&mut self, effect: &Node, field: &str) -> Option<NumberExpr> {
        let node = self.reader.required(effect, field)?;
        self.quantity(node, 0, Number::MOST)
    }

    fn tag(&mut self, effect: &Node) -> Option<TagId> {
        let tag = self.named(effect, "tag", |tag| Ok(tag.to_owned()))?;
        Some(self.rules.vocabulary.tag(&tag))
    }

    fn damage(&mut self, effect: &Node) -> Option<Damage> {
        let node = self.reader.required(effect, "damage")?;
        let faces = node
            .text
            .trim_start()
            .trim_start_matches(|c: char| c.is_ascii_digit())
            .strip_prefix(['d', 'D']);
        if !faces.is_some_and(|faces| faces.starts_with(|c: char| c.is_ascii_digit())) {
            return self.amount(effect, "damage").map(Damage::Fixed);
        }
        match node.text.parse() {
            Ok(dice) => Some(Damage::Rolled(dice)),
            Err(error) => self.reject(node, format!("`damage`: {error}")),
        }
    }

    fn direction(&mut self, effect: &Node, who: Who) -> Option<Offset> {
        let Some(node) = effect
            .get("direction")
            .filter(|direction| direction.text != "None")
        else {
            let has_a_source = self.scope.has(Part::Actor) && who != Who::Role(Role::Actor);
            let cause =
                "this push has no actor to go away from; give a `direction`, such as (1, 0)";
            return if has_a_source {
                None
            } else {
                self.reject(effect, cause)
            };
        };
        let direction = square(node).map(|Square { x, y }| Offset(x, y));
        direction
            .filter(|direction| Offset::COMPASS.contains(direction))
            .or_else(|| {
                self.reject(
                    node,
                    "`direction` is one of the eight ways, such as (1, 0) or (-1, 1)",
                )
            })
    }
}
