//! Reads a voyage's script from its file.

use std::collections::BTreeMap;
use std::path::Path;

use include_dir::{Dir, include_dir};

use super::{
    Choice, Difficulty, Effect, Event, Label, MAX_PROSE, Mishap, Outcome, Reward, Risk, Scene,
    Script, Terms,
};
use crate::level::reader::{Reader, names};
use crate::level::squad::{ARMOURY, Member};
use crate::level::{
    Format, Level, MAX_NAME, Node, OpenError, Problems, Shape, SideId, Source, Squad, find,
};
use crate::rules::field::{Choosable, Described, Kind, described};
use crate::voyage::crew::MAX_CREW;
use crate::voyage::finale::finale_document;

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/voyages");

const PARTS: [&str; 7] = [
    "version",
    "like",
    "legs",
    "difficulties",
    "rewards",
    "events",
    "finale",
];
const MAX_LEGS: usize = 11;
const MAX_ENTRIES: usize = 256;
const MAX_CHOICES: usize = 4;
const MAX_EFFECTS: usize = 8;

described!(RewardLabel {
    "" {
        #[required] name: String = String::new(), Kind::Text(MAX_NAME), "", "What the chart calls it.";
        #[required] risk: Risk = Risk::Even, Risk::KIND, "", "How strongly a ship that carries it is held.";
    }
});

described!(Illustration {
    "" {
        picture: Option<Scene> = None, Scene::KIND, "", "With none, it is the picture that has the event's id, or else Space.";
    }
});

impl TryFrom<String> for Script {
    type Error = Problems;

    fn try_from(text: String) -> Result<Self, Problems> {
        Self::read(&Source::new("its script", &text))
    }
}

impl Script {
    pub const USUAL: &str = "long_haul";

    pub fn built_in() -> impl Iterator<Item = Self> {
        Source::all_in(&BUILT_IN)
            .map(|source| Self::read(&source).expect("a test reads the built-in voyages"))
    }

    /// Opens the file at this path if there is one, or else the built-in voyage of this name.
    pub fn open(path_or_name: &Path) -> Result<Self, OpenError> {
        Ok(Self::read(&Source::open_among(
            &BUILT_IN,
            "voyage",
            path_or_name,
        )?)?)
    }

    pub fn read(source: &Source) -> Result<Self, Problems> {
        let document = source.parse()?;
        let mut reader = Reader::default();
        let script = Format::Voyage
            .check_header(&mut reader, &document)
            .then_some(document)
            .and_then(|document| {
                reader.record(&document, "a voyage", names(Label::FIELDS).chain(PARTS));
                let whole = merge_with_base(&mut reader, document)?;
                Some(script(&mut reader, &whole))
            });
        script
            .filter(|_| reader.problems.is_empty())
            .ok_or_else(|| Problems::new(source, reader.problems))
    }
}

/// Fills in whatever a script leaves out from the built-in voyage that its `like` field names. The
/// rewards, events and difficulties of the two are merged.
fn merge_with_base(reader: &mut Reader, mut document: Node) -> Option<Node> {
    let Some(like) = document.get("like") else {
        return Some(document);
    };
    let models: Vec<_> = Source::all_in(&BUILT_IN).collect();
    let labels = models.iter().map(|model| model.label.as_str());
    let model =
        &models[reader.look_up(like, "like", |name| find("built-in voyage", name, labels))?];
    document.remove("like");
    for part in model.parse().ok()?.without_origins().items {
        match document.get_mut(&part.key) {
            None => document.items.push(part),
            Some(own)
                if own.shape == part.shape
                    && ["rewards", "events", "difficulties"].contains(&&*part.key) =>
            {
                let missing: Vec<_> = part
                    .items
                    .into_iter()
                    .filter(|entry| own.get(&entry.key).is_none())
                    .collect();
                own.items.extend(missing);
            }
            Some(_) => {}
        }
    }
    Some(document)
}

fn script(reader: &mut Reader, document: &Node) -> Script {
    let label = reader.described(document, &Label::default());
    let list = reader.required(document, "legs");
    let legs = reader.items(list, Shape::List, MAX_LEGS).iter();
    let legs = legs
        .filter_map(|leg| reader.whole(leg, "legs", 50, 2000))
        .collect();
    let terms = terms(reader, document.get("difficulties"));
    let faults = reader.problems.len();
    let rewards = entries(reader, document.get("rewards"), reward);
    let lacking = Risk::ALL
        .iter()
        .find(|&&risk| !rewards.values().any(|reward| reward.risk == risk));
    if let Some(risk) = lacking.filter(|_| reader.problems.len() == faults) {
        let cause = format!("a voyage needs a reward with `risk: {}`", risk.word());
        reader.report(&document.get("rewards").unwrap_or(document).origin, cause);
    }
    let events = entries(reader, document.get("events"), event);
    let finale = reader
        .required(document, "finale")
        .inspect(|level| check_finale(reader, level));
    Script {
        label,
        legs,
        terms,
        rewards,
        events,
        finale: finale.cloned().unwrap_or_default().without_origins(),
        text: document.inline(),
    }
}

fn terms(reader: &mut Reader, difficulties: Option<&Node>) -> [Terms; Difficulty::ALL.len()] {
    let keys: [_; Difficulty::ALL.len()] =
        std::array::from_fn(|place| Difficulty::ALL[place].word().to_lowercase());
    let known = keys.iter().map(String::as_str);
    let difficulties = difficulties.filter(|node| reader.record(node, "`difficulties`", known));
    keys.each_ref()
        .map(|key| match difficulties.and_then(|node| node.get(key)) {
            Some(node) if reader.record(node, "a difficulty", names(Terms::FIELDS)) => {
                reader.described(node, &Terms::default())
            }
            _ => Terms::default(),
        })
}

fn entries<T>(
    reader: &mut Reader,
    map: Option<&Node>,
    read: fn(&mut Reader, &Node) -> Option<T>,
) -> BTreeMap<String, T> {
    let mut entries = BTreeMap::new();
    for node in reader.items(map, Shape::Map, MAX_ENTRIES) {
        reader.subject.clone_from(&node.key);
        entries.extend(reader.key(node).zip(read(reader, node)));
    }
    reader.subject.clear();
    entries
}

fn words(reader: &mut Reader, record: &Node, key: &str, most: usize) -> String {
    let node = reader.required(record, key);
    node.and_then(|node| reader.text(node, key, most))
        .unwrap_or_default()
}

fn effects(reader: &mut Reader, record: &Node) -> Vec<Effect> {
    let nodes = reader.items(record.get("gives"), Shape::List, MAX_EFFECTS);
    nodes
        .iter()
        .filter_map(|node| Effect::read(reader, node))
        .collect()
}

fn reward(reader: &mut Reader, node: &Node) -> Option<Reward> {
    reader
        .record(
            node,
            "a reward",
            names(RewardLabel::FIELDS).chain(["gives"]),
        )
        .then_some(())?;
    let RewardLabel { name, risk } = reader.described(node, &RewardLabel::default());
    Some(Reward {
        name,
        risk,
        gives: effects(reader, node),
    })
}

fn event(reader: &mut Reader, node: &Node) -> Option<Event> {
    reader
        .record(
            node,
            "an event",
            ["title", "text", "picture", "choices"].into_iter(),
        )
        .then_some(())?;
    let title = words(reader, node, "title", MAX_NAME);
    let text = words(reader, node, "text", MAX_PROSE);
    let list = reader.required(node, "choices")?;
    let faults = reader.problems.len();
    let nodes = reader.items(Some(list), Shape::List, MAX_CHOICES);
    let choices: Vec<_> = nodes
        .iter()
        .filter_map(|node| choice(reader, node))
        .collect();
    if reader.problems.len() == faults && choices.iter().all(|choice| choice.cost() > 0) {
        reader.report(
            &list.origin,
            "an event needs a choice that costs no scrap, or a poor crew could not go on",
        );
    }
    let by_id = || {
        Scene::ALL
            .iter()
            .copied()
            .find(|scene| scene.id() == node.key)
    };
    let picture = reader.described(node, &Illustration::default()).picture;
    Some(Event {
        title,
        text,
        picture: picture.or_else(by_id).unwrap_or(Scene::Space),
        choices,
    })
}

fn outcome(reader: &mut Reader, node: &Node) -> Outcome {
    Outcome {
        says: words(reader, node, "says", MAX_PROSE),
        gives: effects(reader, node),
    }
}

fn choice(reader: &mut Reader, node: &Node) -> Option<Choice> {
    reader
        .record(
            node,
            "a choice",
            ["label", "says", "gives", "mishap"].into_iter(),
        )
        .then_some(())?;
    Some(Choice {
        label: words(reader, node, "label", MAX_NAME),
        outcome: outcome(reader, node),
        mishap: node.get("mishap").and_then(|node| mishap(reader, node)),
    })
}

fn mishap(reader: &mut Reader, node: &Node) -> Option<Mishap> {
    reader
        .record(node, "a mishap", ["chance", "says", "gives"].into_iter())
        .then_some(())?;
    let chance = reader
        .required(node, "chance")
        .and_then(|chance| reader.whole(chance, "chance", 1, 99));
    let outcome = outcome(reader, node);
    Some(Mishap {
        chance: chance?,
        outcome,
    })
}

/// Checks that the finale is a valid level, with room for a full crew and for a second player's side.
fn check_finale(reader: &mut Reader, document: &Node) {
    let (level, problems) = Level::read(document);
    if !problems.is_empty() {
        return reader.problems.extend(problems);
    }
    let full_crew = Squad {
        name: "a full crew".into(),
        about: String::new(),
        members: vec![Member::plain("Hand", &ARMOURY.roles[0].id, &ARMOURY.weapons[0]); MAX_CREW],
    };
    let fault = match level.sides.len() {
        _ if level.is_neutral(SideId(0)) => {
            Some("its first side is the crew's, and cannot be neutral".into())
        }
        Level::MAX_SIDES.. => Some("it must leave a side free for a second player".into()),
        _ => finale_document(document.clone(), &full_crew, 100).err(),
    };
    if let Some(fault) = fault {
        reader.report(&document.origin, format!("finale: {fault}"));
    }
}
