//! `driftfire generate`.

use crate::program::{Folder, Reply, sample};

#[test]
fn a_seed_gives_the_same_sound_level_on_any_number_of_threads_and_another_seed_another() {
    let folder = Folder::new();
    let level = folder.call("generate --seed 7").text();
    let mut on_one_thread = folder.command("generate --seed 7");
    on_one_thread.env("RAYON_NUM_THREADS", "1");
    assert_eq!(Reply::from(on_one_thread.output().unwrap()).text(), level);
    assert_ne!(
        folder.call("generate --seed 8").text().lines().nth(3),
        level.lines().nth(3)
    );
    folder.write("ship.ron", level);
    assert!(folder.call("check ship.ron").text().contains("no problems"));
    assert!(folder.call("run ship.ron --json").log().has("over"));
}

#[test]
fn every_option_shows_in_the_level() {
    let folder = Folder::new();
    folder.write("mine.ron", sample("squad-v1.ron"));
    let options = "--size small --theme Derelict --mission control --teams 1,2,1 --points 500 --fog --squad mine.ron swarm";
    let level = folder.call(&format!("generate {options}")).text();
    for part in ["theme: Derelict", "fog: true", "Hold("] {
        assert!(level.contains(part), "{part}");
    }
    folder.write("ship.ron", level);
    let report = folder.call("check ship.ron").text();
    assert!(
        report.contains("Sample (team Team 1): 2 combatants") && report.contains("\nSwarm: "),
        "{report}"
    );
    let points: Vec<i32> = report
        .lines()
        .filter_map(|line| {
            line.strip_prefix("At squad prices: ")?
                .split(' ')
                .next()?
                .parse()
                .ok()
        })
        .collect();
    assert!(
        points.len() == 3
            && points[1..]
                .iter()
                .all(|points| (480..=500).contains(points)),
        "{report}"
    );
}

#[test]
fn options_that_do_not_fit_together_are_refused() {
    let folder = Folder::new();
    folder.write("mine.ron", sample("squad-v1.ron"));
    folder
        .call("generate --teams 1,1")
        .fails_with(&["nobody to fight"]);
    folder
        .call("generate --sides 3 --teams 1,2")
        .fails_with(&["each of the 3 sides"]);
    folder
        .call("generate --teams 1,2,3,4,5")
        .fails_with(&["4 sides at most"]);
    folder
        .call("generate --sides 2 --squad swarm swarm swarm")
        .fails_with(&["3 squads for 2 sides"]);
    folder
        .call("generate --points 200 --squad mine.ron")
        .fails_with(&["Sample costs", "the limit is 200"]);
    assert_eq!(folder.call("generate --mission tea").status, Some(2));
}

#[test]
fn a_deployment_area_must_be_on_the_map_and_have_floor() {
    let folder = Folder::new();
    let red = |area: &str| {
        folder.call(&format!(
            "check reference --set sides.Red.deployment={area}"
        ))
    };
    red("(from:(0,0),to:(0,0))").fails_with(&["all wall or void"]);
    red("(from:(0,0),to:(99,0))").fails_with(&["off the map"]);
    assert!(red("(from:(0,0),to:(5,5))").text().contains("no problems"));
}
