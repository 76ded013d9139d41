//! A piece's order: all the verbs and places of a clause make one, which may also say where the piece stands.

use super::{Desk, fitter::Fitter, places::section};
use crate::{
    engine::{Command, FormId, Named, Pick, PieceId, Refusal, Subject, Value},
    map::SectionId,
    message::{
        grammar::{Arg, Mark, Words},
        unreadable,
    },
};

/// A piece, and where it stands.
type Stand = (PieceId, SectionId);

impl Desk<'_> {
    pub(super) fn march(&mut self, mut fitter: Fitter, subject: Subject) -> Result<(), Refusal> {
        let (words, form) = (fitter.words, FormId::Order(subject));
        let stand =
            if let Subject::Piece(piece) = subject { words.scene.position(piece).map(|at| (piece, at)) } else { None };
        via_first(&mut fitter.args);
        let (values, mut left) = self.fill_path(&form, &fitter, stand)?;
        // The goal may be said twice, and an order that goes nowhere may say where it is carried out.
        match values.iter().rev().find_map(Pick::from_value) {
            Some(goal) => left.args.retain(|arg| arg.place.as_ref().is_none_or(|place| place.meanings != [goal])),
            None => {
                left.args.retain(|arg| !is_here(arg, stand));
                refuse_elsewhere(&left, subject, stand)?;
            }
        }
        left.refuse_leftovers()?;
        self.enter(words, Command::Enter { form, values }, Some(subject.faction()), left.notes)
    }

    /// "38 to 39" may open with where the piece stands, or with its first step. Returns what is left of `fitter` too.
    fn fill_path<'f>(
        &self,
        form: &FormId,
        fitter: &Fitter<'f>,
        stand: Option<Stand>,
    ) -> Result<(Vec<Value>, Fitter<'f>), Refusal> {
        let fill = |skipped: usize| {
            let mut left = Fitter { args: fitter.args[skipped..].to_vec(), ..fitter.clone() };
            Ok((self.game.fill(form, &mut left)?, left))
        };
        let whole: Result<_, Refusal> = fill(0);
        let (&[first, second, ..], Some(stand)) = (&fitter.args[..], stand) else { return whole };
        if first.mark == Mark::To || first.place.is_none() || second.place.is_none() {
            return whole;
        }
        if is_here(first, Some(stand)) && !whole.as_ref().is_ok_and(|(_, left)| left.args.is_empty()) {
            return fill(1);
        }
        let first_is_start = match &whole {
            Ok((_, left)) => left.args.first().is_some_and(|&left| std::ptr::eq(left, second)),
            Err(refusal) => {
                matches!(refusal, Refusal::Illegal { .. }) && fitter.verbs.is_empty() && fitter.args.len() == 2
            }
        };
        if second.mark == Mark::To && first_is_start { Err(wrong_start(fitter.words, stand, first)) } else { whole }
    }
}

fn is_here(arg: &Arg, stand: Option<Stand>) -> bool {
    arg.place.as_ref().zip(stand).is_some_and(|(place, (_, at))| place.meanings.contains(&at))
}

/// For an order that goes nowhere, and yet names another place.
fn refuse_elsewhere(left: &Fitter, subject: Subject, stand: Option<Stand>) -> Result<(), Refusal> {
    match left.args.first().zip(stand) {
        Some((arg, stand)) if arg.place.is_some() && arg.mark != Mark::To => Err(wrong_start(left.words, stand, arg)),
        _ if left.args.iter().any(|arg| arg.is_goal()) => {
            let name = subject.name(&left.words.known.names);
            unreadable(format!("{name} cannot both go there and do that; give it one order"))
        }
        _ => Ok(()),
    }
}

fn wrong_start(words: &Words, (piece, at): Stand, arg: &Arg) -> Refusal {
    let names = &words.known.names;
    let (name, stands) = (piece.name(names), names.map.title(at));
    match section(words, arg, &[], &mut Vec::new()) {
        Ok(typed) => Refusal::Unreadable(format!("{name} stands in {stands}, not {}", names.map.title(typed))),
        Err(refusal) => refusal,
    }
}

/// Takes out the places where the piece is said to stand, and refuses a wrong one.
pub fn check_start(fitter: &mut Fitter, piece: PieceId) -> Result<(), Refusal> {
    let (starts, others) = fitter.args.iter().partition::<Vec<&Arg>, _>(|arg| arg.is_start());
    fitter.args = others;
    let Some(at) = fitter.words.scene.position(piece) else { return Ok(()) };
    for start in starts {
        if section(fitter.words, start, &[at], &mut fitter.notes)? != at {
            return Err(wrong_start(fitter.words, (piece, at), start));
        }
    }
    Ok(())
}

/// "To 27 via 41 and 31" goes to 41 first.
fn via_first(args: &mut [&Arg]) {
    if let Some(via) = args.iter().position(|arg| arg.mark == Mark::Via)
        && args[via..].iter().all(|arg| arg.mark != Mark::To)
    {
        let goal = args[..via].iter().rposition(|arg| arg.mark == Mark::To).unwrap_or(via.saturating_sub(1));
        args[goal..].rotate_left(via - goal);
    }
}
