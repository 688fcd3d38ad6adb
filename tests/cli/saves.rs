//! Saving and resuming.

use crate::program::{Folder, Log, sample};
use crate::scene::*;

fn resume(folder: &Folder, orders: &[&str]) -> Log {
    folder.write_orders(orders);
    folder
        .call("run battle.save --orders orders.ron --json")
        .log()
}

fn with_sample_save() -> Folder {
    let folder = Folder::new();
    folder.write("battle.save", sample("save-v1.save"));
    folder
}

/// The sample is `level-v1.ron`, stopped in round 1 after Ada's burst wounds the diving Zoë, Bo steps
/// and Ada steps. It is never rewritten: later releases must go on reading it.
#[test]
fn the_version_1_sample_opens_whole() {
    let log = resume(&with_sample_save(), &[]);
    assert_eq!(log.state["active"], "Ada");
    assert_eq!(log.names("activation", "who"), ["Ada", "Bo", "Ada"]);
    let names = ["Ada", "Bo", "Zoë", "Docker 1", "Docker 2"];
    assert_eq!(
        names.map(|name| log.at(name)),
        [(2, 3), (2, 6), (13, 4), (11, 1), (12, 6)]
    );
    assert_eq!(log.loaded("Ada", "long_gun"), 15);
    let zoe = log.of("Zoë");
    assert_eq!(
        [&zoe["hp"], &zoe["integrity"], &zoe["initiative"]],
        [35, 13, 5]
    );
    assert_eq!(zoe["prone"], true);
}

/// The sample is the version 1 sample, opened and saved again. It is never rewritten either.
#[test]
fn the_version_2_sample_opens_as_the_same_battle() {
    let folder = Folder::new();
    folder.write("battle.save", sample("save-v2.save"));
    let orders = [r#"Fire(target: "Zoë", weapon: "long_gun")"#];
    let second = resume(&folder, &orders);
    let first = resume(&with_sample_save(), &orders);
    assert_eq!(second.events, first.events);
    assert_eq!(second.state, first.state);
}

#[test]
fn the_version_1_sample_plays_on_under_its_own_rules() {
    let folder = with_sample_save();
    folder.write_orders(&["Move(to: (3, 3))"]);
    folder
        .call("run battle.save --orders orders.ron")
        .fails_with(&["move has been made"]);
    // Under fog Zoë is not asked, so the shot is settled one way or the other.
    let log = resume(&folder, &[r#"Fire(target: "Zoë", weapon: "long_gun")"#]);
    assert_eq!(log.loaded("Ada", "long_gun"), 14);
    assert_eq!(
        folder.call("run battle.save --json").log().state["over"],
        true
    );
    assert_eq!(folder.read("battle.save"), sample("save-v1.save"));
}

#[test]
fn a_save_at_any_decision_resumes_to_the_same_battle_without_its_level() {
    let scene = Scene::duel().with(
        "Bo",
        "reaction: Ask, hp: 200, action_cost: 1, cool: 15, pain_editor: 9",
    );
    let scene = scene
        .with("Ada", "cool: 60")
        .with("gun", r#"burst: 4, damage: "2d6""#);
    let charge = ["Move(to: (15, 6))", r#"Overbear(target: "Bo")"#, "Resist"];
    let scene = scene
        .with("rules", "overbear_base: 200")
        .with("level", "gravity: 0");
    let orders = [
        &[
            "Aim",
            BURST,
            "Dodge",
            "DigIn",
            THROW,
            "Move(to: (10, 6))",
            END,
        ][..],
        &charge,
    ]
    .concat();
    let folder = scene.folder();
    folder.write_orders(&orders);
    let straight = folder
        .call("run level.ron --seed 4 --orders orders.ron --json")
        .log();
    for stop in 0..=orders.len() {
        let folder = scene.folder();
        folder.write_orders(&orders[..stop]);
        folder
            .call("run level.ron --seed 4 --orders orders.ron --save battle.save")
            .text();
        std::fs::remove_file(folder.path("level.ron")).unwrap();
        let resumed = resume(&folder, &orders[stop..]);
        assert_eq!(resumed.state, straight.state, "saved after {stop} orders");
        assert_eq!(resumed.events, straight.events, "saved after {stop} orders");
    }
}

#[test]
fn a_save_keeps_what_set_changed_and_is_known_by_its_content() {
    let folder = Scene::duel().folder();
    folder.write_orders(&[]);
    let start = "run level.ron --orders orders.ron --dice 9,9,1,1,1 --set weapons.gun.accuracy=33";
    folder.call(&format!("{start} --save odd.ron")).text();
    folder.write_orders(&[FIRE]);
    let log = folder
        .call("run odd.ron --orders orders.ron --dice 77 --json")
        .log();
    assert_eq!(
        (
            log.numbers("attack", "needed"),
            log.numbers("attack", "roll")
        ),
        (vec![33], vec![77])
    );
}

#[test]
fn a_finished_battle_can_be_saved_and_read() {
    let folder = Folder::new();
    let played = folder
        .call("run reference --seed 2 --save battle.save --json")
        .log();
    assert_eq!(
        folder.call("run battle.save --json").log().state,
        played.state
    );
}

#[test]
fn a_damaged_cut_or_newer_save_is_refused_and_left_untouched() {
    let whole = String::from_utf8(sample("save-v1.save")).unwrap();
    let cut = [
        1,
        30,
        whole.find('\n').unwrap() + 1,
        whole.len() / 2,
        whole.len() - 2,
    ];
    let mut saves = cut
        .map(|length| (whole.as_bytes()[..length].to_vec(), "damaged"))
        .to_vec();
    saves.push((
        whole.replacen("\"hp\":40", "\"hp\":41", 1).into(),
        "damaged",
    ));
    saves.push((
        whole
            .replacen("\"driftfire_save\":1", "\"driftfire_save\":999", 1)
            .into(),
        "newer",
    ));
    for (save, cause) in saves {
        let folder = Folder::new();
        folder.write("battle.save", &save);
        folder
            .call("run battle.save --save battle.save")
            .fails_with(&["battle.save", cause]);
        assert_eq!(folder.read("battle.save"), save);
    }
}

#[test]
fn a_save_survives_a_change_of_line_endings() {
    let folder = with_sample_save();
    let digest = resume(&folder, &[]).digest();
    folder.write(
        "battle.save",
        String::from_utf8(sample("save-v1.save"))
            .unwrap()
            .replace('\n', "\r\n"),
    );
    assert_eq!(resume(&folder, &[]).digest(), digest);
}

#[test]
fn an_illegal_order_leaves_the_previous_save() {
    let folder = with_sample_save();
    folder.write_orders(&[END, "DigIn"]);
    folder
        .call("run battle.save --orders orders.ron --save battle.save")
        .fails_with(&["order 2"]);
    assert_eq!(folder.read("battle.save"), sample("save-v1.save"));
}

#[test]
fn a_save_is_not_written_over_a_level() {
    let folder = Scene::duel().folder();
    folder
        .call("run level.ron --save level.ron")
        .fails_with(&["is a level"]);
    assert_eq!(folder.read("level.ron"), Scene::duel().text().as_bytes());
}

#[test]
fn a_save_is_not_written_over_a_level_that_has_a_problem() {
    let draft = Scene::duel().with("gun", "range: 12");
    let folder = draft.folder();
    folder
        .call("run level.ron --set weapons.gun.range=15 --save level.ron")
        .fails_with(&["level.ron"]);
    assert_eq!(folder.read("level.ron"), draft.text().as_bytes());
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_or_is_killed_leaves_the_previous_save_whole() {
    let folder = with_sample_save();
    let save = "ulimit -c 0; ulimit -f 2; driftfire run battle.save --save battle.save";
    // Past the size limit a write fails if the signal is ignored, and kills the writer if it is not.
    folder
        .shell(&format!("trap '' XFSZ; {save}"))
        .fails_with(&["cannot save", "battle.save"]);
    assert_eq!(
        std::fs::read_dir(folder.path("")).unwrap().count(),
        1,
        "a temporary file is left"
    );
    assert_ne!(folder.shell(save).status, Some(0));
    assert_eq!(folder.read("battle.save"), sample("save-v1.save"));
    folder
        .call("run battle.save --save nowhere/battle.save")
        .fails_with(&["cannot save", "nowhere"]);
}

#[test]
fn the_computer_plays_a_resumed_battle_as_it_would_have_played_it_straight() {
    let folder = Folder::with_level(sample("level-v1.ron"));
    folder.write_orders(&[]);
    folder
        .call("run level.ron --seed 4 --orders orders.ron --save battle.save")
        .text();
    let straight = folder.call("run level.ron --seed 4 --json").log();
    assert_eq!(
        folder.call("run battle.save --json").log().state,
        straight.state
    );
}

#[test]
fn a_save_refuses_a_new_seed_or_new_rules() {
    with_sample_save()
        .call("run battle.save --seed 9")
        .fails_with(&["--seed"]);
    with_sample_save()
        .call("run battle.save --set rules.cover=0")
        .fails_with(&["--set"]);
}
