//! `driftfire serve` hosts matches, `publish` begins a playtest on a server, and `results` reads what has come back.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, Subcommand, ValueHint};
use serde_json::json;

use super::failure::Failure;
use super::subject::{Changes, WarningPrinter, refuse_voyage};
use crate::battle::Save;
use crate::lab::Study;
use crate::online::report::{COMPUTER_GAMES, VersionReport};
use crate::online::{
    LinkKind, PlaytestResults, Publication, Published, Request, ServerAddress, ServerLink, call,
    fetch_results,
};
use crate::server::{Options, Server};
use crate::share::Contents;

#[derive(Subcommand)]
pub enum OnlineCommand {
    /// Host matches and playtests, and the game for a browser
    #[command(
        after_help = "Examples:\n  driftfire serve --site dist/web\n  driftfire serve --site dist/web --url https://games.example.org"
    )]
    Serve(Serve),
    /// Put a level on a server, and print the links for its testers and for its results
    #[command(
        after_help = "Examples:\n  driftfire publish mine.ron --server https://games.example.org --key-file host-key\n  driftfire publish mine.ron --update RESULTS_LINK"
    )]
    Publish(Publish),
    /// Print how people have played a published level, beside how the computer does, with their notes
    #[command(after_help = "Example:\n  driftfire results RESULTS_LINK --saves battles")]
    Results(Results),
}

#[derive(Args)]
pub struct Serve {
    /// The address and port; port 0 takes any that is free
    #[arg(long, value_name = "ADDRESS", default_value = ServerAddress::USUAL)]
    listen: String,
    /// The folder for the database and the host's key, which is made if it is missing
    #[arg(long, value_name = "DIR", default_value = "driftfire-server", value_hint = ValueHint::DirPath)]
    data: PathBuf,
    /// The folder that web/build wrote, so that a link opens the game in a browser
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    site: Option<PathBuf>,
    /// The address that players use, if there is a proxy in front of the server
    #[arg(long)]
    url: Option<ServerAddress>,
    /// The most unfinished matches to hold
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    max_matches: u32,
    /// Give every match the dice that this text decides, for tests on loopback
    #[arg(long, value_name = "TEXT")]
    test_dice: Option<String>,
}

#[derive(Args)]
pub struct Publish {
    /// A path, a link, or the name of a built-in level
    #[arg(value_hint = ValueHint::FilePath)]
    level: PathBuf,
    #[command(flatten)]
    changes: Changes,
    #[arg(long, value_name = "URL", default_value = ServerAddress::USUAL)]
    server: ServerAddress,
    /// A file that holds the host's key, which a server needs unless it is on loopback
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    key_file: Option<PathBuf>,
    /// Make the level the next version of the playtest that has this link to its results
    #[arg(long, value_name = "LINK", conflicts_with_all = ["server", "key_file"])]
    update: Option<String>,
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub struct Results {
    /// The link to the results, as Publish gave it
    link: String,
    /// How many battles the computer plays on each version, for comparison
    #[arg(long, value_name = "N", default_value_t = COMPUTER_GAMES, value_parser = clap::value_parser!(u64).range(1..=Study::MAX_GAMES))]
    games: u64,
    /// Write each finished battle to this folder, for `driftfire edit LEVEL --replay SAVE`
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    saves: Option<PathBuf>,
    #[arg(long)]
    json: bool,
}

impl OnlineCommand {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        match self {
            Self::Serve(serve) => serve.run(out),
            Self::Publish(publish) => publish.run(out),
            Self::Results(results) => results.run(out),
        }
    }
}

impl Serve {
    fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let Self {
            listen,
            data,
            site,
            url,
            max_matches,
            test_dice,
        } = self;
        let server = Server::open(Options {
            listen,
            data,
            site,
            url,
            max_matches,
            test_dice,
        })?;
        writeln!(out, "http://{}", server.address)?;
        out.flush()?;
        if let Some(path) = &server.key_file {
            writeln!(
                io::stderr(),
                "Making a match or a playtest needs the key in {}.",
                path.display()
            )?;
        }
        Ok(server.run()?)
    }
}

impl Publish {
    fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let source = refuse_voyage(Contents::open(&self.level)?.into_source())?;
        let (level, document) = source.load_document(&self.changes.layers()?, &self.changes.set)?;
        WarningPrinter::default().print(&source.warnings(&level, &document));
        let earlier = self
            .update
            .map(|link| ServerLink::parse_as(LinkKind::Results, &link))
            .transpose()?;
        let key = self
            .key_file
            .map(|path| crate::level::Source::read(&path))
            .transpose()?;
        let publication = Publication {
            level: document.to_ron(),
            results: earlier.as_ref().map(|link| link.token),
            key: key.map(|source| source.text),
        };
        let server = earlier.map_or(self.server, |link| link.server);
        let published: Published = call(&server, &Request::Playtests(publication))?;
        if self.json {
            return Ok(writeln!(out, "{}", json!(published))?);
        }
        let Published {
            version,
            testers_link,
            results_link,
        } = published;
        let text = format!(
            "Version {version} is published.\nSend this to testers: {testers_link}\nKeep this for the results: {results_link}"
        );
        Ok(writeln!(out, "{}", crate::level::printable(&text))?)
    }
}

impl Results {
    fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let results = fetch_results(&ServerLink::parse_as(LinkKind::Results, &self.link)?)?;
        if let Some(folder) = &self.saves {
            write_saves(&results, folder)?;
        }
        let mut reports = Vec::new();
        for version in (1..=results.versions.len()).rev() {
            let level = results.level(version)?;
            let mut report =
                VersionReport::new(version, &level, &results.battles, self.games, None);
            if !self.json {
                report.page(&level, &results.battles).print(out)?;
                writeln!(out)?;
            }
            report.heat.clear();
            reports.push(report);
        }
        if self.json {
            writeln!(
                out,
                "{}",
                json!({"versions": reports, "battles": results.battles})
            )?;
        }
        Ok(())
    }
}

fn write_saves(results: &PlaytestResults, folder: &std::path::Path) -> Result<(), Failure> {
    std::fs::create_dir_all(folder)
        .map_err(|error| format!("cannot make {}: {error}", folder.display()))?;
    for tested in results
        .battles
        .iter()
        .filter(|battle| battle.ending.is_some())
    {
        let Save { battle, table } =
            (tested.replay(&*results.level(tested.version)?)).ok_or(format!(
                "battle {} does not play in this release as it did on the server",
                tested.number
            ))?;
        let name = format!("version-{}-battle-{}.save", tested.version, tested.number);
        Save::write(&battle, &table, &folder.join(name))?;
    }
    Ok(())
}
