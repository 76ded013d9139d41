//! Whether a phrase is an order and nothing else. Words that are not known may stand only where they cannot turn its
//! sense: in a greeting, as a nickname, as a way of going somewhere, and as chatter at the end.

use super::Phrase;
use crate::{
    form::STAYING,
    message::words::{Role, Role::*, Scene, Word},
};

/// A longer phrase is talk.
const LONGEST: usize = 60;

fn idle(words: &[&Word]) -> usize {
    words.iter().filter(|word| word.is_idle()).count()
}

fn has(words: &[&Word], roles: &[Role]) -> bool {
    words.iter().any(|word| word.is(roles))
}

/// A phrase's words, parted at the first that says what is ordered.
struct Shape<'a> {
    lead: &'a [&'a Word],
    order: &'a [&'a Word],
    /// It is known which pieces are meant.
    has_subject: bool,
    moves_amounts: bool,
}

impl Phrase<'_> {
    /// `is_led` says that its subject stands before it.
    pub(super) fn is_plain(&self, scene: &Scene, is_led: bool) -> bool {
        if self.words.len() > LONGEST || self.hedge().is_some() || self.opens_with(&[Aside]) || self.is_courtesy() {
            return false;
        }
        let mut words: Vec<&Word> =
            self.words.iter().filter(|word| !word.is(&[Filler, Ground, Heading, Turn, Amend, Unit])).collect();
        words.pop_if(|last| last.role == Clock);
        // "Hi Sam"
        if let [greeting, name, ..] = words[..]
            && greeting.is(&[Greeting, Farewell])
            && name.role == Unknown
        {
            words.remove(1);
        }
        let Some(action) = words.iter().position(|word| word.is_predicate()) else {
            let is_heading = matches!(self.end, Some(Colon | Dash)) && words.iter().any(|word| word.is_subject());
            // "Army 3 sharpens its axes and marches". One strange word, or one about the ground, may be an order.
            let is_colour = self.leads_to_verb
                && scene.known.is_lenient
                && !scene.joins_verbs()
                && self.opens_with(&[Piece])
                && idle(&words) > 1
                && self.words.iter().all(|word| word.role != Ground);
            return (has(&words, &[Piece]) || is_heading)
                && (idle(&words) == 0 || is_colour)
                && !has(&words, &[Stranger, Farewell]);
        };
        // Whoever types a command is there to fix it.
        if !scene.known.is_lenient && idle(&words) > 0 {
            return false;
        }
        let (lead, order) = words.split_at(action);
        let has_subject = is_led || words.iter().any(|word| word.is_subject());
        let shape = Shape { lead, order, has_subject, moves_amounts: scene.moves_amounts() };
        let is_prophecy = !has_subject && !has(lead, &[Noun]) && order[0].is_value() && self.says(&["will"]);
        shape.lead_is_plain(is_led) && shape.order_is_plain(scene) && !is_prophecy
    }
}

impl Shape<'_> {
    fn has_value(&self) -> bool {
        self.order.iter().any(|word| word.is_value() || word.role == Foe)
    }

    fn has_goal(&self) -> bool {
        self.order.iter().any(|word| word.is_value() && word.mark == Some(To))
    }

    /// "300 from 1 to 2" is an order whatever verb it has.
    fn is_route(&self) -> bool {
        self.has_goal() && self.order.iter().any(|word| word.mark == Some(From))
    }

    fn lead_is_plain(&self, is_led: bool) -> bool {
        // "Sorry for attacking", "thanks for the attack", "refuses to move".
        let last = self.lead.iter().rfind(|word| !word.is(&[Article, Mine]));
        if self.order[0].role == Verb && last.is_some_and(|last| last.is(&[To, For, At, With, From])) {
            return false;
        }
        let subject = self.lead.iter().position(|word| word.is_subject() || word.is(&[Noun, Faction]));
        // Whatever comes before "I" or "please" is a remark of its own.
        let own =
            self.lead[..subject.unwrap_or(self.lead.len())].iter().rposition(|word| word.is(&[Me, Please, Request]));
        let start = own.unwrap_or(0);
        match subject {
            _ if has(&self.lead[start..], &[Stranger]) => false,
            Some(subject) => {
                opening_is_plain(&self.lead[start..subject]) && self.middle_is_plain(&self.lead[subject..])
            }
            None if own.is_some() || is_led => self.middle_is_plain(&self.lead[start..]),
            None => idle(self.lead) == 0 || self.is_nickname(),
        }
    }

    /// Between the subject and what it does.
    fn middle_is_plain(&self, middle: &[&Word]) -> bool {
        let Some(first) = middle.iter().position(|word| word.is_idle()) else { return true };
        let mut unknown = middle.iter().filter(|word| word.is_idle());
        let is_name = has(&middle[..first], &[Article]) || unknown.clone().all(|word| word.is_capitalised());
        match self.order[0].role {
            _ if idle(middle) > 3 || has(&middle[first..], &[Piece, Faction]) => false,
            Verb => is_name || unknown.all(|word| word.key.ends_with("ly")),
            // An unknown verb: "1 legs it to 37".
            _ => {
                let verb = &middle[first].key;
                let is_present = !verb.ends_with("ed") && (verb.ends_with("ing") || !has(middle, &[Be]));
                is_present && (self.order[0].mark == Some(To) || self.is_route())
            }
        }
    }

    /// "The Golden Host marches", "Ironjaws attack 37". "Bob attacks 37" and "the truce holds" are none.
    fn is_nickname(&self) -> bool {
        let name: Vec<&Word> = self.lead.iter().copied().filter(|word| word.is_idle()).collect();
        let action = self.order[0];
        let last = name[name.len() - 1];
        let opener = self.lead.iter().find(|word| !word.is(&[Greeting, Farewell, Polite])).map(|word| word.role);
        let is_proper = name.iter().all(|word| word.is_capitalised() && !word.has_apostrophe());
        let is_plural = last.key.ends_with('s') && !last.has_apostrophe();
        let is_aimed = action.mark == Some(To) || self.is_route() || action.role == Verb && self.has_value();
        let is_predicate = is_aimed || action.is_telling_verb() || action.text.contains(' ');
        match opener {
            _ if name.len() > 4 || has(self.lead, &[Date, Clock]) => false,
            Some(Mine) => is_aimed || is_predicate && (is_proper || is_plural),
            // "The elves are attacking" is news.
            Some(Article) if has(self.lead, &[Be]) => is_predicate && is_proper,
            Some(Article) => is_predicate && (is_proper || is_plural) || is_aimed && action.role == Verb,
            // "Grimgor leads the horde to 37", but not "Welcome to 37".
            _ if action.mark == Some(To) && has(self.lead, &[Article, Mine]) => {
                !has(self.lead, &[Be, Farewell, Polite])
                    && idle(self.order) == 0
                    && name.iter().all(|word| !word.key.ends_with("ed"))
            }
            _ if self.lead[0].is(&[Greeting, Polite]) && is_aimed && action.key == action.spelling() => true,
            _ if name.len() == 1 && (last.key.ends_with("ing") || self.is_route()) && action.is_value() => is_aimed,
            _ => {
                is_aimed && is_proper && !has(self.lead, &[Be]) && (name.len() > 1 || is_plural && action.role == Verb)
            }
        }
    }

    fn order_is_plain(&self, scene: &Scene) -> bool {
        let end = self
            .order
            .iter()
            .rposition(|word| word.is_predicate() || word.is_subject() || word.role == Foe)
            .unwrap_or(0);
        let (body, tail) = self.order.split_at(end + 1);
        let inner: Vec<&Word> = body.iter().copied().filter(|word| !word.is(&[Article, Mine])).collect();
        // "Moves past 37" does not move there, and "holds fearing attack" does not attack.
        let is_turned =
            inner.windows(2).any(|pair| pair[0].is_idle() && (pair[1].is_predicate() || pair[1].is(&[Piece])));
        let is_cut = body[end].guessed && body[end].role == Place && tail.first().is_some_and(|word| word.is_idle());
        let dangles = tail.last().is_some_and(|word| word.is(&[To, From, Via]));
        if is_turned || is_cut || dangles || idle(body) > 4 || has(self.order, &[Be]) {
            return false;
        }
        let verb = body.iter().find(|word| word.is(&[Verb, Same, Detail]));
        let is_noun = self.order[0].role == Verb && self.lead.last().is_some_and(|word| word.role == Article);
        match verb {
            // A place alone.
            None if !self.has_goal() => {
                let is_stated = has(self.lead, &[Be]) || body.iter().any(|word| word.is_marked(&[At, For, With]));
                idle(self.order) == 0
                    && (self.has_subject || self.moves_amounts || has(self.lead, &[Noun]) || !is_stated)
            }
            // A verb alone.
            Some(verb) if !self.has_subject && !self.has_value() => {
                let stays = STAYING.contains(&verb.spelling()) && !matches!(verb.spelling(), "wait" | "stand by");
                let is_answer = !scene.view.asked.is_empty() && !verb.travels() && !STAYING.contains(&verb.spelling());
                let is_told = has(self.lead, &[Noun, Faction]) && !verb.travels();
                idle(self.order) == 0 && (verb.is_telling_verb() || verb.role == Same || stays || is_answer || is_told)
            }
            _ if idle(tail) == 0 => true,
            // Chatter at the end.
            _ if self.has_subject => {
                self.has_value() || verb.is_some_and(|verb| verb.is_telling_verb() || verb.key.ends_with('s'))
            }
            _ => {
                let is_topic = is_noun || self.order[0].key.ends_with("ing") && !has(self.lead, &[Me, Noun]);
                let counts = body[end].role == Number && tail[0].is_idle() && tail[0].key.ends_with('s');
                !is_topic
                    && !counts
                    && !has(tail, &[Date])
                    && (verb.is_some() || !self.lead.is_empty() && idle(tail) < 2)
            }
        }
    }
}

/// Before the subject. A strange word directly before a piece may be a faction that is not known.
fn opening_is_plain(opening: &[&Word]) -> bool {
    let is_owned = opening.first().is_some_and(|word| word.is(&[Mine, Article]))
        || opening.last().is_some_and(|word| word.is(&[Mine, Article]));
    idle(opening) == 0 || opening[0].is(&[Greeting, Farewell, Polite]) || is_owned && idle(opening) <= 3
}
