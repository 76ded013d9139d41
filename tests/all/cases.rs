//! Runs `tests/cases/*/*.toml` through the real command line. `tests/cases/README.md` has their form.

use crate::support::{Club, SAVE, in_project};
use serde_json::Value as Json;
use toml::{Table, Value};

fn status_of(word: &str) -> Option<i32> {
    [("refused", 1), ("waits", 3), ("partly", 4)].into_iter().find(|(name, _)| *name == word).map(|(_, status)| status)
}

fn play(club: &Club, line: &str) -> Result<(), String> {
    if let Some(expectation) = line.strip_prefix("expect ") {
        let (path, wanted) = expectation.split_once(' ').unwrap();
        let position = club.position();
        let found = path.split('.').try_fold(&position, |part, key| part.get(key));
        let wanted: Option<Json> = (wanted != "absent").then(|| serde_json::from_str(wanted).unwrap());
        return if found == wanted.as_ref() {
            Ok(())
        } else {
            Err(format!("found {}", found.map_or("nothing".into(), Json::to_string)))
        };
    }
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

/// A scratch folder whose `setup.toml` has a case's keys.
pub fn club_for(case: Table) -> Club {
    let club = Club::new();
    let mut setup = toml::toml! { rules = "nordland" map = "proving-ground.toml" seed = 1 };
    setup.extend(case);
    setup.insert("name".into(), "Case".into());
    let locate = |file: &mut Value| {
        let path = in_project("tests/cases").join(file.as_str().unwrap());
        if path.is_file() {
            *file = path.to_str().unwrap().into();
        }
    };
    locate(&mut setup["map"]);
    setup.get_mut("tables").and_then(Value::as_table_mut).into_iter().flatten().for_each(|(_, file)| locate(file));
    club.write("setup.toml", setup.to_string());
    club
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
    lines.into_iter().try_for_each(|line| play(&club, line).map_err(|fault| format!("{line}\n    {fault}")))
}

fn run_folder(folder: &str) {
    let (mut failures, mut count) = (Vec::new(), 0);
    for file in in_project("tests/cases").join(folder).read_dir().unwrap() {
        let mut file: Table = std::fs::read_to_string(file.unwrap().path()).unwrap().parse().unwrap();
        let shared = file.remove("every_case").map_or_else(Table::new, |keys| keys.try_into().unwrap());
        for case in file["case"].as_array().unwrap() {
            let keys = shared.clone().into_iter().chain(case.as_table().unwrap().clone());
            failures.extend(run(keys.collect()).err().map(|fault| format!("{}\n    {fault}", case["name"])));
            count += 1;
        }
    }
    assert!(count > 0 && failures.is_empty(), "{} of {count} cases failed:\n{}", failures.len(), failures.join("\n"));
}

#[test]
fn nordland() {
    run_folder("nordland");
}

#[test]
fn badlands() {
    run_folder("badlands");
}

#[test]
fn planetary() {
    run_folder("planetary");
}

#[test]
fn vogen() {
    run_folder("vogen");
}

#[test]
fn greyhawk() {
    run_folder("greyhawk");
}

#[test]
fn messages() {
    run_folder("messages");
}
