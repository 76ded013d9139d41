//! A line that tells how a game ended, among the lines around it.

use super::Conversation;
use crate::{
    form::{Command, FormId, Refusal},
    message::{
        Fate, Passed, ReadLine,
        clauses::Line,
        context::Previous,
        layout::Clean,
        resolve::Resolver,
        results::{GameResult, ResultLine, recorded, speaks_of_outcome},
        retraction::Retraction,
        unreadable,
        words::{Role, Scene, Word, has, text_of},
    },
    names::say,
};
use itertools::Itertools;

impl Conversation<'_> {
    /// `None` if the line is no result, and is to be read for orders.
    pub(super) fn result(&mut self, scene: &Scene, words: &[Word], clean: &Clean) -> Option<Fate> {
        let forms = &scene.view.forms;
        if clean.comment || !forms.iter().any(FormId::is_result) {
            return None;
        }
        let takes_any_game = scene.view.takes_any_game();
        let told = self.told(scene, words)?;
        let sides = told.sides().count();
        let takes_orders = !scene.view.asked.is_empty() || forms.iter().any(|form| form.subject().is_some());
        let may_be_order = takes_orders && (has(words, &[Role::Verb]) || sides < 2) || self.resolver.sender.is_some();
        // Nothing else would show that a game which nobody announced is missing.
        if told.has_unknown_word() && may_be_order && !(takes_any_game && sides > 1) {
            return None;
        }
        self.current.trace.has_words = true;
        match self.resolver.sender {
            Some(_) if !takes_any_game => return Some(Fate::Passed(Passed::ClubCommand("result"))),
            Some(sender) if sides > 1 && !told.factions().contains(&sender) => {
                return Some(Fate::refused(say!(scene.names(), "{} can report only its own games", sender)));
            }
            _ => {}
        }
        // "Sorry, Blue beat Red" must not leave the line above standing.
        let amends = clean.starred || words[0].key == "sorry" || has(words, &[Role::Amend, Role::Retract]);
        let above =
            self.games.iter().flatten().last().filter(|game| game.line == self.lines.last().map(|it| it.number));
        if amends && above.is_some_and(|game| game.line.is_some() && told.factions() == game.pair) {
            self.current.trace.undoes = Some(Retraction::TakesBackLast);
        }
        let fate = match told.resolve(scene) {
            Ok(result) if takes_any_game => self.any_game(scene, &result),
            read => self.listed_game(scene, read),
        };
        // So that "just kidding" on the next line takes it back.
        self.context.speaker.has_ordered = true;
        self.context.previous = Previous::Order { is_open: false };
        Some(fate)
    }

    /// Where games need no announcing, nothing else would show that one is missing. So talk of one is not passed over.
    pub(super) fn unread_game(&self, scene: &Scene, words: &[Word], line: &Line) -> Option<Refusal> {
        if !scene.view.takes_any_game() || has(words, &[Role::Later]) {
            return None;
        }
        // "Thanks Ann and Bob"
        let told = line.phrases.iter().filter(|phrase| !phrase.is_polite()).flat_map(|phrase| phrase.words);
        let names_two = told.filter_map(|word| word.faction).unique().count() > 1;
        // "Hope you win"
        let is_own = self.speaker().is_some() && !has(words, &[Role::Aside, Role::Farewell, Role::Condition]);
        let tells = (is_own || words.iter().any(|word| word.faction.is_some())) && speaks_of_outcome(&text_of(words));
        let told = tells.then(|| self.told(scene, words)).flatten().filter(|told| told.sides().count() == 1);
        if let Some(Err(fault)) = told.as_ref().and_then(ResultLine::stranger).map(|it| scene.names().find_faction(it))
        {
            return Some(Refusal::Unreadable(fault.to_string()));
        }
        let advice = "if this tells of a game, write it as \"Red beat Blue\" or \"Red v Blue draw\"";
        (names_two || tells).then(|| Refusal::Unreadable(advice.into()))
    }

    fn told(&self, scene: &Scene, words: &[Word]) -> Option<ResultLine> {
        let read = |words, writer| ResultLine::read(&text_of(words), scene, &self.resolver.game, writer);
        if !scene.view.takes_any_game() {
            return read(words, self.context.speaker.player);
        }
        // "Red: I beat Blue"
        let signed = match words {
            [name, colon, rest @ ..] if name.role == Role::Faction && colon.role == Role::Colon => {
                read(rest, name.faction).filter(|told| told.factions().len() > 1)
            }
            _ => None,
        };
        signed.or_else(|| read(words, self.speaker()))
    }

    /// A battle has one result, so a second line for it must say the same.
    fn listed_game(&mut self, scene: &Scene, read: Result<GameResult, Refusal>) -> Fate {
        let battle = read.as_ref().ok().map(|result| &result.form);
        let earlier = self.lines.iter().find_map(|line| Some((line.number, result_in(line, battle?)?)));
        let enter = |resolver: &mut Resolver| {
            let result = read?;
            match (result.command(&resolver.game), earlier, result.form) {
                (Ok((command, _)), Some((_, given)), _) if command == given => Ok(()),
                (_, Some((line, _)), FormId::Result(battle)) => {
                    unreadable(say!(scene.names(), "line {line} gives battle {} a result already", battle))
                }
                (command, ..) => command.and_then(|(command, notes)| resolver.enter(scene, command, None, notes)),
            }
        };
        self.give_by(scene, enter, |_| {})
    }

    /// What may be a game that is recorded already is only offered.
    fn any_game(&mut self, scene: &Scene, result: &GameResult) -> Fate {
        let games = self.games.get_or_insert_with(|| recorded(self.resolver.campaign, scene));
        let repeats = result.repeats(games, scene);
        if let Ok(Some(line)) = repeats {
            return Fate::Passed(Passed::SameGame(line));
        }
        let speaker = self.speaker();
        self.current.faction = speaker;
        let enter = |resolver: &mut Resolver| {
            let (command, notes) = result.command(&resolver.game)?;
            resolver.enter(scene, command, speaker, notes)
        };
        let fate = self.give_by(scene, |resolver| repeats.and_then(|_| enter(resolver)), |it| drop(enter(it)));
        let game = result.as_recorded(self.current.number).filter(|_| matches!(fate, Fate::Kept(_)));
        self.games.get_or_insert_default().extend(game);
        fate
    }
}

fn result_in(line: &ReadLine, battle: &FormId) -> Option<Command> {
    let mut commands = line.kept().iter().map(|kept| &kept.command);
    commands.find(|command| matches!(command, Command::Enter { form, .. } if form == battle)).cloned()
}
