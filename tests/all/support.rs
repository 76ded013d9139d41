//! A scratch folder with the real program in it.

use assert_cmd::Command;
use serde_json::Value as Json;
use std::{
    ffi::OsString,
    fs::File,
    os::fd::AsRawFd,
    path::{Path, PathBuf},
    sync::Once,
};
use tempfile::TempDir;
use toml::{Table, Value};
use wartable::{
    cli,
    form::{Actor, Issued, Moment},
};

/// The program's own, which is quicker than the system's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

pub const SAVE: &str = "campaign.toml";
/// The rule sets that have saves of the older formats.
pub const BEFORE_FORMAT_4: [&str; 5] = ["badlands", "greyhawk", "nordland", "planetary", "vogen"];
pub const ORGANIZER: Issued = Issued { by: Actor::Organizer, at: Moment::EPOCH };

/// How many seeded cases a search tries: a quarter of `full` by default, all with `TEST_EFFORT=4` as in `.ci/run`.
pub fn tries(full: usize) -> usize {
    let effort: usize = std::env::var("TEST_EFFORT").map_or(1, |effort| effort.parse().unwrap());
    (full * effort).div_ceil(4)
}

/// Whether a sweep tries its case with this index: one in four by default, all with `TEST_EFFORT=4`. The one shifts
/// from four to four, so that it falls in step with no cycle of the sweep's own.
pub fn is_sampled(index: usize) -> bool {
    (index - index / 4) % 4 < tries(4)
}

pub fn sampled<T>(sweep: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
    sweep.into_iter().enumerate().filter(|(index, _)| is_sampled(*index)).map(|(_, case)| case)
}

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A rule set's oldest frozen save, so that a new demo changes no snapshot.
pub fn frozen_save(rules: &str) -> PathBuf {
    let of_format = |format| in_project(&format!("tests/saves/format-{format}-{rules}.toml"));
    (1..=wartable::save::FORMAT).map(of_format).find(|path| path.exists()).expect(rules)
}

/// By rule set and then by format, so that a sample has several rule sets and every format.
pub fn frozen_saves() -> Vec<PathBuf> {
    let mut paths = Vec::from_iter(in_project("tests/saves").read_dir().unwrap().map(|file| file.unwrap().path()));
    paths.sort();
    paths.sort_by_key(|path| path.file_stem().unwrap().to_str().unwrap()["format-1-".len()..].to_owned());
    paths
}

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl From<std::process::Output> for Ran {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }
}

/// Gives this thread a working folder of its own, and the process an empty standard input. Whether that worked.
fn detach_thread() -> bool {
    static EMPTIED: Once = Once::new();
    // SAFETY: neither call touches memory, and no test reads the standard input that is replaced.
    EMPTIED.call_once(|| assert_eq!(unsafe { libc::dup2(File::open("/dev/null").unwrap().as_raw_fd(), 0) }, 0));
    #[cfg(target_os = "linux")]
    return unsafe { libc::unshare(libc::CLONE_FS) } == 0;
    #[cfg(not(target_os = "linux"))]
    false
}

pub struct Club(pub TempDir);

impl Club {
    /// In memory where the system has a folder for that, since each change to a save waits for the disk.
    pub fn new() -> Self {
        tempfile::tempdir_in("/dev/shm").map_or_else(|_| Self::on_disk(), Self)
    }

    /// For large files, and for programs, which `/dev/shm` may not allow.
    pub fn on_disk() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With a Nordland campaign on the proving ground. `keys` complete its setup file.
    pub fn with_campaign(keys: &str) -> Self {
        let club = Self::new();
        let map = in_project("tests/cases/proving-ground.toml");
        club.write(
            "setup.toml",
            format!("name = 'Test'\nrules = 'nordland'\nseed = 1\nmap = '{}'\n{keys}", map.display()),
        );
        club.ok(&format!("new {SAVE} --setup setup.toml"));
        club
    }

    pub fn with_demo(rules: &str) -> Self {
        let club = Self::new();
        club.write(SAVE, wartable::rules::find(rules).unwrap().info.demo);
        club
    }

    /// Red in C3, with two ways back, and Blue next to it.
    pub fn with_skirmish() -> Self {
        Self::with_campaign(
            "faction = [
              { name = 'Red', army = 'Empire', hq = 'A1', sections = ['C3', 'B3', 'C2'], banners = ['C3'] },
              { name = 'Blue', hq = 'E5', sections = ['D3'], banners = ['D3'] },
            ]",
        )
    }

    /// Conquest in its games phase. Ann has the smallest realm, and can claim 10, 11, 12 or 14.
    pub fn at_free_games() -> Self {
        let club = club_for(toml::toml! {
            rules = "conquest"
            map = "../../maps/conquest.toml"
            turn = 2
            faction = [
                { name = "Ann", sections = [1, 2, 3] },
                { name = "Bob", sections = [4, 5, 13, 15] },
                { name = "Cat", sections = [30, 31, 32, 33, 34] },
            ]
        });
        club.ok(&format!("new {SAVE} --setup setup.toml"));
        club.does("step --to games");
        club
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs a command in this process if that comes to the same as starting the program.
    pub fn call(&self, arguments: &[String], input: &str) -> Ran {
        let here = (input.is_empty() && self.needs_only_its_folder(arguments)).then(|| self.call_here(arguments));
        here.flatten().unwrap_or_else(|| self.call_with(&[], arguments, input))
    }

    /// A campaign that is given by name is looked up through the environment, and hosting needs the real program.
    fn needs_only_its_folder(&self, arguments: &[String]) -> bool {
        let [task, file, ..] = arguments else { return false };
        let is_here = file.ends_with(".toml") && (task == "new" || self.path(file).is_file());
        is_here && !["seat", "invite"].contains(&task.as_str())
    }

    /// `None` if the system cannot, or if the arguments are wrong: the real program prints its usage itself.
    fn call_here(&self, arguments: &[String]) -> Option<Ran> {
        let call = || {
            detach_thread().then(|| std::env::set_current_dir(&self.0).unwrap())?;
            let words = ["wartable".into()].into_iter().chain(arguments.iter().map(OsString::from));
            let mut out = cli::Output::default();
            let exit = cli::execute(words.collect(), &mut out).ok()?;
            Some(Ran { status: exit as i32, out: out.printed(), err: out.complaints() })
        };
        std::thread::scope(|scope| scope.spawn(call).join().unwrap())
    }

    /// Starts the real program.
    pub fn call_with(&self, environment: &[(&str, &str)], arguments: &[String], input: &str) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wartable"));
        let output = command
            .args(arguments)
            .current_dir(&self.0)
            .env("WARTABLE_SAVES", self.path("saves"))
            .env("WARTABLE_CONFIG", "")
            .env_remove("SSH_ORIGINAL_COMMAND")
            .envs(environment.iter().copied())
            .write_stdin(input)
            .output()
            .unwrap();
        output.into()
    }

    pub fn run(&self, line: &str) -> Ran {
        self.call(&shlex::split(line).unwrap(), "")
    }

    /// Runs a line that must succeed, and returns what it printed.
    pub fn ok(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.status, 0, "{line}: {}", ran.err);
        ran.out
    }

    /// As [`Self::ok`], with the save put in after the first word.
    pub fn does(&self, line: &str) -> String {
        let (task, rest) = line.split_once(' ').unwrap_or((line, ""));
        self.ok(&format!("{task} {SAVE} {rest}"))
    }

    /// Runs a line that must be refused, and returns why.
    pub fn refused(&self, line: &str) -> String {
        let ran = self.run(line);
        assert_eq!(ran.status, 1, "{line}: {}{}", ran.out, ran.err);
        ran.err
    }

    pub fn position(&self) -> Json {
        serde_json::from_str(&self.ok(&format!("show {SAVE} --json"))).unwrap()
    }
}

/// A scratch folder whose `setup.toml` has a case's keys.
pub fn club_for(case: Table) -> Club {
    let club = Club::new();
    let mut setup = toml::toml! { rules = "nordland" map = "proving-ground.toml" seed = 1 };
    setup.extend(case);
    setup.insert("name".into(), "Case".into());
    let locate = |file: &mut Value| {
        let path = file.as_str().map(|name| in_project("tests/cases").join(name));
        if let Some(path) = path.filter(|path| path.is_file()) {
            *file = path.to_str().unwrap().into();
        }
    };
    locate(&mut setup["map"]);
    setup.get_mut("tables").and_then(Value::as_table_mut).into_iter().flatten().for_each(|(_, file)| locate(file));
    club.write("setup.toml", setup.to_string());
    club
}
