//! `driftfire share` prints a link, or writes a share file.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};

use super::failure::Failure;
use super::subject::{Changes, WarningPrinter, refuse_voyage};
use crate::battle::Save;
use crate::files;
use crate::lab::LabFile;
use crate::level::{Format, Source, printable};
use crate::share::{Contents, Document, Link, Site};

#[derive(Args)]
pub struct Share {
    /// A level, pack, squad, voyage script, save or stored lab result; or a link, or the name of a built-in level
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,
    #[command(flatten)]
    changes: Changes,
    /// The address at which the game can be played; without it, a file is written instead of a link
    #[arg(long, value_name = "URL")]
    site: Option<Site>,
    /// The file to write, which must not exist [default: a new NAME-KIND.driftfire in this folder]
    #[arg(long, value_name = "FILE", conflicts_with = "site", value_hint = ValueHint::FilePath)]
    out: Option<PathBuf>,
}

impl Share {
    pub fn run(&self, out: &mut impl Write) -> Result<(), Failure> {
        let link = self.link()?;
        let line = match &self.site {
            Some(site) => link.address(site),
            None => printable(&self.write_file(&link)?.to_string_lossy()),
        };
        Ok(writeln!(out, "{line}")?)
    }

    fn link(&self) -> Result<Link, Failure> {
        let source = match Contents::open(&self.file)? {
            Contents::Question(experiment) if self.changes.is_empty() => {
                return Ok(Link::to_question(&experiment)?);
            }
            contents => refuse_voyage(contents.into_source())?,
        };
        if !self.changes.is_empty() {
            if source.is_save() {
                return Err("--set, --with and --squad can be used only with a level".into());
            }
            let (level, document) =
                source.load_document(&self.changes.layers()?, &self.changes.set)?;
            WarningPrinter::default().print(&source.warnings(&level, &document));
            let changed = Source::new(&source.label, &document.to_ron());
            Ok(Link::to_document(&changed)?)
        } else if LabFile::is_in(&source.text) {
            Ok(match LabFile::read(&source.label, &source.text)? {
                LabFile::Result { experiment, .. } => Link::to_question(&experiment),
                LabFile::Variant(variant) => {
                    Link::to_document(&Source::new(&source.label, &variant.text()))
                }
            }?)
        } else if source.is_save() {
            let Save { battle, table } = Save::read(&source)?;
            if battle.has_secrets() {
                let warning = "this battle is not over, and its replay shows what the fog hides";
                writeln!(io::stderr(), "warning: {warning}")?;
            }
            Ok(Link::to_replay(&battle, &table)?)
        } else {
            if Document::read(&source)?.format == Format::Level {
                WarningPrinter::default().load(&source, &self.changes)?;
            }
            Ok(Link::to_document(&source)?)
        }
    }

    fn write_file(&self, link: &Link) -> Result<PathBuf, String> {
        let unused = || files::unused_path(Path::new(""), &link.file_stem(), Link::FILE_EXTENSION);
        let path = self.out.clone().unwrap_or_else(unused);
        let failed = |cause: &str| format!("cannot write {}: {cause}", path.display());
        if files::is_taken(&path) {
            return Err(failed("it exists already"));
        }
        files::write_atomically(&path, &link.file_text())
            .map_err(|error| failed(&error.to_string()))?;
        Ok(path)
    }
}
