//! The page's timers, downloads and random numbers, from `web/site/page.js`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::input::keyboard::KeyCode;

use crate::files;
use crate::game::egui::Context;

mod js {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen(raw_module = "./page.js")]
    extern "C" {
        pub fn entropy() -> u64;
        #[wasm_bindgen(js_name = showFiles)]
        pub fn show_files();
        #[wasm_bindgen(js_name = askToNotify)]
        pub fn ask_to_notify();
        pub fn asset(path: &str) -> Option<Vec<u8>>;
        pub fn site() -> String;
        pub fn download(path: &str);
        pub async fn sleep(milliseconds: f64);
    }
}

pub const CAN_QUIT: bool = false;
pub const SHOW_FILES: Option<fn()> = Some(js::show_files);
pub const ASK_TO_NOTIFY: Option<fn()> = Some(js::ask_to_notify);

pub fn entropy() -> u64 {
    js::entropy()
}

pub fn usual_folders() -> [PathBuf; 2] {
    [working_folder(), working_folder()]
}

pub fn working_folder() -> PathBuf {
    "/".into()
}

pub fn site() -> Option<String> {
    Some(js::site())
}

pub fn hand_over(path: &Path) {
    js::download(&files::storage_key(path));
}

/// The files are in memory, so the work is done at once.
pub fn run_io(work: impl FnOnce() + Send + 'static) {
    work();
}

pub fn repeat(pause: Duration, mut step: impl FnMut() -> bool + Send + 'static) {
    let milliseconds = pause.as_secs_f64() * 1000.0;
    wasm_bindgen_futures::spawn_local(async move {
        js::sleep(milliseconds).await;
        while step() {
            js::sleep(milliseconds).await;
        }
    });
}

/// A page may not read the system's fonts.
pub fn borrow_missing_letters(_: &Context) {}

pub const SHEETS_IN_A_FRAME: usize = 1;

pub fn art_file(folder: &str, name: &str) -> Option<Vec<u8>> {
    js::asset(&format!("{folder}/{name}"))
}

/// F5 reloads the page.
pub const fn default_key(wanted: KeyCode) -> KeyCode {
    match wanted {
        KeyCode::F5 => KeyCode::F2,
        free => free,
    }
}
