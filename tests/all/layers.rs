//! Imports point one way, the core is pure, and front ends know no rule set.

use crate::support::in_project;
use std::path::Path;

/// Each layer may use those before it.
const LAYERS: [&[&str]; 8] = [
    &["text"],
    &["document"],
    &["map", "dice"],
    &["engine"],
    &["rules", "message"],
    &["save", "picture", "sim"],
    &["report"],
    &["cli", "tui"],
];
const PURE_LAYERS: usize = 5;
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

fn assert_none_of(modules: &[&str], words: &[String]) {
    for (file, text) in modules.iter().flat_map(|module| code(&in_project("src").join(module))) {
        for word in words {
            let whole = text
                .match_indices(word.as_str())
                .any(|(at, _)| !text[..at].ends_with(|c: char| c.is_alphanumeric() && !word.starts_with(':')));
            assert!(!whole, "{file} has {word}");
        }
    }
}

#[test]
fn imports_point_one_way() {
    for (index, layer) in LAYERS.iter().enumerate() {
        let above = LAYERS[index + 1..].concat();
        let paths = above.iter().flat_map(|module| {
            [format!("crate::{module}"), format!("crate::{{{module}"), format!("\n    {module}::{{")]
        });
        // The engine has a file of its own called `rules`.
        assert_none_of(
            layer,
            &paths.filter(|path| !(layer == &["engine"] && path == "\n    rules::{")).collect::<Vec<_>>(),
        );
    }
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
    assert_none_of(&["engine", "message", "picture", "save", "report", "sim", "cli", "tui"], &ids);
}

#[test]
fn no_test_is_in_the_library_where_it_would_never_run() {
    assert_none_of(&[""], &["#[test]".into()]);
}
