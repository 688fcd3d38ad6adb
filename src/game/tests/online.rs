//! Matches and playtests in the window, against a real server on loopback.

use std::time::{Duration, Instant};

use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use super::Window;
use crate::ai::Computer;
use crate::battle::{Effort, Seat};
use crate::game::commands::Command;
use crate::game::folders::Folders;
use crate::game::online::{MatchFile, PlaytestFile, ServerForm};
use crate::game::play::timeline::Timeline;
use crate::game::play::{LocalBattle, RemoteBattle, Session};
use crate::game::screens::online::current::OpenMatch;
use crate::game::{EditRequest, Opening, Received};
use crate::grid::Square;
use crate::level::{CombatantId, SideId, Source, Squad};
use crate::server::tests::serve;

/// Ada acts first and Bo second, once each a round. One hit from Ada's gun puts Bo out.
const DUEL: &str = include_str!("../../../tests/duel.ron");

struct Server {
    address: String,
    _folder: TempDir,
}

fn server() -> Server {
    let folder = TempDir::new().unwrap();
    Server {
        address: serve(folder.path(), None),
        _folder: folder,
    }
}

fn receiving(text: &str) -> Window {
    Window::open(Opening::Received(Received::text("the link", text)))
}

impl Window {
    #[track_caller]
    fn await_text(&mut self, text: &str) {
        self.until(text, |window| window.shows(text));
        self.settle();
    }

    #[track_caller]
    fn await_title(&mut self, part: &str) {
        self.until(part, |window| window.title().contains(part));
        self.settle();
        self.wait();
    }

    fn latest_match(&self) -> MatchFile {
        MatchFile::all(self.resource()).remove(0).unwrap()
    }

    /// Makes a match from the screen that is open, and returns the first invitation.
    fn invite(&mut self, server: &Server) -> String {
        self.click("Invite");
        self.type_into("Server", &server.address);
        self.settle();
        self.click("Make the match");
        self.await_text("Copy the invitation");
        self.latest_match()
            .invitations
            .into_values()
            .next()
            .unwrap()
    }

    fn known_square(&self, who: u16) -> Square {
        self.session().view[CombatantId(who)].at()
    }
}

/// Returns the windows of Red, who has made a match, and of Blue, who has opened its link.
fn begin(server: &Server, level: &str) -> [Window; 2] {
    let mut red = receiving(level);
    let mut blue = receiving(&red.invite(server));
    red.click("Play");
    for window in [&mut red, &mut blue] {
        window.await_title("round 1");
    }
    [red, blue]
}

#[test]
fn a_friend_opens_the_link_and_they_play_undo_defend_and_have_a_rematch() {
    let server = server();
    let [mut red, mut blue] = begin(&server, DUEL);
    assert!(blue.session().own_decider().is_none() && blue.shows("Red is playing."));
    red.click_square(2, 1);
    blue.until("Blue sees the walk", |it| {
        it.known_square(0) == Square::new(2, 1)
    });
    red.until("the walk can be undone", |it| it.session().can_undo());
    red.press(Command::Undo);
    for window in [&mut red, &mut blue] {
        window.until("the walk is undone", |it| {
            it.known_square(0) == Square::new(3, 1)
        });
    }
    red.await_title("Ada to decide");
    red.click_square(5, 1);
    blue.await_title("Bo to decide");
    blue.press(Command::TakeHit);
    red.await_text("Victory");
    blue.await_text("Defeat");

    red.click("Rematch");
    red.await_title("round 1: Ada to decide");
    blue.await_text("Join the rematch");
    blue.click("Join the rematch");
    blue.await_title("round 1: waiting");
    blue.press(Command::Cancel);
    blue.clicks(&["Resign", "Give the match up"]);
    red.await_text("Blue resigned. Red won.");
    red.until("the battle is downloaded", |it| {
        it.resource::<OpenMatch>().save.is_some()
    });
    red.click("Replay");
    assert!(
        red.world().contains_resource::<Timeline>()
            && !red.world().contains_resource::<OpenMatch>()
    );
}

#[test]
fn the_list_says_whose_turn_it_is_and_a_recap_shows_what_was_missed() {
    let server = server();
    let [mut red, blue] = begin(&server, DUEL);
    let mut blue = blue.restart(Opening::Menu);
    blue.click("Matches");
    blue.await_text("It is someone else's turn.");
    red.click_square(2, 1);
    red.await_title("Ada to decide");
    red.press(Command::End);
    blue.await_title("your turn in 1");
    blue.widget("Open").click();
    blue.until("the recap plays", |it| {
        it.world()
            .get_resource::<Session>()
            .is_some_and(|it| it.replay.is_some())
    });
    assert_eq!(blue.known_square(0), Square::new(3, 1));
    blue.await_title("Bo to decide");
    assert_eq!(blue.known_square(0), Square::new(2, 1));

    let mut other_tab = blue.beside(Opening::Menu);
    other_tab.click("Continue");
    other_tab.await_title("Bo to decide");
    other_tab.press(Command::End);
    blue.await_title("round 2: waiting");
}

#[test]
fn a_used_invitation_and_an_absent_server_are_explained() {
    let server = server();
    let mut red = receiving(DUEL);
    let invitation = red.invite(&server);
    receiving(&invitation).await_title("round 1");
    receiving(&invitation).await_text("claimed by someone else");
    receiving(&invitation[..invitation.len() - 3]).await_text("cut short");
    receiving(&invitation.replace("/#", "/gone/#")).await_text("Trying again");
}

#[test]
fn the_host_s_key_is_asked_for_when_the_server_needs_it() {
    let folder = TempDir::new().unwrap();
    let address = serve(folder.path(), Some("https://example.org"));
    let mut red = receiving(DUEL);
    red.click("Invite");
    red.type_into("Server", &address);
    red.settle();
    red.click("Make the match");
    red.await_text("needs its host's key");
    red.type_into(
        "Host's key",
        std::fs::read_to_string(folder.path().join("host-key"))
            .unwrap()
            .trim(),
    );
    red.settle();
    red.click("Make the match");
    red.await_text("https://example.org/#seat=");
}

#[test]
fn a_rule_that_was_secret_is_shown_once_it_fires() {
    let server = server();
    let rule = r#""mine": On(event: Enter(from: (2, 1), to: (2, 1)), secret: true, then: [Say("Click."), Tag(who: Actor, tag: "singed")])"#;
    let [mut red, _] = begin(
        &server,
        &DUEL.replace("sides:", &format!("house_rules: {{{rule}}}, sides:")),
    );
    assert!(!red.shows("Mine"));
    red.click_square(2, 1);
    red.await_text("Singed");
    assert!(red.shows("Mine"));
}

#[test]
fn a_whole_skirmish_under_fog_is_played_with_squads_and_deployment() {
    let server = server();
    let mut red = Window::open(Opening::Menu);
    red.clicks(&["Skirmish", "Fog of war"]);
    red.await_title("skirmish aboard");
    let mut blue = receiving(&red.invite(&server));
    blue.await_title("to get ready");
    blue.harness.get_by_value("The ship's own").click();
    blue.settle();
    blue.clicks(&["Swarm"]);
    blue.until("the squad is chosen", |it| {
        it.resource::<RemoteBattle>()
            .seat_status()
            .unwrap()
            .squad
            .is_some()
    });
    for window in [&mut red, &mut blue] {
        window.click("Deploy");
        window.click("Ready");
    }
    let mut windows = [red, blue];
    windows
        .iter_mut()
        .for_each(|window| window.await_title("round"));
    let level = windows[0].session().level().clone();
    let swarm = Squad::open("swarm".as_ref()).unwrap();
    assert_eq!(level.members(SideId(1)).count(), swarm.members.len());
    let mut players = windows
        .each_ref()
        .map(|it| Computer::new(&it.session().view, Effort::default()));
    let began = Instant::now();
    while !windows
        .iter()
        .all(|it| it.world().contains_resource::<LocalBattle>())
    {
        assert!(
            began.elapsed() < Duration::from_secs(300),
            "the match has stalled"
        );
        for (window, player) in windows.iter_mut().zip(&mut players) {
            let mut session = window.world_mut().resource_mut::<Session>();
            session.skip();
            if session.own_decider().is_some() && session.auto_end_in.is_none() {
                let order = player.decide(Seat::Rush, &session.view, 1);
                session.request_order(order);
            }
            window.harness.step();
            assert!(!window.shows("Please note"));
        }
    }
    assert_eq!(
        windows[0].host().battle().digest(),
        windows[1].host().battle().digest()
    );
}

#[test]
fn a_published_level_is_tested_and_its_battle_comes_back_with_its_notes() {
    let server = server();
    let home = TempDir::new().unwrap();
    let path = home.path().join("duel.ron");
    std::fs::write(&path, DUEL.replace("hp: 20", "hp: 20, reaction: Never")).unwrap();
    let mut designer = Window::open_in(home, Opening::Workbench(EditRequest::of(&path)));
    designer.click("Testers");
    designer.type_into("Server", &server.address);
    designer.settle();
    designer.click("Publish");
    designer.await_text("Nobody has finished a battle");

    let results = designer.workbench().testers.results.as_ref().unwrap();
    let mut tester = receiving(&results.fetched.as_ref().unwrap().testers_link);
    tester.await_text("will be recorded");
    tester.click("Begin");
    tester.await_title("Ada to decide");
    tester.click_square(2, 1);
    tester.await_title("Ada to decide");
    tester.click("Leave a note");
    tester.fill("A note for the designer", "Bo is too close.");
    tester.click("Resume");
    tester.click_square(5, 1);
    tester.await_text("Victory");

    let mut designer = designer.restart(Opening::Workbench(EditRequest {
        changes: vec!["combatants.Bo.hp=500".parse().unwrap()],
        ..EditRequest::of(path)
    }));
    designer.click("Testers");
    designer.await_text("Red: person, Blue: tactical");
    assert!(
        designer.shows("order 1, Red: Bo is too close.")
            && designer.shows("differs from the level")
    );
    designer.clicks(&["Heat map", "people"]);
    // Ada's only action began on her starting square.
    assert_eq!(
        Vec::from_iter(designer.workbench().testers.heat_map.rates.clone()),
        [(11 + 3, 100.0)]
    );
    designer.click("Replay");
    designer.await_text("Note at order 1");
    assert_eq!(
        designer
            .resource::<Timeline>()
            .difference
            .as_ref()
            .unwrap()
            .step,
        2
    );
}

#[test]
fn the_first_format_of_each_file_opens() {
    let sample = |text| Source::new("sample", text);
    let file = MatchFile::parse(&sample(include_str!(
        "../../../tests/samples/match-v1.match"
    )))
    .unwrap()
    .unwrap();
    assert_eq!(
        file.link().to_string(),
        "https://example.org/#seat=ffeeddccbbaa99887766554433221100"
    );
    let file = PlaytestFile::parse(&sample(include_str!(
        "../../../tests/samples/playtest-v1.playtest"
    )))
    .unwrap()
    .unwrap();
    assert_eq!(file.title, "Duel");
    let home = TempDir::new().unwrap();
    std::fs::write(
        home.path().join("server.json"),
        include_str!("../../../tests/samples/server-v1/server.json"),
    )
    .unwrap();
    let form = ServerForm::new(&Folders::within(home.path()));
    assert_eq!(form.key().as_deref(), Some("not a real key"));
}
