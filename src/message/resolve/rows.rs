//! A table's rows: an order is put back into a line's words, and a result into the command line's.

use super::Resolver;
use crate::{
    club::read_command,
    form::{Refusal, Word},
    map::Map,
    message::{
        layout::{Column, Row, Table},
        unreadable,
        words::{Role, Scene, has, tag},
    },
    names::FactionId,
    text::{fold, quoted},
};
use itertools::Itertools;

const WINS: [&str; 7] = ["win", "wins", "won", "winner", "victory", "by", "for"];
/// The outcomes that the command line has flags for, as they are written in a table.
const OUTCOMES: [(&str, &[&str]); 4] = [
    ("draw", &["draw", "drawn", "tie", "tied"]),
    ("postpone", &["postpone", "postponed"]),
    ("massacre", &["massacre", "massacred"]),
    ("forfeit", &["forfeit", "forfeited", "walkover"]),
];

fn outcome(word: &str) -> Option<&'static str> {
    OUTCOMES.iter().find(|(_, spellings)| spellings.contains(&fold(word).as_str())).map(|(id, _)| *id)
}

/// Whether the row is still to be filled in.
pub fn is_blank(row: &Row) -> bool {
    let entered = [Column::Order, Column::Target, Column::Winner, Column::Result, Column::Details];
    entered.into_iter().all(|column| row.cell(column).is_empty())
        && !row.remarks().any(|remark| outcome(remark).is_some())
}

/// The faction in a row's own cell, if that is filled.
pub fn row_faction(scene: &Scene, row: &Row) -> Result<Option<FactionId>, Refusal> {
    let cell = row.cell(Column::Faction);
    let named = tag(cell, scene).into_iter().exactly_one().ok().filter(|word| word.role == Role::Faction);
    let player = scene.players.get(&fold(cell)).iter().exactly_one().ok().copied();
    match scene.names().find_faction(cell) {
        _ if cell.is_empty() => Ok(None),
        Ok(faction) => Ok(Some(faction)),
        Err(unknown) => named.and_then(|word| word.faction).or(player).map(Some).ok_or(Refusal::Unreadable(unknown)),
    }
}

/// A row of orders as a line of words.
pub fn row_words(scene: &Scene, table: &Table, row: &Row) -> String {
    // A formula that failed leaves its cell empty. An order that needs the cell is then refused.
    let is_error = |cell: &str| cell.starts_with('#') && tag(cell, scene).iter().all(|word| word.role == Role::Odd);
    let marked = |mark: &str, column| {
        let cell = Some(row.cell(column)).filter(|cell| !cell.is_empty());
        cell.filter(|cell| !(column == Column::Target && scene.has_pieces() && is_error(cell)))
            .map(|cell| format!("{mark}{cell}"))
    };
    let piece = row.cell(Column::Piece);
    let is_number = piece.starts_with(|c: char| c.is_ascii_digit()) || piece.chars().all(|c| matches!(c, 'I' | 'V'));
    let piece = marked(if is_number { "banner " } else { "" }, Column::Piece);
    // With no column for the order, it stands in whichever cell has a verb.
    let others = row.remarks().chain([row.cell(Column::Details)]).filter(|_| !table.has_order_column());
    let order = marked("", Column::Order)
        .or_else(|| Some(others.filter(|cell| has(&tag(cell, scene), &[Role::Verb])).join(" ")));
    let cells = [piece, order, marked("from ", Column::From), marked("section ", Column::Target)];
    let mut parts: Vec<String> = cells.into_iter().flatten().chain(row.overflow().map(String::from)).collect();
    parts.extend(marked("with ", Column::Amount).filter(|_| !scene.has_pieces()));
    for remark in row.remarks().chain([row.cell(Column::Details)]) {
        let words = tag(remark, scene);
        if has(&words, &[Role::Condition]) || words.first().is_some_and(|word| word.role == Role::Detail) {
            parts.push(remark.into());
        }
    }
    parts.join(" ")
}

impl Resolver<'_> {
    pub fn result_row(&mut self, scene: &Scene, row: &Row) -> Result<(), Refusal> {
        if self.sender.is_some() {
            return unreadable("results are for the organizer to enter, and not in a faction's message");
        }
        let names = scene.names();
        let battle = battle_id(row.cell(Column::Battle), &names.map);
        let winner = row.cell(Column::Winner);
        let is_side = !winner.is_empty() && (outcome(winner).is_none() || names.find_faction(winner).is_ok());
        let (won, said) = verdict(row, if is_side { "" } else { winner });
        if !is_side && said.iter().all(|word| matches!(word.text.as_str(), "massacre" | "forfeit")) {
            return unreadable(format!("who won in {}? Name the side in a column called Winner", quoted(battle)));
        }
        let read = |verdict: &[&str]| {
            let opening = ["result", battle].into_iter().chain(verdict.iter().copied()).map(Word::whole);
            let side = Word::split(if is_side { winner } else { "" });
            read_command(&self.game, &opening.chain(side).chain(said.iter().cloned()).collect_vec())
        };
        // A cell may say "Red wins", only "Red", or "garrison".
        let command = match is_side || won {
            true => read(&["winner"]),
            false => read(&[]).or_else(|refusal| read(&["winner"]).map_err(|_| refusal)),
        };
        self.enter(scene, command?, None, Vec::new())
    }
}

/// A cell may say "Battle 3", "#3", or "38 Oakford" as the battle's sheet does.
fn battle_id<'c>(cell: &'c str, map: &Map) -> &'c str {
    let battle = ["Battle ", "battle ", "#"].iter().fold(cell, |cell, prefix| cell.trim_start_matches(prefix));
    let is_titled = |id: &&str| map.by_id(id).is_some_and(|at| fold(&map.title(at)) == fold(battle));
    battle.split(' ').next().filter(is_titled).unwrap_or(battle)
}

/// Whether `opening` and the row's cells say that someone won, and their other words as the command line spells them.
fn verdict(row: &Row, opening: &str) -> (bool, Vec<Word>) {
    let flags = row.remarks().filter(|remark| outcome(remark).is_some());
    let cells =
        [opening, row.cell(Column::Result), row.cell(Column::Details)].into_iter().chain(flags).chain(row.overflow());
    let (won, said): (Vec<Word>, Vec<Word>) =
        cells.flat_map(Word::split).partition(|word| WINS.contains(&fold(&word.text).as_str()));
    let said = said.into_iter().map(|word| outcome(&word.text).map_or(word, Word::whole));
    (!won.is_empty(), said.dedup_by(|one, other| one == other && outcome(&one.text).is_some()).collect())
}
