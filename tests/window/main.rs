//! The real window under Xvfb, driven by real clicks and keys.
//!
//! Those that need Xvfb and xdotool run with `cargo test --test window -- --ignored`.

#![cfg(all(feature = "game", target_os = "linux"))]

mod desktop;
mod online;
mod sound;

use std::fs;
use std::process::{Command, Output, Stdio};

use desktop::{Desktop, PROGRAM};

const DUEL: &str = include_str!("../duel.ron");

/// Bo stands on the middle square of the map, which is drawn at the middle of the board.
const BO: (i32, i32) = (624, 335);
const LEVEL_NAME: (i32, i32) = (1120, 177);
const SAVE_AS: (i32, i32) = (1176, 19);

/// Puts the duel among the player's own levels, and returns its path.
fn store_duel(desktop: &Desktop) -> std::path::PathBuf {
    let path = desktop.levels().join("duel.ron");
    fs::write(&path, DUEL).unwrap();
    path
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn two_people_play_from_the_menu_to_the_victory_screen() {
    let mut desktop = Desktop::new();
    store_duel(&desktop);
    desktop.launch(&[]);
    desktop.click((196, 254));
    desktop.wait_for_title("choose a battle");
    desktop.click((100, 77));
    desktop.click((1134, 155));
    desktop.click((970, 682));
    desktop.wait_for_title("Duel, round 1: Ada to decide");
    desktop.keys(&["Left", "Return", "a"]);
    desktop.wait_for_title("round 1: Bo to decide");
    desktop.keys(&["space"]);
    desktop.wait_for_title("round 2: Ada to decide");
    desktop.keys(&["3"]);
    desktop.click(BO);
    // Bo's player is asked, so both sides are people.
    desktop.wait_for_title("round 2: Bo to decide");
    desktop.keys(&["n"]);
    desktop.wait_for_title("Red wins as the last side standing");
    let save = desktop.data().join("saves/last-battle.save");
    desktop.wait("the battle is saved", || save.exists());
    let log = String::from_utf8(
        Command::new(PROGRAM)
            .arg("run")
            .arg(&save)
            .output()
            .unwrap()
            .stdout,
    )
    .unwrap();
    for line in [
        "Ada steps to (2, 1)",
        "Ada takes aim",
        "fires a burst of 4",
        "Recoil pushes Ada 2 west",
    ] {
        assert!(log.contains(line), "no `{line}` in:\n{log}");
    }
    desktop.keys(&["Return"]);
    desktop.wait_for_title("round 1: Ada to decide");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_designer_draws_plays_changes_measures_and_saves() {
    let mut desktop = Desktop::new();
    let path = store_duel(&desktop);
    desktop.launch(&["edit", path.to_str().unwrap()]);
    desktop.click((50, 112));
    desktop.click((584, 452));
    desktop.wait_for_title("duel.ron (unsaved)");
    desktop.keys(&["F5", "3", "Return", "n"]);
    desktop.wait_for_title("Red wins");
    desktop.click((902, 19));
    desktop.click((1081, 90));
    desktop.click((1124, 503));
    desktop.keys(&["0", "Return"]);
    desktop.click((266, 19));
    desktop.click((96, 60));
    desktop.click((62, 311));
    desktop.wait_for_title("10000 battles");
    desktop.click((490, 157));
    let report = desktop
        .levels()
        .with_file_name("reports")
        .join("Duel-comparison.html");
    desktop.wait("the report tells of the change", || {
        fs::read_to_string(&report).is_ok_and(|page| page.contains("recoil goes from 200 to 0"))
    });
    desktop.keys(&["Return"]);
    desktop.keys(&["ctrl+s"]);
    desktop.wait("the level is saved", || {
        fs::read_to_string(&path).unwrap().contains("recoil: 0")
    });
    let saved = fs::read_to_string(&path).unwrap();
    assert!(saved.contains("\".....+.....\""), "{saved}");
    // The window must wake for a change on disk with no input at all.
    fs::write(&path, saved.replace("recoil", "recol")).unwrap();
    desktop.wait_for_title("has problems");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_expert_answers_from_another_thread_with_no_further_input() {
    let mut desktop = Desktop::new();
    let path = store_duel(&desktop);
    desktop.launch(&[
        "play",
        path.to_str().unwrap(),
        "--ai",
        "Red=expert",
        "--effort",
        "50",
    ]);
    // Ada's first shot wins, and Bo's player is asked about it.
    desktop.wait_for_title("round 1: Bo to decide");
    desktop.keys(&["n"]);
    desktop.wait_for_title("Red wins");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_player_opens_a_door_and_rams_someone_with_a_jet() {
    let mut desktop = Desktop::new();
    let path = desktop.levels().join("duel.ron");
    let level = DUEL
        .replace(
            "rules: (",
            "objects: [Door(at: (4, 1))], rules: (jets: true, collisions: true, ",
        )
        .replace("hp: 20", "hp: 1");
    fs::write(&path, level).unwrap();
    desktop.launch(&["play", path.to_str().unwrap()]);
    desktop.keys(&["9", "Return", "8"]);
    desktop.click(BO);
    desktop.wait_for_title("Red wins");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn smoke_thrown_in_the_window_hides_its_target_for_two_rounds() {
    let mut desktop = Desktop::new();
    let path = desktop.levels().join("duel.ron");
    let kit = r#"grenades: ["smoke"], skills: {"throwing": 10, "rifle": 0}"#;
    fs::write(&path, DUEL.replace(r#"skills: {"rifle": 0}"#, kit)).unwrap();
    desktop.launch(&["play", path.to_str().unwrap(), "--seed", "0"]);
    desktop.keys(&["5"]);
    desktop.click(BO);
    desktop.wait_for_title("round 1: Bo to decide");
    desktop.keys(&["space"]);
    desktop.wait_for_title("round 2: Ada to decide");
    desktop.keys(&["3"]);
    desktop.click(BO);
    desktop.keys(&["a"]);
    desktop.wait_for_title("round 2: Bo to decide");
    desktop.keys(&["space"]);
    desktop.wait_for_title("round 3: Ada to decide");
    let log = desktop.autosaved_log();
    assert!(log.contains("clears") && !log.contains("fires"), "{log}");
}

#[test]
#[ignore = "needs Xvfb, xdotool and weston"]
fn on_wayland_a_battle_is_played_by_keys_and_clicks() {
    let mut desktop = Desktop::new();
    let path = store_duel(&desktop);
    desktop.launch_on_wayland(&["play", path.to_str().unwrap()]);
    desktop.keys(&["3"]);
    desktop.click(BO);
    desktop.keys(&["n"]);
    let save = desktop.data().join("saves/last-battle.save");
    desktop.wait("the battle is won and saved", || save.exists());
}

#[track_caller]
fn assert_advice(output: &Output, advice: &str) {
    let errors = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{errors}");
    assert!(
        errors.lines().count() == 1 && errors.contains(advice),
        "{errors}"
    );
}

#[test]
fn with_no_display_the_user_is_told_what_to_do() {
    let output = Command::new(PROGRAM)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .unwrap();
    // A machine with no display may lack the X libraries as well.
    assert_advice(
        &output,
        if String::from_utf8_lossy(&output.stderr).contains("X library") {
            "install"
        } else {
            "DISPLAY"
        },
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_graphics_adapter_the_user_is_told_what_to_do() {
    let desktop = Desktop::new();
    let drivers = [
        ("VK_DRIVER_FILES", "none"),
        ("VK_ICD_FILENAMES", "none"),
        ("__EGL_VENDOR_LIBRARY_FILENAMES", "none"),
    ];
    assert_advice(
        &desktop.command(PROGRAM).envs(drivers).output().unwrap(),
        "install a Vulkan or OpenGL driver",
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn with_an_x_library_missing_the_user_is_told_what_to_install() {
    for library in ["libXcursor.so", "libxkbcommon-x11.so"] {
        // An empty file that is found first cannot be loaded, just as an absent one cannot.
        let desktop = Desktop::new();
        let shadows = tempfile::TempDir::new().unwrap();
        for version in ["", ".0", ".1"].iter() {
            fs::write(shadows.path().join(format!("{library}{version}")), "").unwrap();
        }
        assert_advice(
            &desktop
                .command(PROGRAM)
                .env("LD_LIBRARY_PATH", shadows.path())
                .output()
                .unwrap(),
            "sudo apt install libx11",
        );
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn without_vulkan_the_game_plays_on_opengl() {
    let mut desktop = Desktop::new();
    let mut command = desktop.command(PROGRAM);
    command
        .args(["play", "flight_school"])
        .envs([("VK_DRIVER_FILES", "none"), ("VK_ICD_FILENAMES", "none")]);
    desktop.start(command);
    desktop.wait_for_title("to decide");
    desktop.keys(&["a"]);
    desktop.wait("the order is autosaved", || {
        desktop.autosaved_log().contains("takes aim")
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn an_opengl_gpu_is_used_though_software_vulkan_is_installed() {
    let mut desktop = Desktop::new();
    let mut command = desktop.command(PROGRAM);
    // Mesa then reports its OpenGL as that GPU's.
    command
        .args(["play", "flight_school"])
        .env("force_gl_renderer", "Intel HD Graphics 3000");
    desktop.start(command);
    desktop.wait_for_title("to decide");
    desktop.keys(&["a"]);
    desktop.wait("the order is autosaved", || {
        desktop.autosaved_log().contains("takes aim")
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn ctrl_c_in_the_terminal_ends_the_game_without_a_word() {
    let mut desktop = Desktop::new();
    let mut command = desktop.command(PROGRAM);
    command
        .args(["play", "flight_school"])
        .stderr(Stdio::piped());
    desktop.start(command);
    desktop.keys(&["a"]);
    let output = desktop.interrupt();
    assert_eq!(output.status.code(), Some(130));
    assert!(
        !String::from_utf8_lossy(&output.stderr).contains("error"),
        "{output:?}"
    );
    assert!(desktop.autosaved_log().contains("takes aim"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn a_key_does_what_its_label_says_and_a_shortcut_gives_no_order() {
    let mut desktop = Desktop::new();
    store_duel(&desktop);
    // The server gives xdotool a keyboard at its first key, and the layout must be set on that one.
    desktop.xdotool(&["key", "Shift_L"]);
    assert!(
        desktop
            .command("setxkbmap")
            .arg("fr")
            .status()
            .unwrap()
            .success()
    );
    desktop.launch(&["play", desktop.levels().join("duel.ron").to_str().unwrap()]);
    // Key 38 is a US keyboard's A, marked Q here, and key 24 is the other way round.
    desktop.keys(&["38", "ctrl+24", "alt+24", "t"]);
    desktop.wait_for_title("Bo to decide");
    desktop.keys(&["space"]);
    desktop.wait_for_title("round 2: Ada to decide");
    assert!(!desktop.autosaved_log().contains("takes aim"));
    desktop.keys(&["24"]);
    desktop.wait("Ada aims", || desktop.autosaved_log().contains("takes aim"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_text_field_copies_and_pastes() {
    let mut desktop = Desktop::new();
    let path = store_duel(&desktop);
    desktop.launch(&["edit", path.to_str().unwrap()]);
    desktop.click(SAVE_AS);
    desktop.keys(&["ctrl+a", "ctrl+c"]);
    let clipboard = desktop
        .command("xclip")
        .args(["-o", "-selection", "clipboard"])
        .output()
        .unwrap();
    assert_eq!(
        String::from_utf8_lossy(&clipboard.stdout),
        path.to_string_lossy()
    );
    desktop.keys(&[
        "BackSpace",
        "ctrl+v",
        "BackSpace",
        "BackSpace",
        "BackSpace",
        "BackSpace",
        "2",
        "Return",
    ]);
    desktop.wait("the copy is saved", || {
        desktop.levels().join("duel2.ron").exists()
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_line_that_is_pasted_as_a_name_loses_its_line_break() {
    let mut desktop = Desktop::new();
    let path = store_duel(&desktop);
    fs::write(desktop.file("copied"), "High\r\nnoon\r\n").unwrap();
    desktop.launch(&["edit", path.to_str().unwrap()]);
    let mut xclip = desktop.command("xclip");
    xclip
        .args(["-selection", "clipboard", "copied"])
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    assert!(xclip.status().unwrap().success());
    desktop.click(LEVEL_NAME);
    desktop.keys(&["ctrl+a", "ctrl+v", "ctrl+s"]);
    desktop.wait("the name is saved", || {
        fs::read_to_string(&path)
            .unwrap()
            .contains("name: \"High noon\",")
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn two_friends_go_from_the_title_screen_to_a_skirmish() {
    let mut desktop = Desktop::new();
    desktop.launch(&[]);
    desktop.click((196, 298));
    desktop.wait_for_title("skirmish aboard");
    desktop.click((415, 686));
    desktop.wait_for_title("Red to deploy");
    desktop.click((68, 686));
    desktop.wait_for_title("Blue to deploy");
    desktop.click((68, 686));
    desktop.wait_for_title("to decide");
}
