//! A scratch folder with the real program in it.

use assert_cmd::Command;
use serde_json::Value as Json;
use std::path::{Path, PathBuf};
use tempfile::TempDir;
use wartable::engine::{Actor, Issued, Moment};

pub const SAVE: &str = "campaign.toml";
pub const ORGANIZER: Issued = Issued { by: Actor::Organizer, at: Moment::EPOCH };

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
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

pub struct Club(pub TempDir);

impl Club {
    pub fn new() -> Self {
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

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn call(&self, arguments: &[String], input: &str) -> Ran {
        self.call_with(&[], arguments, input)
    }

    pub fn call_with(&self, environment: &[(&str, &str)], arguments: &[String], input: &str) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wartable"));
        let output = command
            .args(arguments)
            .current_dir(&self.0)
            .env("WARTABLE_SAVES", self.path("saves"))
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
