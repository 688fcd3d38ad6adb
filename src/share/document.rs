//! Tells the kinds of RON file apart, and reads each with its own reader.

use crate::level::{Format, Pack, Problems, Source, Squad};
use crate::voyage::Script;

/// What is known of a RON file that has no problems.
pub struct Document {
    pub format: Format,
    pub name: String,
}

impl Document {
    pub fn read(source: &Source) -> Result<Self, Problems> {
        let node = source.parse()?;
        // A file does not have to begin with its kind.
        let format = match Format::of(&node) {
            Some(format) => format,
            None if node.get("members").is_some() => Format::Squad,
            None if Pack::is_in(&node) => Format::Pack,
            None => Format::Level,
        };
        let name = match format {
            Format::Level => source.load_document(&[], &[])?.0.header.name,
            Format::Pack => Pack::read(source.clone())?.name,
            Format::Squad => Squad::read(source)?.name,
            Format::Voyage => Script::read(source)?.label.name,
        };
        Ok(Self { format, name })
    }
}
