//! Imports point one way, the core is pure, and front ends know no rule set.

use crate::support::in_project;
use std::path::Path;

/// Each layer may use those before it, and those in one layer do not use each other.
const LAYERS: [&[&str]; 18] = [
    &["text", "sorting"],
    &["document", "dice"],
    &["map"],
    &["names", "trace"],
    &["form"],
    &["house"],
    &["engine"],
    &["forecast", "bots", "map_rules"],
    &["overrule"],
    &["game"],
    &["club"],
    &["history"],
    &["rules", "message"],
    &["picture", "sim"],
    &["save"],
    &["report"],
    &["post"],
    &["tui"],
];
const PURE_LAYERS: usize = 13;
const IMPURE: [&str; 14] = [
    "fs::",
    "File::",
    "io::",
    "env::",
    "process::",
    "time::",
    "thread::",
    "::now(",
    "rand::",
    "crossterm",
    "ratatui",
    "println!",
    "print!(",
    "dbg!(",
];

/// The code under a folder, without comments, by file.
fn code(folder: &Path) -> Vec<(String, String)> {
    let read = |path: &Path| {
        let text = std::fs::read_to_string(path).unwrap();
        (
            path.display().to_string(),
            text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"),
        )
    };
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { code(&path) } else { vec![read(&path)] }).collect()
}

fn files(modules: &[&str]) -> impl Iterator<Item = (String, String)> {
    modules.iter().flat_map(|module| code(&in_project("src").join(module)))
}

fn assert_none_of(modules: &[&str], words: &[String]) {
    assert_no_file_has(files(modules), words);
}

fn assert_no_file_has(files: impl Iterator<Item = (String, String)>, words: &[String]) {
    for (file, text) in files {
        for word in words {
            let whole = text
                .match_indices(word.as_str())
                .any(|(at, _)| !text[..at].ends_with(|c: char| c.is_alphanumeric() && !word.starts_with(':')));
            assert!(!whole, "{file} has {word}");
        }
    }
}

/// The top modules that `text` reaches through `crate::`.
fn modules_used(text: &str) -> Vec<String> {
    let word = |text: &str| text.trim_start().chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect();
    let mut used = Vec::new();
    for path in text.split("crate::").skip(1) {
        let mut depth = 0;
        used.push(word(path));
        for (at, c) in path.char_indices().take_while(|_| path.starts_with('{')) {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match (depth, c) {
                (0, _) => break,
                (1, '{' | ',') => used.push(word(&path[at + 1..])),
                _ => {}
            }
        }
    }
    used
}

#[test]
fn imports_point_one_way() {
    for (index, layer) in LAYERS.iter().enumerate() {
        let below = LAYERS[..index].concat();
        for module in *layer {
            for (file, text) in code(&in_project("src").join(module)) {
                for used in modules_used(&text).iter().filter(|used| !used.is_empty() && used != module) {
                    assert!(below.contains(&used.as_str()), "{file} uses {used}");
                }
            }
        }
    }
    let folders = in_project("src").read_dir().unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir());
    assert_eq!(folders.count(), LAYERS.concat().len() + 1, "every folder but cli has its layer");
}

#[test]
fn the_core_touches_no_file_clock_or_terminal() {
    assert_none_of(&LAYERS[..PURE_LAYERS].concat(), &IMPURE.map(String::from));
}

#[test]
fn front_ends_name_no_rule_set() {
    let ids: Vec<String> = wartable::rules::ALL
        .iter()
        .flat_map(|rules| [format!("{}::", rules.info.id), format!("\"{}\"", rules.info.id)])
        .collect();
    // A migration must know what each rule set used to save.
    let is_migration = |file: &str| file.contains("save/migrate/");
    let modules = LAYERS.concat().into_iter().chain(["cli"]).filter(|module| *module != "rules");
    assert_no_file_has(files(&Vec::from_iter(modules)).filter(|(file, _)| !is_migration(file)), &ids);
}

#[test]
fn no_test_is_in_the_library_where_it_would_never_run() {
    assert_none_of(&[""], &["#[test]".into()]);
}
