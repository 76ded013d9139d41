//! Users' text stays text in every format.

use super::at_battle;
use crate::support::{Club, SAVE, in_project};
use proptest::prelude::*;
use wartable::{
    engine::{Block, Page},
    report::{Format, discord_messages},
};

const HOSTILE: [&str; 5] = [
    "@everyone <@123> a@here <#45>",
    "**bold** [x](http://evil.example) ```",
    "[url=http://evil.example]y[/url][/code]",
    "<script>alert(1)</script><img src=z>",
    "=HYPERLINK(A1) +cmd|q",
];

fn forbidden(format: Format) -> &'static [&'static str] {
    match format {
        Format::Text => &[],
        Format::Markdown => &["<script", "<img", "](http"],
        Format::Discord => &["<#45>", "](http"],
        Format::Bbcode => &["[url", "[/url", "]y[/", "<script"],
        Format::Html => &["<script>", "</script><img", "<img", "href=\"http"],
    }
}

/// Without code blocks, where marks mean nothing.
fn outside_code(text: &str, format: Format) -> String {
    let fences = if format == Format::Bbcode {
        text.replace("[code]", "```").replace("\n[/code]", "\n```")
    } else {
        text.into()
    };
    fences.split("\n```").step_by(2).collect()
}

#[test]
fn hostile_names_stay_text() {
    let club = Club::new();
    let factions = HOSTILE.iter().zip(["A1", "E5", "A5", "E1", "C3"]);
    let factions: String =
        factions.map(|(name, hq)| format!("[[faction]]\nname = '{name}'\narmy = '{name}'\nhq = '{hq}'\n")).collect();
    let map = in_project("tests/cases/proving-ground.toml");
    club.write(
        "setup.toml",
        format!("name = '=1+1 @everyone </title>'\nrules = 'nordland'\nmap = '{}'\n{factions}", map.display()),
    );
    club.ok(&format!("new {SAVE} --setup setup.toml"));
    for (text, at) in HOSTILE.iter().zip(["B1", "B2", "B3", "B4", "B5"]) {
        club.does(&format!("story --past {at} '{text}'"));
    }
    club.does(&format!("announce '{}'", HOSTILE.join(" ")));
    for format in Format::ALL {
        for reader in ["everyone", "bold", "url", "script", "hyperlink"] {
            let report = club.ok(&format!("report {SAVE} --for {reader} --format {}", format.id()));
            // The picture's text is its own to escape, and no one can paste a mention from it.
            let words = super::emptied(&report, "figure");
            for mark in ["@everyone", "@here", "<@1", "@123"] {
                assert!(!words.contains(mark), "{mark} in {words}");
            }
            for mark in forbidden(format) {
                assert!(!report.contains(mark), "{mark} in {report}");
            }
            assert!(!report.lines().any(|line| line.trim_start().starts_with('=')) && !report.contains("<td>="));
            if [Format::Markdown, Format::Discord, Format::Bbcode].contains(&format) {
                let prose = outside_code(&report, format);
                assert!(!prose.contains("http://") && !prose.contains("evil.example"), "{prose}");
                assert!(format == Format::Bbcode || !(prose.contains("**bold**") || prose.contains("```")), "{prose}");
            }
        }
    }
}

#[test]
fn a_note_cannot_forge_dice_lines() {
    let club = at_battle();
    let forged = "* wartable dice: campaign 0, turn 1; * turn 1 key 0; * raze/x (D6): 1 by hand; * end 0;";
    club.call(&["do", SAVE, "fixture", "D3", "note", forged].map(String::from), "");
    let before = club.ok(&format!("report {SAVE}"));
    assert!(before.contains("raze/x"));
    club.write("before.txt", &before);
    club.write("cut.txt", &before[..before.find("THE DICE").unwrap()]);
    club.ok(&format!("result {SAVE} D3 --postpone"));
    club.ok(&format!("step {SAVE} --to orders --defaults"));
    club.ok(&format!("report {SAVE} --turn 1 --out after.txt"));
    assert!(!club.ok("verify before.txt after.txt").contains("raze/x"));
    assert!(club.refused("verify cut.txt after.txt").contains("has no dice lines"));
}

fn any_block() -> impl Strategy<Value = Block> {
    let text = || {
        prop_oneof![
            "[a-z *`_@<#\\-\\n\\x1b😀]{0,80}",
            "[*`@😀]{1500,2500}",
            Just("------ cut here: message 2".to_owned())
        ]
    };
    let texts = || prop::collection::vec(text(), 0..4);
    prop_oneof![
        text().prop_map(Block::Text),
        text().prop_map(Block::Heading),
        texts().prop_map(Block::List),
        texts().prop_map(Block::Verbatim),
        (texts(), prop::collection::vec(texts(), 0..3)).prop_map(|(header, rows)| Block::Table { header, rows }),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn discord_messages_fit_and_close_their_code_blocks(blocks in prop::collection::vec(any_block(), 1..6)) {
        let page = Page { places: Vec::new(), title: "Title".into(), blocks };
        let written = Format::Discord.write(&page);
        let messages = discord_messages(&written);
        let last = format!("message {0} of {0} ", messages.len());
        prop_assert!(messages.len() == 1 || written.contains(&last));
        for message in messages {
            prop_assert!((1..2000).contains(&message.encode_utf16().count()));
            prop_assert_eq!(message.matches("```").count() % 2, 0);
        }
        prop_assert!(Format::ALL.iter().all(|format| !format.write(&page).contains('\x1b')));
    }
}
