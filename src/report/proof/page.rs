//! The site's page that does what `verify` does, in a browser.

use super::Proof;
use crate::{
    engine::{Block, Page},
    report::format::Script,
};
use serde_json::{Value as Json, json};

/// `proofs` are those of all turns, the newest first.
pub fn check_page(campaign: &str, proofs: &[Proof], menu: Vec<Block>) -> String {
    let mut page = Page { blocks: menu, ..Page::new(format!("{campaign}: check the dice")) };
    page.text(
        "This page works out a finished turn's dice again, on your own device. Where scripts do not run, use \
         wartable verify EARLIER LATER.",
    );
    let report = |proof: &Proof| json!({ "turn": proof.turn, "isFinished": proof.key.is_some(), "lines": proof.lines().join("\n") });
    let data = Json::from_iter(proofs.iter().map(report));
    Script { code: include_str!("check.js"), style: include_str!("check.css"), data }.write(&page)
}
