//! Rolls the battle's dice. Faces entered by hand are used first, and then a seeded generator.

use std::collections::VecDeque;

use chacha20::ChaCha20Rng;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Dice, Rules};

/// Lists the faces that some dice showed.
pub type Faces = SmallVec<[u8; 16]>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("a d{faces} has no face {face}")]
pub struct WrongFace {
    pub face: u32,
    pub faces: u32,
}

/// Reads faces as people type them: `7,8,21` or `7 8 21`.
pub fn parse_faces(text: &str) -> Result<Vec<u32>, String> {
    let faces = text
        .split([',', ' ', '\t', '\r', '\n'])
        .filter(|face| !face.is_empty());
    faces
        .map(|face| {
            face.parse()
                .map_err(|_| format!("`{face}` is not the face of a die"))
        })
        .collect()
}

/// The secret that a server's dice come from.
pub type DiceKey = [u8; 32];

/// All that decides a battle's luck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Seed {
    /// This decides how the computer breaks ties. It also decides the dice, unless there is a key.
    pub number: u64,
    /// A few rolls are enough to work out a number, but no amount of them gives a key away.
    pub key: Option<DiceKey>,
}

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        Self { number, key: None }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Generator {
    Pcg(Pcg32),
    /// The key stream of ChaCha20, of which `words` have been used.
    ChaCha {
        key: DiceKey,
        words: u64,
    },
}

impl Generator {
    fn next_word(&mut self) -> u32 {
        match self {
            Self::Pcg(generator) => generator.next_u32(),
            Self::ChaCha { key, words } => {
                let mut stream = ChaCha20Rng::from_seed(*key);
                stream.set_word_pos((*words).into());
                *words = words.wrapping_add(1);
                stream.next_u32()
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DiceRoller {
    generator: Generator,
    /// Counts the dice that have been rolled or entered. A fixed die does not count.
    rolled: u64,
    /// Under `fixed_dice` nothing is drawn from the generator.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_fixed: bool,
    #[serde(skip)]
    entered: VecDeque<u32>,
    #[serde(skip)]
    wrong_face: Option<WrongFace>,
}

impl DiceRoller {
    const STREAM: u64 = 54;

    pub fn new(seed: u64) -> Self {
        Self {
            generator: Generator::Pcg(Pcg32::new(seed, Self::STREAM)),
            rolled: 0,
            is_fixed: false,
            entered: VecDeque::new(),
            wrong_face: None,
        }
    }

    /// Creates the roller for a battle that is played under these rules.
    pub fn under(rules: &Rules, seed: impl Into<Seed>) -> Self {
        let Seed { number, key } = seed.into();
        let mut roller = Self::new(number);
        roller.is_fixed = rules.fixed_dice;
        if let Some(key) = key {
            roller.generator = Generator::ChaCha { key, words: 0 };
        }
        roller
    }

    /// Sets the faces of the next dice, in place of any still waiting.
    pub fn enter(&mut self, faces: &[u32]) {
        self.entered = faces.iter().copied().collect();
    }

    pub fn entered(&self) -> &VecDeque<u32> {
        &self.entered
    }

    pub fn rolled(&self) -> u64 {
        self.rolled
    }

    /// Returns the first entered face that its die does not have. Everything rolled since then must
    /// be discarded.
    pub fn wrong_face(&self) -> Option<WrongFace> {
        self.wrong_face
    }

    /// Rolls one die. A die with one face gives 1 without using up a roll.
    pub fn die(&mut self, faces: i32) -> i32 {
        if faces <= 1 {
            return 1;
        }
        if self.is_fixed && self.entered.is_empty() {
            return Dice::middle_face(faces);
        }
        self.rolled += 1;
        let faces = faces as u32;
        match self.entered.pop_front() {
            None => self.draw(faces) as i32,
            Some(face) if (1..=faces).contains(&face) => face as i32,
            Some(face) => {
                self.wrong_face.get_or_insert(WrongFace { face, faces });
                1
            }
        }
    }

    /// Uses rejection sampling on the generator's raw output, so that no library release can change
    /// the result.
    fn draw(&mut self, faces: u32) -> u32 {
        loop {
            let raw = self.generator.next_word();
            let face = raw % faces;
            if raw - face <= u32::MAX - (faces - 1) {
                return face + 1;
            }
        }
    }

    pub fn d100(&mut self) -> i32 {
        self.die(100)
    }

    /// Rolls some dice, and returns the total with the faces that made it.
    pub fn roll(&mut self, dice: Dice) -> (i32, Faces) {
        let mut shown = Faces::new();
        let total = dice.total_of(|faces| {
            let face = self.die(faces);
            shown.push(face as u8);
            face
        });
        (total, shown)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected words are those of PCG32's published demonstration, seeded with 42 on stream 54.
    #[test]
    fn a_seed_gives_the_same_dice_in_every_release() {
        let published: [u32; 6] = [
            0xa15c02b7, 0x7b47f409, 0xba1d3330, 0x83d2f293, 0xbfa4784b, 0xcbed606e,
        ];
        let mut roller = DiceRoller::new(42);
        assert_eq!(
            published.map(|_| roller.d100()),
            published.map(|word| (word % 100 + 1) as i32)
        );
    }

    /// The expected words begin the key stream of RFC 8439's first test vector, whose key and nonce are all zeros.
    #[test]
    fn a_key_gives_the_same_dice_in_every_release() {
        let published: [u32; 4] = [0xade0b876, 0x903df1a0, 0xe56a5d40, 0x28bd8653];
        let seed = Seed {
            number: 42,
            key: Some([0; 32]),
        };
        let mut roller = DiceRoller::under(&Rules::default(), seed);
        assert_eq!(
            published.map(|_| roller.d100()),
            published.map(|word| (word % 100 + 1) as i32)
        );
    }

    #[test]
    fn entered_faces_come_first_and_skip_one_faced_dice() {
        let mut roller = DiceRoller::new(42);
        roller.enter(&[7, 11]);
        assert_eq!(
            (roller.die(1), roller.die(10), roller.wrong_face()),
            (1, 7, None)
        );
        roller.die(10);
        assert_eq!(
            roller.wrong_face(),
            Some(WrongFace {
                face: 11,
                faces: 10
            })
        );
        assert_eq!(roller.d100(), DiceRoller::new(42).d100());
    }
}
