//! Voyage scripts, and `driftfire voyage`.

use crate::program::{Folder, sample};

fn with_script(from: &str, to: &str) -> Folder {
    let folder = Folder::new();
    let text = String::from_utf8(sample("voyage-script-v1.ron")).unwrap();
    assert!(text.contains(from));
    folder.write("mine.ron", text.replace(from, to));
    folder
}

#[test]
fn the_computer_wins_a_voyage_against_a_tenth_of_the_enemy_and_mostly_loses_against_three_times() {
    let results = with_script("Sample", "Trial")
        .call("voyage mine.ron --games 10 --json")
        .json();
    let [easy, _, hard] = [0, 1, 2].map(|place| &results["difficulties"][place]);
    assert_eq!((&easy["wins"], &easy["deaths"]), (&10.into(), &0.into()));
    assert!(hard["wins"].as_u64().unwrap() < 8, "{hard}");
}

#[test]
fn a_script_that_is_like_the_built_in_one_adds_to_its_events() {
    let folder = Folder::new();
    let count = |events: &str| {
        folder.write(
            "mine.ron",
            format!(r#"Voyage(version: 1, name: "Mine", like: "long_haul", events: {{{events}}})"#),
        );
        let report = folder.call("check mine.ron").text();
        assert!(report.contains("Mine, 7 legs"), "{report}");
        report
            .split(' ')
            .rev()
            .nth(3)
            .unwrap()
            .parse::<u32>()
            .unwrap()
    };
    let event =
        |id| format!(r#""{id}": (title: "T", text: "T", choices: [(label: "L", says: "S")])"#);
    assert_eq!(count(&event("new")), count("") + 1);
    assert_eq!(count(&event("lifepod")), count(""));
}

#[test]
fn each_mistake_in_a_script_is_told_with_its_line() {
    let mistakes = [
        (
            "Scrap(5)",
            "Scarp(5)",
            "mine.ron:14",
            "did you mean `Scrap`?",
        ),
        (
            "\"scout\"",
            "\"scot\"",
            "mine.ron:13",
            "did you mean `scout`?",
        ),
        (
            "risk: Heavy",
            "risk: Even",
            "mine.ron:11",
            "a reward with `risk: Heavy`",
        ),
        (
            "hissing.\"",
            "hissing.\", gives: [Scrap(-1)]",
            "mine.ron:17",
            "a choice that costs no scrap",
        ),
        ("chance: 50", "chance: 150", "mine.ron:18", "from 1 to 99"),
        (
            "\"deckhand\"",
            "\"dekhand\"",
            "mine.ron:24",
            "did you mean `deckhand`?",
        ),
        (
            "\"......\", \"......\"",
            "\"..#...\", \"..#...\"",
            "mine.ron:22",
            "room for only 4",
        ),
    ];
    for (from, to, place, cause) in mistakes {
        with_script(from, to)
            .call("check mine.ron")
            .fails_with(&[place, cause]);
    }
}
