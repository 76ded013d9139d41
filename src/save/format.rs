//! A campaign as TOML text. `docs/formats.md` describes it.

use super::migrate;
use crate::{
    club::ClubGame,
    dice::Secret,
    document::{Diagnosis, Node, Source, Table, write_table},
    game::RuleSet,
    history::{Campaign, History, Line},
    map::Map,
    rules,
};
use serde_json::json;
use sha2::{Digest, Sha256};
use std::fmt::Write;

/// Raise this whenever an older wartable could not read what is written, and add a step to `migrate`.
pub const FORMAT: u32 = 4;

const HEADER: &str = "# A wartable campaign. It holds the dice secret and secret orders: keep it from the players.\n";

/// The keys above the first table stand within this many lines, with room for a user's comments.
const HEAD_LINES: usize = 20;

/// No command takes fewer than 100 bytes, so a save of the largest size has fewer than this.
pub(super) const MOST_COMMANDS: usize = 700_000;

pub(super) const TURNS_HEADER: &str = "\n[history.turns]\n";

const REMEDY: &str = "`wartable restore` brings a backup back";

pub fn write(campaign: &Campaign) -> String {
    let game = campaign.game();
    let history = campaign.history();
    let mut out = String::from(HEADER);
    write_table(
        &mut out,
        "",
        &json!({ "format": FORMAT, "name": campaign.name, "rules": game.info().id, "secret": game.secret() }),
    );
    write_table(&mut out, "position", &game.position());
    write_table(&mut out, "board", &game.board());
    write_table(&mut out, "map", &game.names().map.to_table());
    let History { undone, record, peek, lost, report_format, .. } = history;
    let lost = Some(lost).filter(|lost| !lost.is_empty());
    let kept =
        json!({ "undone": undone, "record": record, "peek": peek, "lost": lost, "report_format": report_format });
    write_table(&mut out, "history", &kept);
    out.push_str(TURNS_HEADER);
    let mut index = Vec::new();
    for lines in history.lines.chunk_by(|line, next| line.turn == next.turn) {
        let start = out.len();
        let turn = lines[0].turn;
        let _ = writeln!(out, "{turn} = '''");
        out.extend(lines.iter().flat_map(|line| [line.json(), "\n"]));
        out.push_str("'''\n");
        index.push(format!("{turn}:{}:{}", lines.len(), out.len() - start));
    }
    let _ = writeln!(out, "\n[end]\nindex = \"{}\"", index.join(" "));
    let _ = writeln!(out, "checksum = \"{}\"", checksum(history, game.turn()));
    out
}

/// Covers the finished turns. It is taken over lines, so their endings do not matter.
fn checksum(history: &History, turn: u32) -> String {
    let finished = history.lines.iter().filter(|line| line.turn < turn);
    hex::encode(finished.fold(Sha256::new(), |hash, line| hash.chain_update(line.json()).chain_update("\n")).finalize())
}

/// The value of a key above the first table, however damaged the rest is.
fn head_value<'t>(text: &'t str, wanted: &str) -> Option<&'t str> {
    let mut pairs = text.lines().take(HEAD_LINES).filter_map(|line| line.split_once('='));
    pairs.find(|(key, _)| key.trim() == wanted).map(|(_, value)| value.trim())
}

/// The format that a text says it has, if it opens like a save.
pub(super) fn declared(text: &str) -> Option<u32> {
    let format = head_value(text, "format");
    let is_save = text.starts_with(HEADER) || format.and(head_value(text, "secret")).is_some();
    is_save.then(|| format.and_then(|number| number.parse().ok()).unwrap_or(FORMAT))
}

/// What tells one campaign's files from another's: its rule set and its dice secret.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Identity(&'static str, [u8; 32]);

impl Identity {
    /// `None` where damage has reached the head of the file.
    pub fn of(text: &str) -> Option<Self> {
        let value = |key| head_value(text, key)?.split(['"', '\'']).nth(1);
        let rules = rules::find(value("rules")?).ok()?;
        let secret = hex::decode(value("secret")?).ok()?;
        Some(Self(rules.info.id, secret.try_into().ok()?))
    }
}

pub fn read(source: &Source) -> Result<Campaign, Diagnosis> {
    // These are said first and alone: each also leaves syntax errors, which would hide the cause.
    let cause = match declared(&source.text) {
        Some(format) if format > FORMAT => too_new(format),
        Some(_) if is_cut_short(&source.text) => {
            format!("the save is cut short: its closing [end] and checksum are missing; {REMEDY}")
        }
        None if source.text.trim_matches(['\0', ' ', '\n']).is_empty() => {
            format!("the file is empty; if it was a save, {REMEDY}")
        }
        _ => return source.read(|file| read_save(file, None)).map(|read| read.value),
    };
    Err(source.fault(&cause))
}

/// Reads a save whose turns have been left out of `source`, and are `lines`. They are not checked.
pub(super) fn read_around(source: &Source, lines: Vec<Line>) -> Option<Campaign> {
    declared(&source.text).filter(|&format| format == FORMAT)?;
    source.read(|file| read_save(file, Some(lines))).ok().map(|read| read.value)
}

fn is_cut_short(text: &str) -> bool {
    let closed = |end: &str| end.split_once("checksum").is_some_and(|(_, sum)| sum.matches(['"', '\'']).count() >= 2);
    !text.rsplit_once("\n[end]").is_some_and(|(_, end)| closed(end))
}

fn too_new(format: u32) -> String {
    format!("this save has format {format}, and this wartable reads up to {FORMAT}; install a newer one")
}

fn read_save(file: &Table, unread: Option<Vec<Line>>) -> Option<Campaign> {
    let Some(format) = file.get("format") else {
        file.error("this is not a save: it has no `format`. To start a campaign from a setup file, use `wartable new`");
        return file.abandon();
    };
    let format = match format.number(1..=u32::MAX) {
        Some(known @ ..=FORMAT) => known,
        Some(newer) => {
            format.error(too_new(newer));
            return file.abandon();
        }
        None => return file.abandon(),
    };
    let is_lazy = unread.is_some();

    let name = required(file, "name").and_then(|node| node.name());
    let history = required(file, "history").and_then(|node| node.table(|table| read_history(table, unread)));
    let end = required(file, "end").and_then(|node| node.table(read_checksum));
    let Some((rules, secret)) =
        rules::named_at(required(file, "rules")).zip(required(file, "secret").and_then(|node| node.deserialize()))
    else {
        return file.abandon();
    };
    let game = read_game(file, format, rules, secret)?;
    let (history, end) = history.zip(end)?;
    if is_lazy {
        return Some(Campaign::new(name?, game, history));
    }
    if end.text()? != checksum(&history, game.turn()) {
        return end.refuse(format!("the history of the finished turns has been changed or damaged; {REMEDY}"));
    }
    // The checksum does not cover these lines yet, and would take a damaged one in when their turn ends.
    let mut open_lines = history.lines.iter().filter(|line| line.turn >= game.turn());
    if let Some(line) = open_lines.find(|line| !line.is_whole()) {
        return required(file, "history")?
            .refuse(format!("a line in the history of turn {} is damaged; {REMEDY}", line.turn));
    }
    Some(migrate::history(format, Campaign::new(name?, game, history), file.get("position")))
}

fn required<'d>(table: &Table<'d>, key: &'static str) -> Option<Node<'d>> {
    table.require(key, "it from a copy of the save")
}

fn read_checksum<'d>(end: &Table<'d>) -> Option<Node<'d>> {
    // The index is only a short cut, so a wrong one does no harm here.
    end.get("index");
    required(end, "checksum")
}

fn read_game(file: &Table, format: u32, rules: RuleSet, secret: Secret) -> Option<ClubGame> {
    let map = required(file, "map");
    let board = required(file, "board");
    let position = required(file, "position");
    let map = map?.table(|table| Map::read(table, &mut |_, _| ()))?;
    let board = board?;
    let position = position?;
    position.table(|parts| {
        let parts = ["factions", "progress", "state"].map(|key| required(parts, key));
        parts.iter().all(Option::is_some).then_some(())
    })?;
    let (mut board_json, mut position_json) = board.json().zip(position.json())?;
    migrate::tables(format, &mut board_json, &mut position_json);
    let game = ClubGame::open(&position_json, |saved| (rules.open)(map, &board_json, saved, secret));
    game.map_err(|fault| {
        let part = if fault.path[0] == "board" { board } else { position };
        part.below(&fault.path[1..]).error(fault)
    })
    .ok()
}

/// The same campaign on a map with the same sections and borders.
pub(super) fn on_map(campaign: &Campaign, map: Map) -> Result<Campaign, String> {
    let game = campaign.game();
    let open = rules::find(game.info().id)?.open;
    let game = ClubGame::open(&game.position(), |saved| open(map, &game.board(), saved, game.secret().clone()));
    Ok(Campaign::new(campaign.name.clone(), game.map_err(|fault| fault.message)?, campaign.history().clone()))
}

fn read_history(table: &Table, unread: Option<Vec<Line>>) -> Option<History> {
    let record = table.get("record").map_or(Some(Vec::new()), |node| node.deserialize());
    let lost = table.get("lost").map_or(Some(Vec::new()), |node| node.deserialize());
    let peek = table.get("peek").map_or(Some(None), |node| node.deserialize().map(Some));
    let report_format = table.get("report_format").and_then(|node| node.text().map(String::from));
    let mut lines = unread.unwrap_or_default();
    for (turn, node) in table.entries("turns") {
        match turn.parse().ok().filter(|&turn| lines.last().is_none_or(|line| line.turn < turn)) {
            Some(turn) => {
                let text = node.text().unwrap_or_default();
                if text.lines().nth(MOST_COMMANDS - lines.len()).is_some() {
                    return node.refuse(format!("the history has more lines than any campaign's; {REMEDY}"));
                }
                lines.extend(text.lines().map(|json| Line::new(turn, json.into())))
            }
            None => node.error("the keys of the history must be turns, in rising order"),
        }
    }
    let undone = table.number("undone", 0..=lines.len()).unwrap_or(0);
    Some(History { lines: lines.into(), undone, record: record?, peek: peek?, lost: lost?, report_format })
}
