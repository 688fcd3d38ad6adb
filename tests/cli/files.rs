//! What a write may replace, and what it must leave alone.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::program::{Folder, sample};

const SAVE: &str = "run reference --save out";

fn is_save(folder: &Folder, name: &str) -> bool {
    folder.call(&format!("run {name} --json")).status == Some(0)
        && folder.read(name).starts_with(b"{")
}

#[test]
fn a_save_replaces_only_a_save_or_an_empty_file() {
    let others: [&[u8]; 6] = [
        b"(version: 1, sides: [",
        b"[End]",
        b"my notes",
        b"{\"checksum\": \"1\"}",
        b"\xff\xd8\0",
        b"{",
    ];
    for other in others {
        let folder = Folder::new();
        folder.write("out", other);
        folder
            .call(SAVE)
            .fails_with(&["out", "replaces only a save"]);
        assert_eq!(folder.read("out"), other);
    }
    for replaceable in [Vec::new(), sample("save-v1.save")] {
        let folder = Folder::new();
        folder.write("out", &replaceable);
        folder.call(SAVE).text();
        assert!(is_save(&folder, "out") && folder.read("out") != replaceable);
    }
}

#[test]
fn a_pipe_or_a_folder_is_refused_without_waiting() {
    for make in ["mkfifo out", "mkdir out"] {
        let line = format!("{make}; timeout 60 \"$PROGRAM\" {SAVE}");
        Folder::new().shell(&line).fails_with(&["not a plain file"]);
    }
}

#[test]
fn a_read_only_save_is_left_as_it_is() {
    let folder = Folder::new();
    folder.write("out", sample("save-v1.save"));
    fs::set_permissions(folder.path("out"), fs::Permissions::from_mode(0o444)).unwrap();
    folder.call(SAVE).fails_with(&["read-only"]);
    assert_eq!(folder.read("out"), sample("save-v1.save"));
}

#[test]
fn a_write_goes_through_links_even_to_a_file_that_is_not_there_yet() {
    let folder = Folder::new();
    fs::create_dir(folder.path("deep")).unwrap();
    symlink("deep/link", folder.path("out")).unwrap();
    symlink("real", folder.path("deep/link")).unwrap();
    for _ in 0..2 {
        folder.call(SAVE).text();
        assert!(folder.path("out").is_symlink() && folder.path("deep/link").is_symlink());
        assert!(is_save(&folder, "deep/real"));
    }
    symlink("loop", folder.path("loop")).unwrap();
    folder
        .call("run reference --save loop")
        .fails_with(&["cannot save to loop"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_killed_write_leaves_nothing_behind() {
    let folder = Folder::new();
    let killed = folder.shell(&format!("ulimit -c 0; ulimit -f 2; driftfire {SAVE}"));
    assert!(
        killed.status > Some(128) || killed.status.is_none(),
        "{killed:?}"
    );
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 0);
}
