//! Finds what arguments name.

use crate::{
    club::ClubGame,
    document::Source,
    engine::Audience,
    form::Refusal,
    game::RuleSet,
    names::FactionId,
    rules,
    save::{self, Error},
};
use std::path::Path;

pub const STANDARD_INPUT: &str = "standard input";

pub fn rule_set(typed: &str) -> Result<RuleSet, Error> {
    rules::find(typed).map_err(Error::Other)
}

pub fn faction(game: &ClubGame, typed: &str) -> Result<FactionId, Error> {
    game.names().find_faction(typed).map_err(Error::Other)
}

/// The faction that `--for` names. Under a seal, the organizer cannot look through another's eyes.
pub fn reader(game: &ClubGame, typed: Option<&str>) -> Result<Option<FactionId>, Error> {
    match typed.map(|typed| faction(game, typed)).transpose()? {
        Some(faction) if !game.club().organizer().sees(Audience::Only(faction)) => {
            let cause = "the orders are sealed, and this would show them; their seat can ask for it";
            Err(Refusal::NotNow(cause.into()).into())
        }
        faction => Ok(faction),
    }
}

/// Whether a path is `-`, which stands for standard input or output.
pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A file, or standard input.
pub fn read(path: &Path) -> Result<Source, Error> {
    if is_dash(path) { save::read_stream(STANDARD_INPUT, std::io::stdin()) } else { save::read_source(path) }
}

/// The folder from which the paths in a file lead.
pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(Path::new(""))
}
