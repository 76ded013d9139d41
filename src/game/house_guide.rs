//! The guided set-up's part on house rules: the commonest changes, or a file of them.

use crate::{
    document::{Diagnosis, Source},
    engine::{Draft, Info, Loader, OptionSpec, Scale, Wanted, saved},
    form::{Choice, Form, Halt, Refusal, Term, terms, unreadable},
    house::{Per, Points, Role, Rule},
    map::{MOST_WORTH, Map, SectionId},
    map_rules::MapKit,
};
use itertools::Itertools;
use serde_json::{Value as Json, json};

/// How the guided set-up reaches files, and finds out whether a setup would make a campaign.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub load: &'a Loader<'a>,
    pub create: &'a dyn Fn(&Source) -> Result<(), Diagnosis>,
}

terms! {
    enum Way {
        Usual => Term::new("the usual rules", "they can still be changed in mid-campaign"),
        Change => Term::new("change some", "what places are worth, bonuses, teams and more"),
        File => Term::new("from a file", "your club's file of house rules"),
    }
}

terms! {
    pub enum Topic {
        Change => Term::new("change", "one change to the usual rules"),
    }
}

const WORTH: &str = "worth";
const BONUS: &str = "bonus";
const TEAMS: &str = "teams";
const NEW_TEAM: &str = "a new team";

/// Also seats the factions at `starts`, since a house rule can change what they begin with.
pub fn ask(form: &mut Form, draft: &mut Draft, maps: &MapKit, starts: &[SectionId], trial: Trial) -> Result<(), Halt> {
    let mut guide = HouseGuide::new(draft, maps, &form.names.map, starts, trial);
    match form.choose(Choice::any("the house rules"))? {
        Way::Usual => Ok(guide.check()?),
        Way::Change => guide.ask_changes(form),
        Way::File => guide.ask_file(form),
    }
}

/// Refuses starts that would make no campaign.
pub fn try_starts(
    draft: &mut Draft,
    maps: &MapKit,
    map: &Map,
    starts: &[SectionId],
    trial: Trial,
) -> Result<(), Refusal> {
    HouseGuide::new(draft, maps, map, starts, trial).check()?;
    let unseated = draft.factions.iter().zip(draft.faction_names()).find(|(keys, _)| keys[maps.start.key].is_null());
    unseated.map_or(Ok(()), |(_, name)| {
        unreadable(format!("that leaves {name} no room to start in; choose places further apart"))
    })
}

struct HouseGuide<'a> {
    draft: &'a mut Draft,
    info: &'a Info,
    maps: &'a MapKit,
    map: &'a Map,
    starts: &'a [SectionId],
    trial: Trial<'a>,
    scale: Scale,
}

impl<'a> HouseGuide<'a> {
    fn new(draft: &'a mut Draft, maps: &'a MapKit, map: &'a Map, starts: &'a [SectionId], trial: Trial<'a>) -> Self {
        let mut values = maps.rules.style_options(draft.file["style"].as_str());
        values.extend(draft.options.clone());
        let scale = Scale { sections: map.ids().len(), factions: draft.factions.len(), values };
        Self { draft, info: maps.rules, maps, map, starts, trial, scale }
    }

    fn ask_file(&mut self, form: &mut Form) -> Result<(), Halt> {
        let path = form.line("the path of the file", None)?;
        let file = (self.trial.load)(Wanted::Table, &path).map_err(Refusal::Unreadable)?;
        self.draft.file["house"] = path.into();
        // The setup's options stand over the file's, which a default that was only accepted should not.
        for (_, option) in self.info.house_options() {
            let default = option.default(&self.scale);
            let usual = default.pointer("/0/1").unwrap_or(&default);
            self.draft.options.retain(|key, value| key != option.key || value != usual);
        }
        let mut options = self.options_in(&file);
        options.extend(self.draft.options.clone());
        self.seat(&options.into());
        Ok((self.trial.create)(&self.draft.source()).map_err(|mistakes| Refusal::Unreadable(mistakes.to_string()))?)
    }

    /// Those that can be read. The trial lists the file's mistakes.
    fn options_in(&self, file: &Source) -> serde_json::Map<String, Json> {
        let mut options = serde_json::Map::new();
        let _ = file.read(|file| {
            file.get("options")?.table(|keys| {
                let given =
                    |(_, option): (_, &OptionSpec)| Some((option.key.into(), option.read(keys.get(option.key)?)?));
                options.extend(self.info.house_options().filter_map(given));
                Some(())
            })
        });
        options
    }

    fn seat(&mut self, options: &Json) {
        for (faction, seat) in self.draft.factions.iter_mut().zip((self.maps.seats)(self.map, self.starts, options)) {
            faction[self.maps.start.key] = seat;
        }
    }

    fn ask_changes(&mut self, form: &mut Form) -> Result<(), Halt> {
        let options = self.info.house_options().map(|(_, option)| option).collect_vec();
        let topics = [(WORTH, "what one place adds to its owner's score"), (BONUS, "extra points in a battle")]
            .into_iter()
            .chain((self.scale.factions > 2).then_some((TEAMS, "factions that are allies for good, and win together")))
            .chain(options.iter().map(|option| (option.key, option.term.help)))
            .collect_vec();
        let hint = |topic: &String| topics.iter().find(|(id, _)| id == topic).map_or("", |(_, help)| help).into();
        let choice = || Choice::new("what to change", topics.iter().map(|&(id, _)| id.to_owned())).hint(&hint);
        for number in 0.. {
            let Some(topic) = form.about(Topic::Change, number).maybe("nothing more", choice())? else { break };
            match options.iter().find(|option| option.key == topic) {
                Some(option) => {
                    let value = option.ask_plainly(form, &self.scale)?;
                    self.scale.values.insert(topic.clone(), value.clone());
                    self.draft.options.insert(topic, value);
                }
                None if topic == WORTH => self.ask_worth(form)?,
                None if topic == BONUS => self.ask_bonus(form)?,
                None => self.ask_teams(form)?,
            }
            self.check()?;
        }
        Ok(self.check()?)
    }

    /// Refuses an answer where it is given. Nobody has seen the setup file, so its lines are left out.
    fn check(&mut self) -> Result<(), Refusal> {
        self.seat(&self.draft.options.clone().into());
        (self.trial.create)(&self.draft.source()).map_err(|mistakes| Refusal::Unreadable(mistakes.errors().join("; ")))
    }

    fn ask_worth(&mut self, form: &mut Form) -> Result<(), Halt> {
        let map = &form.names.map;
        let hint = |at: &SectionId| map[*at].terrain.id().into();
        let section = &map[form.choose(Choice::new("the place", map.ids()).hint(&hint))?];
        let worth = form.amount_or("its worth", 0..=MOST_WORTH, section.place.worth)?;
        self.draft.file["places"][section.id.as_str()] = json!({ "worth": worth });
        Ok(())
    }

    fn ask_bonus(&mut self, form: &mut Form) -> Result<(), Halt> {
        let (book, names) = (self.info.book(self.draft.file["style"].as_str()), form.names);
        let (of_all, of_armies): (Vec<_>, Vec<_>) =
            book.rules.iter().filter(|rule| rule.points.is_some()).partition(|rule| rule.when.army.is_empty());
        let is_published = |name: &str| book.rules.iter().any(|rule| rule.is_called(name));
        let new = common_bonuses().into_iter().filter(|rule| !is_published(&rule.name)).collect_vec();
        let bonuses = of_all.into_iter().chain(&new).chain(of_armies).collect_vec();
        let named = |name: &String| bonuses.iter().copied().find(|rule| rule.name == *name);
        let hint = |name: &String| {
            let words = named(name).map(|rule| rule.words(&book.vocabulary, names)).unwrap_or_default();
            if is_published(name) { format!("now {words}") } else { format!("new, such as {words}") }
        };
        let name = form.choose(Choice::new("the bonus", bonuses.iter().map(|rule| rule.name.clone())).hint(&hint))?;
        let mut rule = saved(named(&name).ok_or(Halt::Paused)?);
        let usual = rule["points"].as_str().map_or_else(|| rule["points"].to_string(), String::from);
        let typed = form.line("its points, as 200 or 10%; 0 does without the rule", Some(&usual))?;
        rule["points"] = match typed.parse::<i64>() {
            Ok(points) => points.into(),
            Err(_) if typed.ends_with('%') => typed.into(),
            Err(_) => return unreadable("type a whole number, or a percentage"),
        };

        self.draft.list("rule").retain(|earlier| earlier["name"] != name);
        self.draft.list("drop").retain(|earlier| *earlier != name);
        if rule["points"] != 0 {
            self.draft.list("rule").push(rule);
        } else if is_published(&name) {
            self.draft.list("drop").push(name.into());
        }
        Ok(())
    }

    fn ask_teams(&mut self, form: &mut Form) -> Result<(), Halt> {
        let mut teams: Vec<(String, Vec<String>)> = Vec::new();
        for faction in self.draft.faction_names().map(String::from).collect_vec() {
            let prompt = format!("the team of {faction}");
            let offered = teams.iter().map(|(name, _)| name.clone()).chain([NEW_TEAM.into()]);
            let Some(team) = form.maybe("it plays alone", Choice::new(&prompt, offered))? else { continue };
            match teams.iter_mut().find(|(name, _)| *name == team) {
                Some((_, members)) => members.push(faction),
                None => {
                    let usual = format!("Team {}", teams.len() + 1);
                    teams.push((form.text("the team's name", Some(&usual))?, vec![faction]));
                }
            }
            self.set_teams(&teams);
            self.check()?;
        }
        self.set_teams(&teams);
        Ok(())
    }

    fn set_teams(&mut self, teams: &[(String, Vec<String>)]) {
        let table = |(name, factions): &(String, Vec<String>)| json!({ "name": name, "factions": factions });
        *self.draft.list("team") = teams.iter().map(table).collect::<Vec<Json>>();
    }
}

/// Those that clubs add most often, each with a figure to suggest.
fn common_bonuses() -> [Rule; 3] {
    let bonus = |name: &str, points| Rule { name: name.into(), points: Some(Points::Flat(points)), ..Rule::default() };
    let for_role = |name, role| {
        let mut rule = bonus(name, 100);
        rule.when.role = Some(role);
        rule
    };
    [
        for_role("Attacker", Role::Attacker),
        for_role("Defender", Role::Defender),
        Rule { per: Some(Per::Behind), ..bonus("Underdog", 25) },
    ]
}
