//! A clause that may hold several entries for one form: "claim 12 and 13, and build a mine in 2".

use super::Resolver;
use crate::{
    form::{FormId, Pick, Refusal, Value},
    map::SectionId,
    message::{
        unreadable,
        words::{Role::*, Scene, Word, has},
    },
    names::{Subject, say},
    text::quoted,
};
use itertools::Itertools;

/// A smaller number beside a challenge may be a time or a day.
const SMALLEST_GAME: i64 = 100;

/// The words of each entry. One that has no verb goes on with that of the last, and with what that named.
fn entries(predicate: &[Word]) -> Vec<Vec<Word>> {
    let is_alike = |one: &Word, other: &Word| one.role == other.role || one.is_value() && other.is_value();
    let mut entries: Vec<Vec<Word>> = vec![Vec::new()];
    for word in predicate {
        match entries.last_mut().filter(|last| !last.iter().any(|known| is_alike(known, word))) {
            Some(last) => last.push(word.clone()),
            None => entries.push(vec![word.clone()]),
        }
    }
    // "Go and raid Bob"
    let is_vague = |word: &Word| word.spelling() == "go";
    if entries.len() > 1 && entries[0].iter().all(is_vague) {
        entries.remove(0);
    }
    for next in 1..entries.len() {
        if !has(&entries[next], &[Verb]) {
            let lacks = |word: &&Word| word.is(&[Verb, Detail]) && !has(&entries[next], &[word.role]);
            let carried = entries[next - 1].iter().filter(lacks).cloned().collect_vec();
            entries[next].splice(..0, carried);
        }
    }
    // "Put a mine in 2"
    for entry in entries.iter_mut().filter(|entry| has(entry, &[Detail])) {
        entry.retain(|word| !is_vague(word));
    }
    entries
}

impl Resolver<'_> {
    /// The answers to a question that comes again after each.
    pub(super) fn whole_go(&mut self, scene: &Scene, words: &[Word], label: &str, by: Subject) -> Result<(), Refusal> {
        // A price may be said along with what is bought.
        let is_price = |word: &&Word| word.is_amount() && word.is_marked(&[Unit, With]);
        // "Take 4 from 3" says only where the player sets out from.
        let is_own = |word: &Word| scene.ground_of(by.faction()).any(|at| word.places.contains(&at));
        let is_start = |word: &Word| word.is_value() && word.mark == Some(From) && is_own(word);
        let entries = entries(&words.iter().filter(|word| !is_price(word) && !is_start(word)).cloned().collect_vec());
        for (index, entry) in entries.iter().enumerate() {
            match self.part_of_go(scene, entry, label, by) {
                Err(refusal) if self.line_rolls() && index + 1 < entries.len() => {
                    return unreadable(format!("{refusal}; nothing after that was given"));
                }
                outcome => outcome?,
            }
        }
        Ok(())
    }

    fn part_of_go(&mut self, scene: &Scene, words: &[Word], label: &str, by: Subject) -> Result<(), Refusal> {
        let said = quoted(&words.iter().map(|word| &word.text).join(" "));
        if !self.game.questions().iter().any(|open| open.label == label) {
            let late = say!(scene.names(), "{said} comes too late: {} is asked nothing more", by);
            return if scene.ends_go(words) { Ok(()) } else { unreadable(late) };
        }
        if !has(words, &[Verb, Detail]) {
            return unreadable(format!("say what is to be done with {said}"));
        }
        let form = FormId::Answer(label.into());
        let fit = self.search(scene, &form, by).only(words, |_| false)?;
        // "Take 4 from Bob" must not take it from another.
        let foe = fit.left.iter().find(|word| word.role == Foe).and_then(|foe| foe.faction);
        if let Some((foe, at)) = foe.zip(fit.values.iter().find_map(SectionId::from_value))
            && !self.game.view(scene.view.viewer).panes.sections.iter().any(|it| it.id == at && it.owner == Some(foe))
        {
            return unreadable(say!(scene.names(), "{} does not belong to {}", Value::Section(at), foe));
        }
        self.enter_fit(scene, form, fit, by)
    }

    /// What a player arranges for its games. An entry that names no opponent is about the last one's.
    pub(super) fn arrange(&mut self, scene: &Scene, words: &[Word], by: Subject) -> Result<(), Refusal> {
        let form = FormId::Order(by);
        let mut foe = None;
        for mut entry in entries(words) {
            foe = entry.iter().find(|word| word.role == Foe).cloned().or(foe);
            entry.retain(|word| word.role != Foe);
            entry.extend(foe.clone());
            entry.iter_mut().for_each(|word| _ = word.mark.take_if(|mark| matches!(mark, At | To)));
            let whole = self.search(scene, &form, by).only(&entry, |_| false);
            // "Challenge Bob at 1500"
            let is_size = |word: &Word| word.number >= Some(SMALLEST_GAME) && word.mark != Some(With);
            let (mut sizing, rest): (Vec<Word>, Vec<Word>) = entry.into_iter().partition(is_size);
            let without_size = || self.search(scene, &form, by).only(&rest, |_| false);
            let size = scene.verb("size").filter(|_| whole.is_err() && !sizing.is_empty());
            let Some((size, fit)) = size.and_then(|size| Some((size, without_size().ok()?))) else {
                self.enter_fit(scene, form.clone(), whole?, by)?;
                continue;
            };
            self.enter_fit(scene, form.clone(), fit, by)?;
            sizing.insert(0, Word { verb: Some(size.clone()), ..Word::of(Verb) });
            sizing.extend(foe.clone());
            self.arrange(scene, &sizing, by)?;
        }
        Ok(())
    }
}
