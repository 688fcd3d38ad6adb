//! A private X display with the game on it.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_driftfire");

pub struct Desktop {
    server: Child,
    /// A Wayland compositor, which is shown on the X display so that xdotool can reach it.
    compositor: Option<Child>,
    game: Option<Child>,
    display: String,
    home: TempDir,
    /// Software rendering wants every core, so the tests take turns.
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    pub fn new() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-screen", "0", "1280x720x24", "-noreset"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = server.spawn().expect("Xvfb is installed");
        let mut number = String::new();
        BufReader::new(server.stdout.take().unwrap())
            .read_line(&mut number)
            .unwrap();
        let desktop = Self {
            server,
            compositor: None,
            game: None,
            display: format!(":{}", number.trim()),
            home: TempDir::new().unwrap(),
            _turn: turn,
        };
        std::fs::create_dir_all(desktop.levels()).unwrap();
        desktop
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn data(&self) -> PathBuf {
        self.home.path().join("driftfire")
    }

    pub fn levels(&self) -> PathBuf {
        self.data().join("levels")
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.home)
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("PULSE_SERVER");
        command.envs(
            [
                "HOME",
                "XDG_DATA_HOME",
                "XDG_CONFIG_HOME",
                "XDG_RUNTIME_DIR",
            ]
            .map(|name| (name, self.home.path())),
        );
        command
    }

    pub fn launch(&mut self, arguments: &[&str]) {
        let mut command = self.command(PROGRAM);
        command.args(arguments);
        self.start(command);
    }

    pub fn start(&mut self, mut command: Command) {
        self.game = Some(command.spawn().unwrap());
        self.wait("the window opens", || {
            !self
                .xdotool(&["search", "--onlyvisible", "--name", "^Driftfire"])
                .is_empty()
        });
        self.xdotool(&["search", "--name", "^Driftfire", "windowfocus"]);
        self.rest();
    }

    /// Starts weston on the whole display, and the game in it with no X display to fall back on.
    pub fn launch_on_wayland(&mut self, arguments: &[&str]) {
        const SOCKET: &str = "wayland-test";
        let mut weston = self.command("weston");
        weston
            .args(["--backend=x11-backend.so", "--shell=kiosk-shell.so"])
            .args(["--use-pixman", "--width=1280", "--height=720"])
            .arg(format!("--socket={SOCKET}"))
            .stderr(Stdio::null());
        self.compositor = Some(weston.spawn().expect("weston is installed"));
        let its_window = ["search", "--onlyvisible", "--class", "weston"];
        self.wait("weston opens", || {
            self.file(SOCKET).exists() && !self.xdotool(&its_window).is_empty()
        });
        self.xdotool(&[&its_window[..], &["windowfocus"]].concat());
        let mut command = self.command(PROGRAM);
        command
            .args(arguments)
            .env_remove("DISPLAY")
            .env("WAYLAND_DISPLAY", SOCKET);
        self.game = Some(command.spawn().unwrap());
        self.rest();
    }

    /// Sends Ctrl-C as a terminal does, and waits for the game to end.
    pub fn interrupt(&mut self) -> Output {
        let game = self.game.as_ref().unwrap().id().to_string();
        assert!(
            self.command("kill")
                .args(["-INT", &game])
                .status()
                .unwrap()
                .success()
        );
        self.wait_for_the_end()
    }

    pub fn wait_for_the_end(&mut self) -> Output {
        let stat = format!("/proc/{}/stat", self.game.as_ref().unwrap().id());
        self.wait("the game ends", || {
            std::fs::read_to_string(&stat).is_ok_and(|stat| stat.contains(") Z "))
        });
        self.game.take().unwrap().wait_with_output().unwrap()
    }

    /// The processor time that the game's threads have used: those that play sound, or all the others.
    pub fn processor_ticks(&self, of_sound: bool) -> u64 {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.game.as_ref().unwrap().id()));
        let ticks = |thread: std::fs::DirEntry| {
            let stat = std::fs::read_to_string(thread.path().join("stat")).ok()?;
            let (name, fields) = stat.rsplit_once(") ")?;
            let times = fields
                .split(' ')
                .skip(11)
                .take(2)
                .flat_map(str::parse::<u64>);
            let is_sound = name.ends_with("(sound") || name.ends_with("(threaded-ml");
            (is_sound == of_sound).then(|| times.sum::<u64>())
        };
        threads.unwrap().flatten().filter_map(ticks).sum()
    }

    /// The log of the one battle that has been autosaved, or nothing.
    pub fn autosaved_log(&self) -> String {
        let save = std::fs::read_dir(self.data().join("saves"))
            .into_iter()
            .flatten()
            .flatten()
            .next();
        let Some(save) = save else {
            return String::new();
        };
        std::fs::write(self.home.path().join("none.ron"), "[]").unwrap();
        let run = self
            .command(PROGRAM)
            .arg("run")
            .arg(save.path())
            .args(["--orders", "none.ron"])
            .output();
        String::from_utf8(run.unwrap().stdout).unwrap()
    }

    pub fn xdotool(&self, arguments: &[&str]) -> String {
        String::from_utf8_lossy(
            &self
                .command("xdotool")
                .args(arguments)
                .output()
                .expect("xdotool is installed")
                .stdout,
        )
        .into()
    }

    /// Waits until the game has stopped using the processor, and so has dealt with all that it was sent.
    fn rest(&self) {
        let ticks = || self.processor_ticks(false);
        self.wait("the game is at rest", || {
            let before = ticks();
            sleep(Duration::from_millis(300));
            ticks() == before
        });
    }

    pub fn click(&self, (x, y): (i32, i32)) {
        self.xdotool(&["mousemove", &x.to_string(), &y.to_string()]);
        self.rest();
        self.xdotool(&["click", "1"]);
        self.rest();
    }

    pub fn keys(&self, keys: &[&str]) {
        for key in keys {
            self.xdotool(&["key", key]);
            self.rest();
        }
    }

    pub fn title(&self) -> String {
        self.xdotool(&["search", "--name", "^Driftfire", "getwindowname"])
    }

    #[track_caller]
    pub fn wait_for_title(&self, part: &str) {
        self.wait(&format!("the title has `{part}`"), || {
            self.title().contains(part)
        });
        self.rest();
    }

    /// The deadline only keeps a failure from hanging.
    #[track_caller]
    pub fn wait(&self, what: &str, holds: impl Fn() -> bool) {
        let began = Instant::now();
        while !holds() {
            assert!(
                began.elapsed() < Duration::from_secs(90),
                "gave up waiting until {what}; the title is {}",
                self.title()
            );
            sleep(Duration::from_millis(100));
        }
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        let clients = self.game.iter_mut().chain(&mut self.compositor);
        for child in clients.chain([&mut self.server]) {
            // Any of them may have gone already.
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}
