//! A line that tells how a game ended, among the lines around it.

use super::Conversation;
use crate::{
    form::{Command, FormId},
    message::{
        Fate, Passed, ReadLine,
        context::Previous,
        layout::Clean,
        results::Told,
        unreadable,
        words::{Role, Scene, Word, has, text_of},
    },
    names::Named,
};

impl Conversation<'_> {
    /// `None` if the line is no result, and is to be read for orders.
    pub(super) fn result(&mut self, scene: &Scene, words: &[Word], clean: &Clean) -> Option<Fate> {
        let forms = &scene.view.forms;
        if clean.comment || !forms.iter().any(|form| matches!(form, FormId::Result(_))) {
            return None;
        }
        let told = Told::read(&text_of(words), scene, &self.resolver.game, self.context.voice.player)?;
        let takes_orders = !scene.view.asked.is_empty() || forms.iter().any(|form| form.subject().is_some());
        let may_be_order = takes_orders && (has(words, &[Role::Verb]) || told.sides().count() < 2);
        if told.has_unknown_word() && (may_be_order || self.resolver.sender.is_some()) {
            return None;
        }
        self.current.trace.has_words = true;
        if self.resolver.sender.is_some() {
            return Some(Fate::Passed(Passed::ClubCommand("result")));
        }
        let read = told.resolve(scene);
        let battle = read.as_ref().ok().map(|result| FormId::Result(result.battle));
        let earlier = self.lines.iter().find_map(|line| Some((line.number, result_in(line, battle.as_ref()?)?)));
        let fate = self.give_by(
            scene,
            |resolver| {
                let result = read?;
                let battle = result.battle.name(scene.names());
                match (result.command(&resolver.game), earlier) {
                    (Ok((command, _)), Some((_, given))) if command == given => Ok(()),
                    (_, Some((line, _))) => unreadable(format!("line {line} gives battle {battle} a result already")),
                    (Ok((command, notes)), None) => resolver.enter(scene, command, None, notes),
                    (Err(refusal), None) => Err(refusal),
                }
            },
            |_| {},
        );
        // So that "just kidding" on the next line takes it back.
        self.context.voice.has_ordered = true;
        self.context.previous = Previous::Order { is_open: false };
        Some(fate)
    }
}

fn result_in(line: &ReadLine, battle: &FormId) -> Option<Command> {
    let mut commands = line.kept().iter().map(|kept| &kept.command);
    commands.find(|command| matches!(command, Command::Enter { form, .. } if form == battle)).cloned()
}
