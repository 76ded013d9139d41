//! A simulation's totals as the answers to an organizer's questions.

use super::{
    Glyphs, Player, Simulation, Totals,
    histogram::{Histogram, ratio, rounded},
    plot::{bands, label},
    totals::Fortunes,
};
use crate::{
    engine::Page,
    forecast::percent,
    names::{FactionId, Named},
    text::count,
};
use serde_json::{Map, Value as Json, json};

pub const MODEL: &str = "Battles are modelled by points alone: a side's chance is its share of the points on the \
    table. There are no draws or casualties, and a win is a plain one unless house rules name grades, which are then \
    equally likely. Where players meet whom they like, each has one drawn opponent a turn. Skill and army lists count \
    for nothing, and bots make no alliances.";

pub struct Summary<'a> {
    pub simulation: &'a Simulation,
    pub totals: &'a Totals,
}

impl Summary<'_> {
    pub fn page(&self, glyphs: Glyphs) -> Page {
        let Simulation { name, start, seed, last_turn, .. } = self.simulation;
        let Totals { campaigns, finished, turns, orders, battles, .. } = self.totals;
        let mut page = Page::new(format!("{name}: {}, from turn {}, seed {seed}", start.info().name, start.turn()));
        let [played, turns, orders, battles] =
            [(campaigns, "campaign"), (turns, "turn"), (orders, "order"), (battles, "battle")]
                .map(|(number, noun)| count(*number as usize, noun));
        page.text(format!("{played} played, {finished} finished: {turns}, {orders}, {battles}."));
        page.text(MODEL);
        self.chances(&mut page, glyphs);
        self.games(&mut page, glyphs);

        page.heading("First contact");
        let meet =
            if start.turn() > 1 { "Two factions next meet in a game" } else { "Two factions first meet in a game" };
        page.text(self.timing(&self.totals.first_contact, meet, "No two factions meet"));
        glyphs.plot_turns(&mut page, &self.totals.first_contact, *campaigns);
        if self.has_eliminations() {
            page.heading("Eliminations");
            page.text(self.timing(&self.totals.first_elimination, "The first faction goes out", "Nobody goes out"));
            glyphs.plot_turns(&mut page, &self.totals.first_elimination, *campaigns);
        }
        page.heading("Length");
        let cut = match start.last_turn() {
            None => format!(" It has no last turn, so play was stopped after turn {last_turn}."),
            Some(last) if last > *last_turn => format!(" Play was stopped after turn {last_turn} of {last}."),
            Some(_) => String::new(),
        };
        page.text(self.timing(&self.totals.length, "The campaign ends", "It does not end") + &cut);
        glyphs.plot_turns(&mut page, &self.totals.length, *campaigns);
        page
    }

    fn has_eliminations(&self) -> bool {
        self.totals.first_elimination.count() > 0
    }

    fn chances(&self, page: &mut Page, glyphs: Glyphs) {
        let (totals, names) = (self.totals, self.simulation.start.names());
        let most = totals.factions.keys().map(|&faction| totals.chance(faction).chance).fold(0.0, f64::max);
        let row = |(&faction, fortunes): (&FactionId, &Fortunes)| {
            let wins = totals.chance(faction);
            let random = if self.simulation.players[faction.index()] == Player::Sensible { "" } else { " (random)" };
            let team = names.faction(faction).team.as_ref().map(|team| format!(", of {team}"));
            let out = format!("{:>4}", percent(ratio(fortunes.eliminated.count(), totals.campaigns)));
            let mut cells = vec![
                faction.name(names) + &team.unwrap_or_default() + random,
                format!("{:5.1}%", wins.chance * 100.0),
                format!("{}{:.1}", glyphs.plus_or_minus(), wins.margin() * 100.0),
            ];
            cells.extend(self.has_eliminations().then_some(out));
            cells.push(glyphs.bar(wins.chance, most));
            cells
        };
        let out: &[&str] = if self.has_eliminations() { &[" Out"] } else { &[] };
        page.heading("Chance of winning");
        page.table(&[&["Faction", "  Wins", "Margin"], out, &[""]].concat(), totals.factions.iter().map(row));
        page.text("The margin of error is in percentage points, at 95% confidence. Joint winners share a win.");
    }

    fn games(&self, page: &mut Page, glyphs: Glyphs) {
        let (totals, all) = (self.totals, self.totals.games_per_turn());
        let [typical, busy] = [50, 90].map(|percent| all.percentile(percent).unwrap_or(0));
        page.heading("Games per turn");
        let (typical, worst) = (count(typical as usize, "game"), all.most());
        page.text(format!("A typical turn has {typical}, nine in ten have at most {busy}, and the worst had {worst}."));

        let span = totals.games.keys().next().zip(totals.games.keys().last()).map(|(&first, &last)| first..=last);
        let sum = |band| {
            let mut games = Histogram::default();
            totals.games.range(band).for_each(|(_, turn)| games.merge(turn));
            games
        };
        let rows: Vec<_> = span.into_iter().flat_map(bands).map(|band| (label(&band), sum(band))).collect();
        let most = rows.iter().map(|(_, games)| games.mean()).fold(0.0, f64::max);
        let row = |(turns, games): (String, Histogram)| {
            vec![turns, format!("{:4.1}", games.mean()), format!("{:5}", games.most()), glyphs.bar(games.mean(), most)]
        };
        page.table(&["Turn", "Mean", "Worst", ""], rows.into_iter().map(row));

        let row = |(faction, Fortunes { games, .. }): (&FactionId, &Fortunes)| {
            vec![
                faction.name(self.simulation.start.names()),
                format!("{:6.1}", ratio(games.sum(), totals.campaigns)),
                format!("{:6.1}", games.mean()),
                format!("{:10}", games.most()),
            ]
        };
        page.heading("Games per player");
        page.table(&["Faction", "In all", "A turn", "Worst turn"], totals.factions.iter().map(row));
    }

    /// When something happens, and in how many campaigns if not in all.
    fn timing(&self, turns: &Histogram, happens: &str, never: &str) -> String {
        let Some((span, typical)) = turns.span().zip(turns.median()) else { return format!("{never}.") };
        let when = match span.into_inner() {
            (first, last) if first == last => format!("in turn {first}"),
            (first, last) => format!("typically in turn {typical}, and between turns {first} and {last}"),
        };
        match self.totals.campaigns - turns.count() {
            0 => format!("{happens} {when}."),
            rest => {
                format!("{happens} {when}. {never} in {} of campaigns.", percent(ratio(rest, self.totals.campaigns)))
            }
        }
    }

    /// `docs/simulation.md` lists the fields.
    pub fn json(&self) -> Json {
        let (Simulation { start, seed, last_turn, players, .. }, totals) = (self.simulation, self.totals);
        let faction = |(&id, fortunes): (&FactionId, &Fortunes)| {
            let (faction, wins) = (start.names().faction(id), totals.chance(id));
            let fields = json!({
                "name": faction.name,
                "team": faction.team,
                "random": players[id.index()] != Player::Sensible,
                "chance": rounded(wins.chance),
                "margin": rounded(wins.margin()),
                "range": [rounded(wins.low), rounded(wins.high)],
                "games": rounded(ratio(fortunes.games.sum(), totals.campaigns)),
                "games_per_turn": fortunes.games.json(),
                "eliminated": fortunes.eliminated.json(),
            });
            (faction.id.clone(), fields)
        };
        let turn = |(turn, games): (&u32, &Histogram)| json!({ "turn": turn, "campaigns": games.count(), "mean": rounded(games.mean()), "most": games.most() });
        json!({
            "campaigns": totals.campaigns,
            "finished": totals.finished,
            "turns": totals.turns,
            "orders": totals.orders,
            "battles": totals.battles,
            "rules": start.info().id,
            "seed": seed,
            "from_turn": start.turn(),
            "last_turn": last_turn,
            "model": MODEL,
            "factions": Map::from_iter(totals.factions.iter().map(faction)),
            "games_per_turn": totals.games_per_turn().json(),
            "games_by_turn": Vec::from_iter(totals.games.iter().map(turn)),
            "first_contact": totals.first_contact.json(),
            "first_elimination": totals.first_elimination.json(),
            "length": totals.length.json(),
        })
    }
}
