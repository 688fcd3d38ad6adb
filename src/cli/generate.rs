//! `driftfire generate` prints a new ship as an ordinary level.

use std::io::Write;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueHint};

use super::failure::Failure;
use crate::generate::{FairnessStandard, Mission, Options, SideOptions, Size};

use crate::level::{Squad, Theme};

#[derive(Args)]
pub struct Generate {
    /// The same seed and options give the same level on any machine
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[arg(long, value_parser = one_of(Size::ALL, Size::word), ignore_case = true, default_value = "medium")]
    size: Size,
    /// [default: chosen by the seed]
    #[arg(long, value_parser = one_of(Theme::ALL, Theme::word), ignore_case = true)]
    theme: Option<Theme>,
    /// [default: chosen by the seed]
    #[arg(long, value_parser = one_of(Mission::ALL, Mission::word), ignore_case = true)]
    mission: Option<Mission>,
    /// How many sides, from 2 to 4 [default: 2, or as many as --squad or --teams give]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=Options::MAX_SIDES as i64))]
    sides: Option<u8>,
    /// A number for each side; sides with the same one are friends [default: each alone]
    #[arg(long, value_name = "1,2,1,2", value_delimiter = ',')]
    teams: Vec<u8>,
    /// The most points that each squad may cost; ready-made squads are scaled to it [default: 400, or the cost of the most expensive squad given]
    #[arg(long, value_name = "N", value_parser = points())]
    points: Option<i32>,
    /// The next side's squad: a path, or the name of a ready-made one; repeatable [default: the same one for all, chosen by the seed]
    #[arg(long, visible_alias = "squads", value_name = "SQUAD", num_args = 1.., value_hint = ValueHint::FilePath)]
    squad: Vec<PathBuf>,
    /// Fog of war
    #[arg(long)]
    fog: bool,
}

/// Makes an argument parser that accepts the word for any of the given choices, in upper or lower case.
pub fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    word: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let lower = move |choice: &T| &*word(*choice).to_lowercase().leak();
    PossibleValuesParser::new(all.iter().map(lower)).map(move |typed| {
        let mut choices = all.iter().copied();
        choices
            .find(|&choice| word(choice).eq_ignore_ascii_case(&typed))
            .expect("clap has checked it")
    })
}

fn points() -> impl TypedValueParser<Value = i32> {
    clap::value_parser!(i32)
        .range(i64::from(*Squad::BUDGETS.start())..=i64::from(*Squad::BUDGETS.end()))
}

impl Generate {
    fn options(&self) -> Result<Options, Failure> {
        let squads: Vec<_> = self
            .squad
            .iter()
            .map(|path| Squad::open(path))
            .collect::<Result<_, _>>()?;
        let count = self
            .sides
            .map_or(squads.len().max(self.teams.len()).max(2), usize::from);
        if count > Options::MAX_SIDES {
            return Err(format!("a ship has room for {} sides at most", Options::MAX_SIDES).into());
        }
        if squads.len() > count {
            return Err(format!("there are {} squads for {count} sides", squads.len()).into());
        }
        let teams = match &self.teams[..] {
            [] => (1..=count as u8).collect(),
            teams if teams.len() != count => {
                return Err(format!("--teams needs a number for each of the {count} sides").into());
            }
            [first, rest @ ..] if rest.iter().all(|team| team == first) => {
                return Err(
                    "--teams puts every side in one team, which leaves nobody to fight".into(),
                );
            }
            teams => teams.to_vec(),
        };
        let dearest = squads.iter().map(Squad::points).max();
        let points = self.points.or(dearest).unwrap_or(Squad::USUAL_POINTS);
        let mut sides: Vec<_> = teams.into_iter().map(SideOptions::of_team).collect();
        for (side, squad) in sides.iter_mut().zip(squads) {
            side.squad = Some(squad.for_budget(points)?);
        }
        Ok(Options {
            size: self.size,
            theme: self.theme,
            mission: self.mission,
            sides,
            points,
            fog: self.fog,
            ..Options::usual(self.seed)
        })
    }

    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        let options = self.options()?;
        let approved = options.specification().approve(FairnessStandard::Skirmish);
        let ship = approved.map_err(|fault| fault.to_string())?;
        let document = ship.draft.boarded(&options.sides, options.fog).document;
        let draft = ship.rejected + 1;
        writeln!(
            out,
            "// Generated from seed {}, draft {draft}. {}",
            self.seed,
            ship.verdict()
        )?;
        Ok(out.write_all(document.to_ron().as_bytes())?)
    }
}
