//! In every rule set, all that a seat or a sealed organizer is told stays the same when others' secrets change.

use crate::{
    random_bot::RandomBot,
    support::{Club, ORGANIZER, SAVE, is_sampled, tries},
};
use itertools::{Itertools, iproduct};
use serde_json::Value as Json;
use wartable::{
    club::{completions, read_command_as},
    dice::Secret,
    engine::Focus,
    form::{
        Actor, ClubCommand, Command, Field, Filler, FormId, Halt, Kind, Picks, PromptKind, Value, Word, print_command,
    },
    game::RuleSet,
    history::{Campaign, History, LogFilter},
    names::{FactionId, Names, Subject},
    report, rules, save,
    sim::Simulation,
};

/// The others are played in the open.
const WITH_SECRETS: [&str; 3] = ["nordland", "badlands", "greyhawk"];

/// Takes the first or the last of everything.
struct Extreme(bool);

impl Filler for Extreme {
    fn fill(&mut self, field: &Field, _: &Names) -> Result<Value, Halt> {
        match &field.kind {
            Kind::Choice { options, .. } if self.0 && field.earlier.len() < 3 => {
                options.last().cloned().ok_or(Halt::Paused)
            }
            Kind::Amount(range) if self.0 => Ok(Value::Amount(*range.end())),
            _ => field.fallback(),
        }
    }
}

/// Two campaigns in which the others have other orders, standing orders and cards, under other dice.
fn twins(campaign: &Campaign, own: Option<FactionId>) -> [Campaign; 2] {
    let mut twins = [1, 2].map(|seed| {
        Campaign::new("Twin".into(), campaign.game().with_secret(Secret::from_seed(seed)), History::default())
    });
    let others = campaign.game().names().faction_ids().filter(|&faction| Some(faction) != own);
    let mut position = campaign.game().position();
    let board = campaign.game().board();
    for id in others.clone().map(|other| &campaign.game().names().faction(other).id) {
        let hand = position.pointer_mut(&format!("/state/nations/{id}/cards")).and_then(Json::as_array_mut);
        hand.into_iter().flatten().for_each(|card| *card = board["cards"][0]["name"].clone());
    }
    let mut dealt = twins[1].game().with_secret(Secret::from_seed(2));
    dealt = dealt.at_position(&position).unwrap();
    twins[1] = Campaign::new("Twin".into(), dealt, History::default());

    // A challenge to a game is announced to all.
    let are_secret = !campaign.view(ORGANIZER.by.viewer(campaign.game())).takes_any_game();
    for form in campaign
        .game()
        .forms()
        .into_iter()
        .filter(|form| are_secret && matches!(form, FormId::Order(subject) if Some(subject.faction()) != own))
    {
        let filled = [false, true].map(|last| twins[usize::from(last)].game().fill(&form, &mut Extreme(last)));
        if let [Ok(first), Ok(last)] = filled {
            for (twin, values) in twins.iter_mut().zip([first, last]) {
                twin.batch(ORGANIZER).apply(&Command::Enter { form: form.clone(), values }).unwrap();
            }
        }
    }
    let idle = |other: &FactionId| !campaign.game().questions().iter().any(|open| open.faction == Some(*other));
    for other in others.filter(idle).take(1) {
        let words = |orders| [&campaign.game().names().faction(other).id, "orders", orders].map(Word::whole);
        if let [Ok(one), Ok(other)] = ["hold", "hold; hold"]
            .map(|orders| campaign.game().fill_from(FormId::Club(ClubCommand::Away), &words(orders)))
        {
            twins
                .iter_mut()
                .zip([one, other])
                .for_each(|(twin, away)| assert!(twin.batch(ORGANIZER).apply(&away).is_ok()));
        }
    }
    twins
}

/// The panes, every page, the log, the forecast, and three fields deep of every picker.
fn all_that_is_shown(campaign: &Campaign, actor: Actor) -> Vec<String> {
    let game = campaign.game();
    let (viewer, names) = (actor.viewer(game), game.names());
    let (view, forms) = (campaign.view(viewer), campaign.forms_for(actor));
    let pieces = view.panes.factions.iter().flat_map(|faction| &faction.pieces).map(|piece| Subject::Piece(piece.id));
    let subjects = names.faction_ids().map(Subject::Faction).chain(pieces).map(Focus::Subject);
    let battles = view.panes.battles.iter().map(|battle| Focus::Battle(battle.id));
    let pages = names.map.ids().map(Focus::Section).chain(subjects).chain(battles).chain([Focus::Standings]);
    let mut shown: Vec<String> = pages.map(|focus| format!("{:?}", game.page(viewer, focus))).collect();
    shown.extend([
        format!("{:?}", (&view.panes, &view.questions, &view.club, view.dues(), view.awaited())),
        campaign.json(viewer).to_string(),
        format!("{:?}", campaign.search(viewer, &LogFilter::default())),
        format!("{:?}", game.forecast(viewer)),
        format!("{:?}", completions(game, actor, &[])),
    ]);
    let answers = game.questions().iter().map(|question| FormId::Answer(question.label.clone()));
    for form in view.forms.iter().cloned().chain(answers).filter(|form| actor.may_fill(game, form).is_ok()) {
        let prompt = |picked: &[Value]| {
            let mut picks = Picks::new(picked);
            let refusal = forms.fill(&form, &mut picks).err();
            (picks.next, refusal)
        };
        let mut pending = vec![Vec::new()];
        while let Some(picked) = pending.pop() {
            let (next, refusal) = prompt(&picked);
            shown.push(format!("{next:?} {refusal:?}"));
            if let (Some(PromptKind::Choice(offers)), ..3) = (next.map(|next| next.kind), picked.len()) {
                let offers = offers.into_iter().take(if picked.is_empty() { 4 } else { 2 });
                pending.extend(offers.map(|offer| [&picked[..], &[offer.value]].concat()));
            }
        }
    }
    shown
}

/// Shows `look` the first position of each phase of a few turns, with the faction whose secrets stay the same.
fn for_positions(rules: RuleSet, turns: u32, mut look: impl FnMut(&Campaign, Option<FactionId>)) {
    let mut campaign =
        Campaign::new("Secrets".into(), Simulation::new(rules, 3).unwrap().fresh(0).into(), History::default());
    let (mut bot, mut phases, mut seen) = (RandomBot::new(3, 0), 0, None);
    while campaign.game().turn() < turns && !campaign.game().is_over() {
        let stand = (campaign.game().turn(), campaign.game().phase());
        if seen.replace(stand) != Some(stand) {
            phases += 1;
            look(&campaign, campaign.game().names().faction_ids().nth(phases % 4).filter(|_| phases % 7 > 0));
        }
        let (_, command) = bot.next_command(campaign.game().bare());
        campaign.batch(ORGANIZER).apply(&command).unwrap();
    }
    assert!(phases > 2, "{}", rules.info.id);
}

fn for_sampled_positions(rules: RuleSet, turns: u32, mut look: impl FnMut(&Campaign, Option<FactionId>)) {
    let mut indices = 0..;
    for_positions(rules, turns, |campaign, own| {
        if indices.next().is_some_and(is_sampled) {
            look(campaign, own);
        }
    });
}

fn assert_alike(twins: &[Campaign; 2], told: impl Fn(&Campaign) -> Vec<String>) {
    let ([one, other], game) = (twins.each_ref().map(told), twins[0].game());
    assert_eq!(one.len(), other.len());
    for (one, other) in one.iter().zip(&other) {
        assert_eq!(one, other, "{} in turn {}, {}", game.info().id, game.turn(), game.phase());
    }
}

#[test]
fn a_seats_view_does_not_change_with_others_secrets() {
    for &rules in rules::ALL {
        for_sampled_positions(rules, 5, |campaign, own| {
            assert_alike(&twins(campaign, own), |twin| {
                all_that_is_shown(twin, own.map_or(Actor::Spectator, Actor::Faction))
            });
        });
    }
}

#[test]
fn nor_does_the_order_page() {
    for id in WITH_SECRETS {
        for_sampled_positions(rules::find(id).unwrap(), 3, |campaign, _| {
            assert_alike(&twins(campaign, None), |twin| vec![report::order_page(twin, None).unwrap()]);
        });
    }
}

fn sealed_twins(campaign: &Campaign, own: Option<FactionId>) -> [Campaign; 2] {
    twins(campaign, own).map(|mut twin| {
        let values = vec![own.map_or(Value::Skip, Value::Faction)];
        twin.batch(ORGANIZER).apply(&Command::Enter { form: FormId::Club(ClubCommand::Seal), values }).unwrap();
        twin
    })
}

/// What the organizer might type to learn a secret: all that is legal at the extremes, in either twin or in neither.
fn probes(campaign: &Campaign, twins: &[Campaign; 2]) -> Vec<String> {
    let games = [campaign.game(), twins[0].game(), twins[1].game()];
    let forms = campaign.game().forms().into_iter().filter(|form| !matches!(form, FormId::Result(_)));
    let mut probes = Vec::new();
    for (form, game, last) in iproduct!(forms, games, [false, true]) {
        let Ok(values) = game.fill(&form, &mut Extreme(last)) else { continue };
        probes.push(print_command(&Command::Enter { form, values }, game.names()));
    }
    let nonsense = probes.iter().map(|words| format!("{} 99999", words.rsplit_once(' ').unwrap_or((words, "")).0));
    nonsense.collect_vec().into_iter().chain(probes).unique().collect()
}

#[test]
fn nothing_that_a_sealed_organizer_is_told_changes_with_others_secrets() {
    for rules in rules::ALL.iter().filter(|rules| WITH_SECRETS.contains(&rules.info.id)) {
        for_sampled_positions(*rules, 4, |campaign, own| {
            let twins = sealed_twins(campaign, own);
            assert_alike(&twins, |twin| all_that_is_shown(twin, Actor::Organizer));
            let probes = probes(campaign, &twins);
            for words in probes.iter().step_by(1 + probes.len() / 12) {
                assert_alike(&twins, |twin| {
                    let mut twin = twin.clone();
                    let mut batch = twin.batch(ORGANIZER);
                    let command = read_command_as(batch.game(), Actor::Organizer, &Word::split(words));
                    let outcome = command.and_then(|command| batch.apply(&command));
                    let told = format!("{words}: {outcome:?} {:?}", batch.told);
                    let json = twin.json(twin.game().club().organizer()).to_string();
                    vec![told, json, format!("{:?}", twin.undo(ORGANIZER))]
                });
            }
        });
    }
}

#[test]
fn nor_does_what_the_shell_prints_or_its_exit_status() {
    for id in WITH_SECRETS {
        let rules = rules::find(id).unwrap();
        let mut compared = false;
        for_positions(rules, 3, |campaign, _| {
            let orders = campaign.game().forms().into_iter().any(|form| matches!(form, FormId::Order(_)));
            if compared || !orders || campaign.game().turn() < 2 || campaign.game().phase() == "reinforcements" {
                return;
            }
            compared = true;
            // A report promises its dice, so here the twins share them.
            let twins = sealed_twins(campaign, campaign.game().names().faction_ids().next()).map(|twin| {
                Campaign::new(twin.name.clone(), twin.game().with_secret(Secret::from_seed(1)), twin.history().clone())
            });
            let probes = probes(campaign, &twins);
            let orders = probes.iter().rev().filter_map(|words| words.strip_prefix("order ")).step_by(3).take(tries(4));
            let mut lines = Vec::new();
            for order in orders {
                lines.extend([
                    format!("order {SAVE} {order} --dry-run"),
                    format!("correct {SAVE} --turn 2 {order}"),
                    format!("order {SAVE} {order} --receipt"),
                ]);
            }
            let looks = ["show", "log", "forecast", "remind", "report", "overrule", "undo", "redo"];
            lines.extend(looks.map(|task| format!("{task} {SAVE}")));
            assert_alike(&twins, |twin| {
                let club = Club::new();
                club.write(SAVE, save::write(twin));
                let told = |line: &String| {
                    let ran = club.run(line);
                    format!("{line}: {} {} {}", ran.status, ran.out, ran.err)
                };
                lines.iter().map(told).collect()
            });
        });
        assert!(compared, "{id}");
    }
}
