//! A line that tells how a game ended, among the lines around it.

use super::Conversation;
use crate::{
    form::{Command, FormId, Refusal},
    message::{
        Fate, Passed, ReadLine,
        context::Previous,
        layout::Clean,
        resolve::Resolver,
        results::{GameResult, Told, recorded},
        unreadable,
        words::{Role, Scene, Word, has, text_of},
    },
    names::say,
};

impl Conversation<'_> {
    /// `None` if the line is no result, and is to be read for orders.
    pub(super) fn result(&mut self, scene: &Scene, words: &[Word], clean: &Clean) -> Option<Fate> {
        let forms = &scene.view.forms;
        if clean.comment || !forms.iter().any(FormId::is_result) {
            return None;
        }
        let is_free = scene.view.takes_any_game();
        let told = self.told(scene, words)?;
        let sides = told.sides().count();
        let takes_orders = !scene.view.asked.is_empty() || forms.iter().any(|form| form.subject().is_some());
        let may_be_order = takes_orders && (has(words, &[Role::Verb]) || sides < 2) || self.resolver.sender.is_some();
        // Nothing else would show that a game which nobody announced is missing.
        if told.has_unknown_word() && may_be_order && !(is_free && sides > 1) {
            return None;
        }
        self.current.trace.has_words = true;
        match self.resolver.sender {
            Some(_) if !is_free => return Some(Fate::Passed(Passed::ClubCommand("result"))),
            Some(sender) if sides > 1 && !told.factions().contains(&sender) => {
                return Some(Fate::refused(say!(scene.names(), "{} can report only its own games", sender)));
            }
            _ => {}
        }
        let fate = match told.resolve(scene) {
            Ok(result) if is_free => self.any_game(scene, &result),
            read => self.listed_game(scene, read),
        };
        // So that "just kidding" on the next line takes it back.
        self.context.voice.has_ordered = true;
        self.context.previous = Previous::Order { is_open: false };
        Some(fate)
    }

    fn told(&self, scene: &Scene, words: &[Word]) -> Option<Told> {
        let read = |words, writer| Told::read(&text_of(words), scene, &self.resolver.game, writer);
        if !scene.view.takes_any_game() {
            return read(words, self.context.voice.player);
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
