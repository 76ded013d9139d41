//! C3: the games that the program draws.

use crate::{
    balance::measure::conquest,
    support::{ORGANIZER, tries},
};
use itertools::Itertools;
use std::ops::RangeInclusive;
use wartable::{dice::Secret, engine::Outcome, form::Command};

/// Each round's games, with the players numbered from 1 and the lower first.
fn draws(players: usize, rounds: u32, teams: &[RangeInclusive<usize>], seed: i128) -> Vec<Vec<[usize; 2]>> {
    let allies = teams.iter().flat_map(|team| team.clone().tuple_combinations());
    let allies = allies.map(|(first, second)| format!("['P{first}', 'P{second}']")).join(", ");
    // A draw earns nothing in this style, so nothing is asked.
    let keys =
        format!("alliances = [{allies}]\noptions = {{ games = 'drawn', starting_sections = 1, turns = {rounds} }}");
    let mut game =
        conquest("tries", "conquest-hexes", players, &keys).game().bare().with_secret(Secret::from_seed(seed));
    let mut draws = Vec::new();
    while !game.is_over() {
        if game.phase() == "games" {
            let due = game.games_due();
            let numbers = due.iter().map(|due| due.rivals.iter().map(|rival| rival.factions[0].index() + 1));
            draws.push(numbers.map(|pair| pair.sorted().collect_array().unwrap()).collect_vec());
            for due in due {
                game.execute(ORGANIZER, &game.result_command(due.id, Outcome::Drawn).unwrap()).unwrap();
            }
        }
        assert_eq!(game.questions(), []);
        game.execute(ORGANIZER, &Command::Step).unwrap();
    }
    assert!(draws.len() == rounds as usize && draws.iter().all(|games| games.as_flattened().iter().all_unique()));
    draws
}

/// By trying every draw of `players`.
fn fewest_rematches(players: &[usize], met: &[[usize; 2]]) -> usize {
    let [first, rest @ ..] = players else { return 0 };
    let with = |&rival: &usize| {
        let others = rest.iter().copied().filter(|&other| other != rival).collect_vec();
        rematches(&[[*first, rival]], met) + fewest_rematches(&others, met)
    };
    rest.iter().map(with).min().unwrap()
}

fn rematches(games: &[[usize; 2]], met: &[[usize; 2]]) -> usize {
    met.iter().filter(|pair| games.contains(pair)).count()
}

#[test]
fn no_draw_would_have_fewer_rematches() {
    for (players, seed) in (4..=10).cartesian_product(0..2) {
        let mut met = Vec::new();
        for games in draws(players, 12, &[], seed) {
            assert_eq!(games.len(), players / 2);
            let playing = games.as_flattened().iter().copied().sorted().collect_vec();
            assert_eq!(rematches(&games, &met), fewest_rematches(&playing, &met), "{games:?} after {met:?}");
            met.extend(games);
        }
    }
}

#[test]
fn nobody_has_a_second_bye_before_all_have_had_one() {
    for players in [3, 5, 7, 11, 13, 23].into_iter().take(tries(6)) {
        let bye = |games: &Vec<[usize; 2]>| (1..=players).find(|player| !games.as_flattened().contains(player));
        let byes = draws(players, 2 * players as u32, &[], 1).iter().filter_map(bye).collect_vec();
        assert!(byes.len() == 2 * players && byes.chunks(players).all(|lap| lap.iter().all_unique()), "{byes:?}");
    }
}

#[test]
fn allies_never_meet_and_as_many_play_as_can() {
    for (players, teams, games_a_round) in [
        (4, vec![1..=2], 2),
        (6, vec![1..=4], 2),
        (24, vec![1..=12, 13..=24], 12),
        (24, vec![1..=6, 7..=12, 13..=24], 12),
        (24, vec![1..=8, 9..=16, 17..=24], 12),
    ] {
        for games in draws(players, 6, &teams, 1) {
            assert_eq!(games.len(), games_a_round, "{teams:?}: {games:?}");
            let are_allies = |pair: &[usize; 2]| teams.iter().any(|team| pair.iter().all(|it| team.contains(it)));
            assert!(!games.iter().any(are_allies), "{teams:?}: {games:?}");
        }
    }
}

#[test]
fn the_larger_team_takes_turns_to_sit_out() {
    let played = draws(12, 6, &[1..=8, 9..=12], 1).concat().into_iter().flatten().counts();
    assert!((1..=8).all(|player| played[&player] == 3), "{played:?}");
}

/// No search could try all their draws.
#[test]
fn large_clubs_play_twelve_rounds_without_a_rematch() {
    for players in [24, 63, 64] {
        let games = draws(players, 12, &[], 1).concat();
        assert!(games.len() == 12 * (players / 2) && games.iter().all_unique(), "{players}: {games:?}");
    }
}
