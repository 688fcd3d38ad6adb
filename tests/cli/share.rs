//! Links and share files: making them, opening them as people paste them, and refusing bad ones.
//!
//! The links in `tests/samples/link-v1` were made with Python's zlib, from the format in `docs/sharing.md`.

use serde_json::Value;

use crate::program::{Folder, Reply, sample};

const SITE: &str = "https://example.org/driftfire/";

fn sample_link(name: &str) -> String {
    let bytes = sample(&format!("link-v1/{name}.txt"));
    String::from_utf8(bytes).unwrap().trim().into()
}

fn link(folder: &Folder, arguments: &str) -> String {
    let reply = folder.call(&format!("share {arguments} --site {SITE}"));
    reply.text().trim().into()
}

/// Gives a command one more argument, which may have blanks in it.
fn open(folder: &Folder, command: &str, pasted: &str) -> Reply {
    folder.command(command).arg(pasted).output().unwrap().into()
}

fn battle(folder: &Folder, arguments: &str) -> String {
    folder.call(&format!("run {arguments} --json")).text()
}

#[test]
fn the_link_for_reference_is_short_even_when_edited_and_plays_the_same() {
    let folder = Folder::new();
    for changes in [
        "",
        "--set combatants.Ada.hp=41 --set weapons.g3a3.recoil=25 --set fog=true",
        "--with morale --with jams",
    ] {
        let link = link(&folder, &format!("reference {changes}"));
        assert!(link.starts_with(&format!("{SITE}#share=1.")));
        assert!(link.len() < 2000, "{} with {changes}", link.len());
        assert_eq!(
            battle(&folder, &format!("{link} --seed 5")),
            battle(&folder, &format!("reference {changes} --seed 5"))
        );
    }
}

#[test]
fn a_link_to_a_built_in_level_has_its_seed_and_never_names_a_file() {
    let folder = Folder::with_level(sample("level-v1.ron"));
    let expected = battle(&folder, "reference --seed 7");
    for pasted in [
        "#level=reference&seed=7",
        "#seed=7&level=reference",
        "(https://example.org/%23level%3Dreference&amp;seed=7).",
        "#level=reference&seed=9 --seed 7",
    ] {
        assert_eq!(battle(&folder, pasted), expected, "{pasted}");
    }
    let refused = |pasted, cause| open(&folder, "run", pasted).fails_with(&[cause]);
    refused("#level=level.ron", "no built-in level `level.ron`");
    refused("#level=refrence", "did you mean `reference`");
    refused("#level=reference&seed=-1", "a seed is a whole number");
}

#[test]
fn a_link_opens_as_people_paste_it() {
    let folder = Folder::new();
    let link = sample_link("level");
    let expected = open(&folder, "check", &link).text();
    assert!(expected.starts_with("the link: Sample Dock"), "{expected}");
    let lines: Vec<_> = link
        .as_bytes()
        .chunks(20)
        .map(String::from_utf8_lossy)
        .collect();
    let encoded = link.replace('#', "%23").replace('=', "%3D");
    for pasted in [
        link.replace(SITE, ""),
        format!("  {link}\n"),
        format!("<{link}>"),
        format!("{link}."),
        format!("({link})"),
        format!("\"{link}\","),
        format!("Try this: {link} and tell me"),
        lines.join("\r\n"),
        lines.join("\n> "),
        encoded.replace('%', "%25"),
        encoded,
    ] {
        assert_eq!(open(&folder, "check", &pasted).text(), expected, "{pasted}");
    }
}

#[test]
fn a_level_that_quotes_a_link_is_still_a_level() {
    let mut text = format!("// {}\n", sample_link("squad")).into_bytes();
    text.extend(sample("level-v1.ron"));
    let report = Folder::with_level(text).call("check level.ron").text();
    assert!(report.starts_with("level.ron: Sample Dock"), "{report}");
}

#[test]
fn a_bad_link_is_refused_by_name() {
    let folder = Folder::new();
    let link = sample_link("level");
    let refused = |pasted: &str, cause| open(&folder, "run", pasted).fails_with(&[cause]);
    for kept in [SITE.len() + "#share=".len(), 60, 500, link.len() - 8] {
        refused(&link[..kept], "cut off");
    }
    let mut changed = link.clone();
    // The stream's checksum is at its end, before at most four characters of padding.
    let at = link.len() - 6;
    changed.replace_range(at..=at, if &link[at..=at] == "B" { "C" } else { "B" });
    refused(&changed, "damaged");
    refused(&format!("{}*{}", &link[..500], &link[501..]), "damaged");
    refused(&link.replace("share=1.", "share=2."), "newer Driftfire");
    refused(SITE, "nothing to open");
    for (name, cause) in [
        ("oversized", "4 MiB after decompression"),
        ("large-level", "1 MiB for a level"),
        ("long-replay", "20000 orders"),
        ("illegal-order", "order 1 cannot be given"),
        ("no-battles", "cannot be asked"),
    ] {
        refused(&sample_link(&format!("refused-{name}")), cause);
    }
}

#[test]
fn version_1_links_to_documents_keep_opening() {
    let folder = Folder::with_level(sample("level-v1.ron"));
    folder.write("level.driftfire", sample("link-v1/level.driftfire"));
    folder.write("squad.ron", sample("squad-v1.ron"));
    let [level, squad, pack] = ["level", "squad", "pack"].map(sample_link);
    for (shared, plain) in [
        (level, "level.ron"),
        ("level.driftfire".into(), "level.ron"),
        (
            format!("reference --squad Red={squad}"),
            "reference --squad Red=squad.ron",
        ),
        (
            format!("reference --with {pack}"),
            "reference --set rules.leftover_die=false",
        ),
    ] {
        assert_eq!(battle(&folder, &shared), battle(&folder, plain), "{plain}");
    }
    let report = open(&folder, "check", &sample_link("trick-shot")).text();
    assert!(report.contains("Out You Go, 9 × 7"), "{report}");
}

#[test]
fn a_version_1_replay_gives_the_events_that_were_recorded() {
    let folder = Folder::new();
    folder.write_orders(&[]);
    let log = open(
        &folder,
        "run --orders orders.ron --json",
        &sample_link("replay"),
    )
    .log();
    let recorded = String::from_utf8(sample("release-1/reference.json")).unwrap();
    let mut events: Vec<Value> = recorded.lines().map(|line| line.parse().unwrap()).collect();
    events.pop();
    assert_eq!(log.events, events);
}

#[test]
fn a_lab_question_runs_as_it_was_asked() {
    let folder = Folder::new();
    let question = sample_link("question");
    let answer = open(&folder, "run --json", &question).json();
    // The lab's own commands take the level that the question is about.
    let other = open(&folder, "sim --games 3 --json", &question).json();
    assert_eq!(answer["games"], 20);
    assert_eq!(answer["run"]["effort"], 200);
    assert_eq!(other["games"], 3);
    assert_eq!(other["run"]["variants"][0], "the link");
    open(&folder, "run --seed 1", &question).fails_with(&["takes only --json"]);
    folder.write("result.json", sample("lab-v1/tune.json"));
    let file = folder.call("share result.json").text();
    assert_eq!(file, "Sample-question.driftfire\n");
}

#[test]
fn a_replay_is_small_and_keeps_its_typed_dice() {
    let folder = Folder::new();
    folder.write_orders(&[]);
    let played = battle(
        &folder,
        "reference --seed 3 --dice 1,2,3,4,1,2,3,4,1,2 --save a.save",
    );
    let link = link(&folder, "a.save");
    assert!(link.len() < 3000, "{}", link.len());
    let replayed = battle(&folder, &format!("{link} --orders orders.ron"));
    assert_eq!(replayed, played);
    folder
        .call("share a.save --set fog=true")
        .fails_with(&["only with a level"]);
}

#[test]
fn sharing_an_unfinished_battle_under_fog_gives_a_warning() {
    let folder = Folder::new();
    folder.write_orders(&[]);
    battle(
        &folder,
        "reference --set fog=true --orders orders.ron --save a.save",
    );
    let reply = folder.call("share a.save");
    assert!(reply.err.contains("what the fog hides"), "{}", reply.err);
    assert_eq!(reply.text(), "Reference-Deck-replay.driftfire\n");
}

#[test]
fn without_a_site_a_file_is_written_and_none_is_overwritten() {
    let folder = Folder::with_level("precious");
    for name in ["Reference-Deck-level", "Reference-Deck-level-2"] {
        let file = format!("{name}.driftfire");
        assert_eq!(folder.call("share reference").text().trim(), file);
        assert_eq!(battle(&folder, &file), battle(&folder, "reference"));
        assert_eq!(link(&folder, &file), link(&folder, "reference"));
    }
    folder
        .call("share reference --out level.ron")
        .fails_with(&["exists already"]);
    assert_eq!(folder.read("level.ron"), b"precious");
    assert_eq!(
        folder.call("share reference --site example").status,
        Some(2)
    );
}

#[cfg(feature = "game")]
#[test]
fn edit_refuses_a_bad_link_or_replay_before_it_opens_a_window() {
    let folder = Folder::new();
    open(&folder, "edit", &sample_link("level")[..500]).fails_with(&["cut off"]);
    folder
        .call("edit reference --replay billiards")
        .fails_with(&["billiards is not a save or a replay"]);
}
