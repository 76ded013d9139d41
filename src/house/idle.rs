//! Rules that could never do anything, which are refused with what to write instead.

use super::{Per, Rule, Vocabulary, spoils::Spoil};
use crate::document::Table;

/// Why a rule, or a part of it, could never do anything. A key whose value was refused counts as given.
pub(super) fn why_idle(rule: &Rule, keys: &Table, vocabulary: &Vocabulary) -> Option<&'static str> {
    let has = |wanted: &[&'static str]| wanted.iter().any(|key| keys.get(key).is_some());
    anywhere(rule, has).or_else(|| with_spoils(rule, has).filter(|_| vocabulary.has_spoils))
}

fn anywhere(rule: &Rule, has: impl Fn(&[&'static str]) -> bool) -> Option<&'static str> {
    let changes_roll = has(&["need", "add"]) || rule.reroll || rule.skip;
    let Rule { when, unless, .. } = rule;
    let about_a_piece = !when.within.is_empty() || when.fortified.is_some() || when.won_last_turn.is_some();
    Some(match &rule.per {
        _ if changes_roll && !has(&["roll"]) => "say which roll this rule changes, as in roll = \"terrain\"",
        _ if !changes_roll && has(&["roll"]) => {
            "say what happens to the roll: `need`, `add`, `reroll = true` or `skip = true`"
        }
        _ if !has(&["points", "note", "roll", "allowance", "ability", "price", "do"]) => {
            "this rule has no effect; give it one, such as `points` or `note`"
        }
        _ if !unless.is_empty() && when.imply(unless) => {
            "this rule could never apply: `unless` holds wherever `when` does"
        }
        _ if when.crossing.is_some() && has(&["points", "note", "allowance", "ability"]) => {
            "`crossing` is about a move, so it can only change a roll"
        }
        _ if when.crossing.is_some() && rule.roll.as_ref().is_some_and(|roll| !roll.ends_with("terrain")) => {
            "`crossing` can only change a terrain check"
        }
        _ if when.role.is_some()
            && has(&["roll", "allowance"])
            && !matches!(rule.roll.as_deref(), Some("save" | "try")) =>
        {
            "`role` is about a battle, so it cannot change a roll or the allowance"
        }
        _ if about_a_piece && has(&["allowance"]) => {
            "an allowance is a whole faction's, so it cannot depend on one piece; try `owns`"
        }
        Some(Per::Supporter | Per::Behind | Per::TileFewer) if has(&["roll", "allowance"]) => {
            "this `per` is counted in a battle, so it cannot change a roll or the allowance"
        }
        Some(_) if !has(&["points", "add", "allowance"]) => {
            "`per` multiplies `points`, `add` or `allowance`, and this rule has none"
        }
        _ => return None,
    })
}

/// Where games are played in no section, and rules can have a price.
fn with_spoils(rule: &Rule, has: impl Fn(&[&'static str]) -> bool) -> Option<&'static str> {
    let Rule { when, per, .. } = rule;
    let about_a_section = !when.within.is_empty() || !when.near.is_empty() || when.bordering.is_some();
    let about_spoils = when.beaten.is_some() || matches!(per, Some(Per::BorderingTile | Per::EarlierTry));
    Some(match rule.buys {
        _ if has(&["do", "gold", "building"]) && !has(&["price"]) => "say what it costs in credits, as in price = 2",
        None if has(&["points", "note"]) && (about_a_section || about_spoils) => {
            "a game is played in no section, so this can only change a try or go with a `price`"
        }
        None => return None,
        Some(_) if has(&["roll", "per"]) || when.role.is_some() => {
            "a rule with a price takes no `roll`, `per` or `role`"
        }
        Some(Spoil::Raid | Spoil::Buy) if about_a_section => "this is bought for no section, so try `owns`",
        Some(Spoil::Claim | Spoil::Build | Spoil::Buy) if when.beaten.is_some() => {
            "`beaten` is about a rival, and this is bought from none"
        }
        Some(Spoil::Raid) if !has(&["gold"]) => "say how much is raided, as in gold = \"2D6 x 10\"",
        Some(Spoil::Buy) if !has(&["gold", "points", "note"]) => {
            "say what the price buys: `do`, or else `gold`, `points` or `note`"
        }
        Some(spoil) if spoil != Spoil::Buy && has(&["points", "note"]) => "`points` and `note` are bought without `do`",
        Some(spoil) if spoil != Spoil::Build && has(&["building"]) => "`building` goes with do = \"build\"",
        Some(spoil) if !matches!(spoil, Spoil::Raid | Spoil::Buy) && has(&["gold"]) => "only a raid takes `gold`",
        Some(_) => return None,
    })
}
