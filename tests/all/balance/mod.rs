//! Conquest with its defaults lasts 6 to 12 rounds, and no place in the draft wins over 1.5 times its share.
//! These are samples; `cargo bench --bench core balance` measures every number of players.

pub mod measure;

use crate::support::tries;
use measure::{Balance, conquest};
use wartable::engine::Viewer;

/// No place passes 1.5 by chance alone in 300 campaigns. In a quarter of them, chance spreads twice as far.
#[test]
fn the_most_crowded_draft_is_fair() {
    let balance = Balance::of(&conquest("credits", "conquest", 12, ""), tries(300) as u64);
    let most = 1.0 + 0.5 * (300.0 / tries(300) as f64).sqrt().max(1.0);
    assert!(balance.rounds.iter().all(|rounds| (6..=12).contains(rounds)), "{balance}");
    assert!(balance.best_place() <= most, "{balance}");
}

#[test]
fn a_shared_out_map_is_fair() {
    let balance = Balance::of(&conquest("tries", "conquest", 7, ""), 120);
    assert!(balance.is_as_promised(), "{balance}");
}

#[test]
fn the_target_is_reached_from_round_6_on() {
    for (map, players) in [("conquest", 4), ("conquest", 7), ("conquest", 9), ("conquest-hexes", 12)] {
        let balance = Balance::of(&conquest("credits", map, players, ""), tries(24) as u64);
        assert!(balance.rounds.iter().all(|rounds| (6..=12).contains(rounds)), "{players}: {balance}");
        assert!(2 * balance.at_target > balance.rounds.len(), "{players}: {balance}");
    }
}

#[test]
fn two_players_and_twenty_four_finish() {
    for style in ["credits", "tries"] {
        for players in [2, 24] {
            let balance = Balance::of(&conquest(style, "conquest-hexes", players, ""), 2);
            assert!(balance.rounds.iter().all(|rounds| (6..=12).contains(rounds)), "{style}, {players}: {balance}");
        }
    }
}

#[test]
fn the_target_follows_from_the_start_and_the_share() {
    for (players, start, target) in [(4, 3, 18), (12, 3, 18), (15, 3, 16), (20, 3, 14), (4, 5, 22), (6, 0, 26)] {
        let campaign = conquest("credits", "conquest", players, &format!("options.starting_sections = {start}"));
        let game = campaign.game().bare();
        assert_eq!(game.json_of(&game.view(Viewer::Public))["score_to_win"], target, "{players}, {start}");
    }
}
