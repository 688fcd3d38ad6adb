//! The packs that the window offers.

use super::folders::{Folders, file_name, ron_files};
use crate::level::Pack;

/// A pack in the list. A pack that cannot be read is listed too, with its error.
pub struct PackEntry {
    pub name: String,
    pub pack: Result<Pack, String>,
}

impl PackEntry {
    /// Lists the built-in packs, and then those in the user's folder.
    pub fn all(folders: &Folders) -> Vec<Self> {
        let built_in = Pack::built_in().map(|pack| Self {
            name: pack.name.clone(),
            pack: Ok(pack),
        });
        let files = ron_files(&folders.packs());
        let own = files.iter().map(|path| {
            let pack = Pack::open(path).map_err(|error| error.to_string());
            Self {
                name: pack
                    .as_ref()
                    .map_or_else(|_| file_name(path), |pack| pack.name.clone()),
                pack,
            }
        });
        built_in.chain(own).collect()
    }

    pub fn hint(&self) -> &str {
        self.pack
            .as_ref()
            .map_or_else(|problems| problems, |pack| &pack.about)
    }
}
