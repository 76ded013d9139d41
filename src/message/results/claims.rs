//! Who is said to have won or lost.

use super::parts::{Part, Side};
use crate::{engine::Rival, form::Refusal, message::unreadable, names::FactionId};
use itertools::Itertools;

const WHO_WON: &str = "who won? Write it as \"Red beat Blue\" or \"Red v Blue draw\"";

pub fn is_on(side: Side, rival: &Rival) -> bool {
    match side {
        Side::Faction(faction) => rival.factions.contains(&faction),
        Side::Piece(piece) => rival.piece == Some(piece),
        Side::Garrison => rival.factions.is_empty(),
    }
}

/// What a line says of one side.
pub struct Claim {
    side: Side,
    won: bool,
}

pub fn claims(parts: &[Part]) -> Result<Vec<Claim>, Refusal> {
    use Part::{At, Battle, Be, Beaten, Beats, By, Degree, Grade, Lost, Versus, Win, WinFor, Won};
    let is_aside =
        |part: &&Part| matches!(part, At | Battle(..) | Degree(_) | Grade(_) | Part::Manner(_) | Part::Nth(_));
    let parts = parts.iter().filter(|part| !is_aside(part)).cloned().collect_vec();
    let mut claims = Vec::new();
    // "Red win" says who won, but not after "Red beat Blue".
    let mut by_nouns = Vec::new();
    for (index, verb) in parts.iter().enumerate() {
        let (before, after) = (&parts[..index], &parts[index + 1..]);
        let is_passive = before.last() == Some(&Be) || after.first() == Some(&By);
        let before = before.strip_suffix(&[Be]).unwrap_or(before);
        let objects = joined(after.iter().skip_while(|part| matches!(part, By | Be | Versus)));
        let subjects = match before {
            // "Red v Blue won" names the battle, and no winner.
            [.., Part::Side(_), Versus, Part::Side(_)] => Vec::new(),
            // "Red, Blue, won" may be a table's row, and speak of either.
            [Part::Side(one), Part::Side(other)] if one != other && objects.is_empty() => Vec::new(),
            _ => joined(before.iter().rev()),
        };
        let (winners, losers) = match verb {
            Beaten => (objects, subjects),
            Beats if is_passive => (objects, subjects),
            // "Red defeated" may go either way.
            Beats if objects.is_empty() || subjects.is_empty() => return unreadable(WHO_WON),
            Beats => (subjects, objects),
            Won if subjects.is_empty() && is_passive => (objects, Vec::new()),
            Won if after.first() == Some(&Versus) => (subjects, objects),
            Won => (subjects, Vec::new()),
            Lost if matches!(after.first(), Some(By | Versus)) && !subjects.is_empty() => (objects, subjects),
            Lost => (Vec::new(), subjects),
            Win if after.first() == Some(&By) && !objects.is_empty() => (objects, Vec::new()),
            WinFor if !objects.is_empty() && after.first() != Some(&Versus) => {
                ([subjects, objects].concat(), Vec::new())
            }
            Win | WinFor => {
                by_nouns.extend(subjects.into_iter().map(|side| Claim { side, won: true }));
                continue;
            }
            _ => continue,
        };
        claims.extend(winners.into_iter().map(|side| Claim { side, won: true }));
        claims.extend(losers.into_iter().map(|side| Claim { side, won: false }));
    }
    Ok(if claims.is_empty() { by_nouns } else { claims })
}

/// The side that `parts` begin with, and those that "and" joins to it.
fn joined<'p>(parts: impl Iterator<Item = &'p Part>) -> Vec<Side> {
    let mut sides = Vec::new();
    for (index, part) in parts.enumerate() {
        match (index % 2, part) {
            (0, Part::Side(side)) => sides.push(*side),
            (1, Part::And) => {}
            _ => break,
        }
    }
    sides
}

/// The faction of the only rival that all `claims` leave as the winner. `None` is the garrison.
pub fn winner(rivals: &[Rival], claims: &[Claim]) -> Result<Option<FactionId>, Refusal> {
    let fits = |rival: &&Rival| claims.iter().all(|claim| is_on(claim.side, rival) == claim.won);
    match rivals.iter().filter(fits).collect_vec()[..] {
        [only] if !claims.is_empty() => Ok(only.factions.first().copied()),
        [] => unreadable("this fits no winner of that battle; write one result on a line"),
        _ => unreadable(WHO_WON),
    }
}
