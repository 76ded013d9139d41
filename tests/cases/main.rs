//! Runs each case in the folders here through the real command line, as a test of its own. `README.md` has their form.

#[allow(dead_code)]
#[path = "../all/support.rs"]
mod support;

use libtest_mimic::{Arguments, Trial};
use serde_json::Value as Json;
use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};
use support::{Club, SAVE, club_for, in_project};
use toml::{Table, Value};

const NOT_CASES: [&str; 2] = ["faulty-tables", "readings"];

fn status_of(word: &str) -> Option<i32> {
    [("refused", 1), ("waits", 3), ("partly", 4)].into_iter().find(|(name, _)| *name == word).map(|(_, status)| status)
}

/// `position` is what `show --json` printed, if no command has run since.
fn play(club: &Club, position: &mut Option<Json>, line: &str) -> Result<(), String> {
    if let Some(expectation) = line.strip_prefix("expect ") {
        let (path, wanted) = expectation.split_once(' ').unwrap();
        let position = position.get_or_insert_with(|| club.position());
        let found = path.split('.').try_fold(&*position, |part, key| part.get(key));
        let wanted: Option<Json> = (wanted != "absent").then(|| serde_json::from_str(wanted).unwrap());
        return if found == wanted.as_ref() {
            Ok(())
        } else {
            Err(format!("found {}", found.map_or("nothing".into(), Json::to_string)))
        };
    }
    *position = None;
    let mut words = shlex::split(line).unwrap();
    if words[0] == "prints" {
        words.insert(3, SAVE.into());
        let ran = club.call(&words[2..], "");
        let printed = format!("{} {}", ran.out, ran.err).split_whitespace().collect::<Vec<_>>().join(" ");
        let holds = printed.to_lowercase().contains(&words[1].to_lowercase());
        return if holds { Ok(()) } else { Err(format!("printed {printed}")) };
    }
    let wanted = status_of(&words[0]).inspect(|_| drop(words.remove(0))).unwrap_or(0);
    words.insert(1, SAVE.into());
    let (before, ran) = (club.read(SAVE), club.call(&words, ""));
    match ran.status {
        status if status != wanted => Err(format!("exited {status}: {}", ran.err)),
        1 if ran.err.is_empty() || club.read(SAVE) != before => {
            Err("a refusal must give its cause and leave the save alone".into())
        }
        _ => Ok(()),
    }
}

fn run(mut case: Table) -> Result<(), String> {
    let [script, refused, message] = ["script", "refused", "message"].map(|key| case.remove(key));
    let club = club_for(case);
    club.write("message.txt", message.as_ref().and_then(Value::as_str).unwrap_or(""));

    let made = club.run(&format!("new {SAVE} --setup setup.toml"));
    if made.status != i32::from(refused.is_some()) || club.path(SAVE).exists() == refused.is_some() {
        return Err(format!("new exited {}: {}", made.status, made.err));
    }
    let lines =
        script.as_ref().and_then(Value::as_str).unwrap_or("").lines().map(str::trim).filter(|line| !line.is_empty());
    let mut position = None;
    lines
        .into_iter()
        .try_for_each(|line| play(&club, &mut position, line).map_err(|fault| format!("{line}\n    {fault}")))
}

/// The cases in one file, named `cases::FOLDER::FILE::NAME`.
fn trials(path: &Path) -> Vec<Trial> {
    let text = std::fs::read_to_string(path).unwrap();
    let mut file: Table = text.parse().unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let shared = file.remove("every_case").map_or_else(Table::new, |keys| keys.try_into().unwrap());
    let [folder, stem] = [path.parent().unwrap(), path].map(|path| path.file_stem().unwrap().display());
    let trial = |case: &Value| {
        let name = format!("cases::{folder}::{stem}::{}", case["name"].as_str().unwrap());
        let keys = shared.clone().into_iter().chain(case.as_table().unwrap().clone()).collect();
        Trial::test(name, move || Ok(run(keys)?))
    };
    let cases = file.get("case").and_then(Value::as_array);
    cases.unwrap_or_else(|| panic!("{} has no [[case]]", path.display())).iter().map(trial).collect()
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

fn main() -> ExitCode {
    let has_cases = |path: &PathBuf| path.is_dir() && !NOT_CASES.iter().any(|name| path.ends_with(name));
    let folders = entries(&in_project("tests/cases")).into_iter().filter(has_cases);
    let trials = folders.flat_map(|folder| entries(&folder)).flat_map(|file| trials(&file)).collect();
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}
