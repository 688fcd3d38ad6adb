//! Each field that a designer can set is described once. That description drives validation,
//! `--set`, saves, the workbench's forms and the reference.

use std::collections::BTreeMap;

use strum::{EnumCount, VariantArray};

use super::{Decimal, Dice};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field {
    pub name: &'static str,
    pub section: &'static str,
    pub help: &'static str,
    pub unit: &'static str,
    pub kind: Kind,
    pub required: bool,
    /// This is true if the field can be left without a value, which is written `None`.
    pub optional: bool,
}

/// Returns a field's name in words, with the file format's abbreviations expanded.
pub fn in_words(name: &str) -> String {
    let words = name.split('_').map(|word| match word {
        "hp" => "hit points",
        "pen" => "penetration",
        "ad" => "armour damage",
        "pv" => "protection",
        "ac" => "armour class",
        "g" => "gravity",
        word => word,
    });
    words.collect::<Vec<_>>().join(" ")
}

/// Describes the type of a field's value, and its limits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Whole(i32, i32),
    /// The limits are in thousandths.
    Decimal(i32, i32),
    Flag,
    Choice(&'static [&'static str]),
    Dice,
    /// The text has at most this many characters.
    Text(usize),
    /// The value is one of the rules' range bands.
    Band,
    /// The value is the list of range bands.
    Bands,
    Id(CatalogueSection),
    Ids(CatalogueSection),
    /// The value is a list of any words, which house rules may look for.
    Tags,
    Skills,
    Record(&'static [Field]),
}

/// Names a section of the catalogue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, VariantArray)]
pub enum CatalogueSection {
    Weapons,
    Armour,
    Grenades,
    Templates,
}

impl CatalogueSection {
    pub const ALL: [Self; Self::COUNT] = *Self::VARIANTS.first_chunk().unwrap();

    /// Returns the name of the level's field that holds this section.
    pub fn key(self) -> &'static str {
        match self {
            Self::Weapons => "weapons",
            Self::Armour => "armour",
            Self::Grenades => "grenades",
            Self::Templates => "templates",
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Weapons => "weapon",
            Self::Armour => "armour",
            Self::Grenades => "grenade",
            Self::Templates => "template",
        }
    }
}

impl Kind {
    pub const MAX_SKILL: i32 = 100;
    pub const MAX_IDS: usize = 16;
    pub const MAX_BAND: i32 = 1000;

    /// Describes the limits in words, for messages, tooltips and the reference.
    pub fn limits(self) -> String {
        match self {
            Self::Whole(min, max) => format!("a whole number from {min} to {max}"),
            Self::Decimal(min, max) => {
                format!(
                    "a number from {} to {}",
                    Decimal::thousandths(min),
                    Decimal::thousandths(max)
                )
            }
            Self::Flag => "true or false".into(),
            Self::Choice(words) => format!("one of {}", words.join(", ")),
            Self::Dice => "dice text in quotes, such as \"2d6+1\"".into(),
            Self::Text(most) => format!("text in quotes, up to {most} characters"),
            Self::Band => "one of the range bands".into(),
            Self::Bands => {
                format!(
                    "a rising list of 1 to {} whole numbers up to {}",
                    Self::MAX_IDS,
                    Self::MAX_BAND
                )
            }
            Self::Id(section) => format!("an id from `{}`, in quotes", section.key()),
            Self::Ids(section) => format!(
                "a list of up to {} ids from `{}`",
                Self::MAX_IDS,
                section.key()
            ),
            Self::Tags => format!("a list of up to {} words in quotes", Self::MAX_IDS),
            Self::Skills => format!("a map of skill to level, 0 to {}", Self::MAX_SKILL),
            Self::Record(fields) => {
                format!(
                    "({})",
                    fields
                        .iter()
                        .map(|f| format!("{}:", f.name))
                        .collect::<Vec<_>>()
                        .join(", ")
                )
            }
        }
    }
}

/// Holds the value of a field of any kind.
#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    Unset,
    Whole(i32),
    Decimal(Decimal),
    Flag(bool),
    Word(&'static str),
    Dice(Dice),
    Text(String),
    Numbers(Vec<i32>),
    Ids(Vec<String>),
    Skills(BTreeMap<String, i32>),
    Record(Vec<Setting>),
}

/// Converts the Rust type of a described field to and from a [`Setting`].
pub trait FieldType: Sized {
    const OPTIONAL: bool = false;
    fn to_setting(&self) -> Setting;
    fn from_setting(setting: Setting) -> Option<Self>;
}

/// Gives access to a struct whose fields are all described. `settings` and `from_settings` follow
/// the order of `FIELDS`.
pub trait Described: Default {
    const FIELDS: &'static [Field];
    fn settings(&self) -> Vec<Setting>;
    fn from_settings(settings: Vec<Setting>) -> Self;
}

macro_rules! field_types {
    ($($type:ty => $variant:ident),*) => {$(
        impl FieldType for $type {
            fn to_setting(&self) -> Setting {
                Setting::$variant(self.to_owned())
            }
            fn from_setting(setting: Setting) -> Option<Self> {
                if let Setting::$variant(value) = setting { Some(value) } else { None }
            }
        }
    )*};
}
field_types!(i32 => Whole, Decimal => Decimal, bool => Flag, Dice => Dice, String => Text,
    Vec<i32> => Numbers, Vec<String> => Ids, BTreeMap<String, i32> => Skills);

impl<T: FieldType> FieldType for Option<T> {
    const OPTIONAL: bool = true;
    fn to_setting(&self) -> Setting {
        self.as_ref().map_or(Setting::Unset, T::to_setting)
    }
    fn from_setting(setting: Setting) -> Option<Self> {
        Some(T::from_setting(setting))
    }
}

/// An enum that `choice!` declares.
pub trait Choosable {
    /// The kind of a field that holds one of its variants.
    const KIND: Kind;
}

/// Declares an enum that a field can choose from.
macro_rules! choice {
    ($(#[$meta:meta])* $name:ident { $($word:ident),+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        pub enum $name { $($word),+ }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$word),+];

            pub fn word(self) -> &'static str {
                [$(stringify!($word)),+][self as usize]
            }

            pub fn named(word: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|choice| choice.word() == word)
            }
        }

        impl $crate::rules::field::Choosable for $name {
            const KIND: $crate::rules::field::Kind =
                $crate::rules::field::Kind::Choice(&[$(stringify!($word)),+]);
        }

        impl $crate::rules::field::FieldType for $name {
            fn to_setting(&self) -> $crate::rules::field::Setting {
                $crate::rules::field::Setting::Word(self.word())
            }
            fn from_setting(setting: $crate::rules::field::Setting) -> Option<Self> {
                match setting {
                    $crate::rules::field::Setting::Word(word) => Self::named(word),
                    _ => None,
                }
            }
        }
    };
}
pub(crate) use choice;

/// Declares a struct with its defaults and its `Described` table. A field reads
/// `name: Type = default, kind, "unit", "help";`, with `#[required]` before it where a file must give it.
macro_rules! described {
    (@required) => { false };
    (@required required) => { true };
    ($(#[$meta:meta])* $name:ident { $($section:literal {
        $($(#[$required:ident])? $field:ident: $type:ty = $default:expr, $kind:expr, $unit:literal, $help:literal;)+
    })+ }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name { $($(#[doc = $help] pub $field: $type,)+)+ }

        impl Default for $name {
            fn default() -> Self {
                Self { $($($field: $default,)+)+ }
            }
        }

        const _: () = {
            use $crate::rules::field::{Described, Field, FieldType, Setting};

            impl Described for $name {
                const FIELDS: &'static [Field] = &[$($(Field {
                    name: stringify!($field),
                    section: $section,
                    help: $help,
                    unit: $unit,
                    kind: $kind,
                    required: described!(@required $($required)?),
                    optional: <$type>::OPTIONAL,
                },)+)+];

                fn settings(&self) -> Vec<Setting> {
                    vec![$($(self.$field.to_setting(),)+)+]
                }

                fn from_settings(settings: Vec<Setting>) -> Self {
                    let mut settings = settings.into_iter();
                    let mut made = Self::default();
                    $($(if let Some(value) = settings.next().and_then(FieldType::from_setting) {
                        made.$field = value;
                    })+)+
                    made
                }
            }
        };
    };
}
pub(crate) use described;
