//! What is done for a faction whose general is away, or that never had one.

use super::{
    ClubChange, ClubGame,
    commands::{any_faction, remark},
    event::ClubEvent,
};
use crate::{
    dice::{Face, Stream},
    document::Table,
    engine::{Question, Setup, Viewer},
    form::{
        Actor, Choice, Command, Domain, Form, FormId, Halt, Issued, Pick, Reader, Refusal, Term, Terms, Word, terms,
    },
    map::SectionId,
    names::{FactionId, Named, Names, Subject},
};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

terms! {
    pub enum Cover {
        Defaults => Term::new("defaults", "no orders; its questions take their defaults").key('d').also(&["hold"]),
        Orders => Term::new("orders", "standing orders, given in every turn").key('o'),
        Bot => Term::new("bot", "a bot plays it").key('b'),
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum StandIn {
    Defaults,
    /// With semicolons between them.
    Orders(String),
    Bot,
}

impl StandIn {
    fn for_sections(verb: &Term, sections: &[SectionId], names: &Names) -> Self {
        let orders = sections.iter().map(|at| format!("{} {}", verb.id, at.name(names))).join("; ");
        if orders.is_empty() { Self::Defaults } else { Self::Orders(orders) }
    }

    /// From a `[[faction]]` of a setup file. `None` if the faction is not absent.
    pub(super) fn read(setup: &Setup, faction: &Table) -> Option<Self> {
        let read = |verb| {
            let sections = faction.items("standing").into_iter().filter_map(|node| setup.section(node));
            Self::for_sections(verb, &sections.collect_vec(), setup.names)
        };
        let stand_in = setup.standing_verb.map_or(Self::Defaults, read);
        faction.flag("absent").unwrap_or(stand_in != Self::Defaults).then_some(stand_in)
    }

    pub fn cover(&self) -> Cover {
        match self {
            Self::Defaults => Cover::Defaults,
            Self::Orders(_) => Cover::Orders,
            Self::Bot => Cover::Bot,
        }
    }

    pub fn words(&self) -> String {
        match self {
            Self::Orders(orders) => format!("standing orders: {orders}"),
            other => other.cover().term().help.into(),
        }
    }
}

fn clauses(orders: &str) -> impl Iterator<Item = &str> {
    orders.split(';').map(str::trim).filter(|clause| !clause.is_empty())
}

fn starts_with_one_of(verbs: &'static [Term], clause: &str, names: &Names) -> bool {
    Reader::new(&Word::split(clause)).name(Domain::Terms(verbs), &[], names) != Ok(None)
}

impl ClubGame {
    pub(super) fn absence_form(&self, form: &mut Form) -> Result<ClubChange, Halt> {
        let faction = any_faction(form)?;
        let cover = form.maybe(
            Cover::Defaults.term().help,
            Choice::new("what stands in", [Cover::Orders, Cover::Bot]).otherwise(&|_| Ok(())),
        )?;
        let stand_in = match cover {
            None => self.listed_sections(faction, form)?,
            Some(Cover::Defaults) => StandIn::Defaults,
            Some(Cover::Bot) => StandIn::Bot,
            Some(Cover::Orders) => {
                remark(form, "the orders (1 fortify; 2 hold)")?.map_or(StandIn::Defaults, StandIn::Orders)
            }
        };
        // They can only be checked while orders are taken, and those for a go only when that comes.
        let subjects = self.subjects_of(faction);
        if let (StandIn::Orders(orders), false) = (&stand_in, subjects.is_empty()) {
            // One that is illegal now may be legal in its turn, and this turn's secret orders are beside the point.
            let unordered = self.redacted(Viewer::Public);
            let go_verbs = self.game.view(Viewer::Public).go_verbs;
            for clause in clauses(orders).filter(|clause| !starts_with_one_of(go_verbs, clause, form.names)) {
                match unordered.read_standing(faction, &subjects, clause) {
                    Ok(_) | Err(Refusal::Illegal { .. }) => {}
                    Err(refusal) => return Err(refusal.into()),
                }
            }
        }
        Ok(ClubChange::Absence(faction, Some(stand_in)))
    }

    /// `away red 7 12`, where the rule set takes a list of sections for a standing order.
    fn listed_sections(&self, faction: FactionId, form: &mut Form) -> Result<StandIn, Halt> {
        let Some((verb, targets)) = self.game.standing_targets(faction) else { return Ok(StandIn::Defaults) };
        let prompt = format!("a section to {} while away", verb.id);
        let mut listed = Vec::new();
        while let Some(at) =
            form.maybe("no more", Choice::new(&prompt, targets.iter().copied().filter(|at| !listed.contains(at))))?
        {
            listed.push(at);
        }
        Ok(StandIn::for_sections(verb, &listed, form.names))
    }

    pub(super) fn mark_absence(&mut self, faction: FactionId, stand_in: Option<StandIn>) {
        self.announce(ClubEvent::Absence { faction, cover: stand_in.as_ref().map(StandIn::cover) });
        let absent = &mut self.club.absent;
        match stand_in {
            Some(stand_in) => absent.insert(faction, stand_in),
            None => absent.remove(&faction),
        };
    }

    fn subjects_of(&self, faction: FactionId) -> Vec<Subject> {
        self.subjects().into_iter().filter(|subject| subject.faction() == faction).collect()
    }

    /// "Red 1 hold", "1 hold", or "hold" for all of `subjects` that can.
    fn read_standing(&self, faction: FactionId, subjects: &[Subject], clause: &str) -> Result<Vec<Command>, Refusal> {
        let own = |command: Command| match &command {
            Command::Enter { form: FormId::Order(subject), .. } if subject.faction() == faction => Ok(vec![command]),
            _ => Err(Refusal::Unreadable(format!("{} is another faction's order", crate::text::quoted(clause)))),
        };
        let words = Word::split(clause);
        if clause.starts_with(|c: char| c.is_ascii_digit()) {
            return own(self.read_order(&Word::split(&format!("{} {clause}", self.game.names().faction(faction).id)))?);
        }
        let for_each = subjects.iter().map(|&subject| {
            let form = FormId::Order(subject);
            Ok(Command::Enter { values: self.fill(&form, &mut Reader::new(&words))?, form })
        });
        let (commands, mut refusals): (Vec<Command>, Vec<Refusal>) = for_each.partition_result();
        if !commands.is_empty() {
            return Ok(commands);
        }
        self.read_order(&words).map_err(|refusal| refusals.pop().unwrap_or(refusal)).and_then(own)
    }

    /// From the hidden dice, so that no player can work out a bot's orders, nor the public dice from them.
    fn luck(&self) -> u64 {
        self.secret().key(Stream::Hidden, self.turn()).face("bot", 0, Face::MAX).into()
    }

    /// Gives the orders that absent factions lack, as the phase is stepped.
    pub(super) fn order_for_absentees(&mut self, issued: Issued) {
        for (faction, stand_in) in self.club.absent.clone() {
            let lacking = self
                .view(Viewer::Faction(faction))
                .unordered()
                .filter(|subject| subject.faction() == faction)
                .collect::<Vec<_>>();
            let commands = match &stand_in {
                _ if lacking.is_empty() => continue,
                StandIn::Defaults => continue,
                StandIn::Bot => self.bot_commands(faction, self.luck()),
                StandIn::Orders(orders) => {
                    clauses(orders).flat_map(|clause| self.standing_or_lapsed(faction, clause)).collect()
                }
            };
            self.announce(ClubEvent::StoodIn { faction, cover: stand_in.cover() });
            for command in commands {
                if let Command::Enter { form: FormId::Order(subject), .. } = command
                    && lacking.contains(&subject)
                    && self.enter(&command, Issued { by: Actor::Faction(faction), ..issued }).is_ok()
                {
                    self.club.covered.insert(subject.value().id(self.game.names()), stand_in.cover());
                }
            }
        }
    }

    fn standing_or_lapsed(&mut self, faction: FactionId, clause: &str) -> Vec<Command> {
        self.read_standing(faction, &self.subjects_of(faction), clause).unwrap_or_else(|refusal| {
            self.announce(ClubEvent::StandingOrderLapsed {
                faction,
                order: clause.into(),
                reason: refusal.to_string(),
            });
            Vec::new()
        })
    }

    /// Answers the questions that are put to absent factions. Returns whether there was one.
    pub(super) fn answer_for_absentees(&mut self, issued: Issued) -> bool {
        let mut answered = false;
        while let Some((faction, stand_in, question)) = self.absentees_question() {
            let mark = self.events.len();
            let issued = Issued { by: Actor::Faction(faction), ..issued };
            self.announce(ClubEvent::StoodIn { faction, cover: stand_in.cover() });
            let read = |words: &str| self.read_answer(&question.label, &Word::split(words)).ok();
            let asked = |command: &Command| matches!(command, Command::Enter { form: FormId::Answer(label), .. } if *label == question.label);
            let chosen = match &stand_in {
                StandIn::Defaults => None,
                StandIn::Orders(orders) => clauses(orders).find_map(read),
                StandIn::Bot => self.bot_commands(faction, self.luck()).into_iter().find(asked),
            };
            let answer = chosen.or_else(|| read(&question.default));
            if answer.is_none_or(|answer| self.enter(&answer, issued).is_err()) {
                self.events.truncate(mark);
                break;
            }
            answered = true;
        }
        answered
    }

    fn absentees_question(&self) -> Option<(FactionId, StandIn, Question)> {
        self.questions().iter().find_map(|question| {
            let faction = question.faction?;
            Some((faction, self.club.absent.get(&faction)?.clone(), question.clone()))
        })
    }
}
