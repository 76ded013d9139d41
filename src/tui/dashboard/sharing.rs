//! What leaves the dashboard: reports, reminders and receipts, to the clipboard or a file.

use super::{Dashboard, Dialog, Menu, dialogs::handout::Handout};
use crate::{
    engine::{Audience, Page, Viewer},
    form::{BattleId, Choice, Form, Halt, Refusal},
    names::{FactionId, Named},
    picture::{ClubPicture, MapPainter},
    post,
    report::{self, Format},
    save::Error,
};
use std::path::PathBuf;

/// Offered among the formats.
const PICTURE: &str = "map";

/// In bytes. Termux and older versions of kitty drop what is longer (OSC 52 in 8 KB of base64).
const SURE_TO_COPY: usize = 6_000;
/// The 100,000 bytes of base64 that hterm takes, which others have adopted.
const LONGEST_COPY: usize = 74_994;

#[derive(Clone, Copy)]
pub struct Report {
    turn: u32,
    reader: Option<FactionId>,
    /// `None` is the map as a picture.
    format: Option<Format>,
}

impl Dashboard {
    fn club_format(&self) -> Format {
        post::club_format(self.file.campaign())
    }

    /// A finished turn's, until the next is under way.
    pub(super) fn wanted_report(&self) -> Report {
        let turn = if self.past.is_some() { self.view.turn } else { post::turn_to_report(self.file.campaign()) };
        Report { turn, reader: None, format: Some(self.club_format()) }
    }

    pub(super) fn change_format(&mut self) {
        if let Some(report) = self.handout().and_then(|handout| handout.report) {
            self.make_report(Report { format: report.format.map(Format::next), ..report });
        }
    }

    /// Keeps the format of the report that has just gone out. A save that cannot be written must not stop a report.
    fn remember_format(&mut self) {
        let used = self.handout().and_then(|handout| handout.report?.format);
        let Some(format) = used.filter(|&used| used != self.club_format() && self.user.organizes()) else { return };
        let saved = self.file.change(|campaign| {
            campaign.remember_report_format(format.id());
            Ok(())
        });
        self.follow_others();
        if let Err(error) = saved {
            self.warning = Some(format!("The format is not remembered: {error}"));
        }
    }

    pub(super) fn report_form(&self, form: &mut Form) -> Result<Report, Halt> {
        let formats = std::iter::successors(Some(self.club_format()), |format| Some(format.next()));
        let formats = formats.take(Format::ALL.len()).map(Format::id).chain(self.user.organizes().then_some(PICTURE));
        let format = form.choose(Choice::new("the format", formats.map(String::from)))?;
        let readers = self.view.names.faction_ids().filter(|&faction| self.viewer().sees(Audience::Only(faction)));
        let reader = form.maybe("everyone", Choice::new("who it is for", readers))?;
        let live = self.file.campaign();
        let turn = form.amount("the turn", live.first_turn()..=live.game().turn(), self.wanted_report().turn)?;
        Ok(Report { turn, reader, format: Format::with_id(&format) })
    }

    fn report_handout(
        &self,
        Report { turn, reader, format }: Report,
        picture: Option<&ClubPicture>,
    ) -> Result<Handout, Refusal> {
        let campaign = self.file.campaign();
        let whose = reader.map_or("", |reader| &self.view.names.faction(reader).id);
        let name = format!("{} turn {turn} {whose}", campaign.name);
        let Some(format) = format else {
            let viewer = reader.map_or(Viewer::Public, Viewer::Faction);
            return Ok(Handout::picture(&name, MapPainter::of(campaign).on(picture).map_svg(campaign, turn, viewer)?));
        };
        let page = report::turn_page(campaign, turn, reader)?;
        let preview = Page { title: format!("{}, to go out as {}", page.title, format.id()), ..page };
        Ok(Handout::text(&name, preview, report::render(campaign, Some(turn), reader, format, picture)?, format))
    }

    pub(super) fn make_report(&mut self, report: Report) {
        let has_map = report.format.is_none_or(|format| format == Format::Html);
        let picture = if has_map { self.file.picture() } else { Ok(None) };
        match self.report_handout(report, picture.as_ref().ok().and_then(Option::as_ref)) {
            Ok(mut handout) => {
                handout.report = report.format.map(|_| report);
                self.hand_out(handout);
            }
            Err(refusal) => return self.show_error(refusal),
        }
        if let Err(warning) = picture {
            self.notify(format!("Note: {warning}."));
        }
    }

    fn hand_out(&mut self, handout: Handout) {
        let is_picture = !handout.is_text();
        self.dialogs = vec![Dialog::Handout(handout)];
        if is_picture {
            self.ask_for_file();
        }
    }

    pub(super) fn copy_handout(&mut self) {
        let Some((piece, number, total)) = self.handout().map(Handout::next_piece) else { return };
        let otherwise = if self.user.organizes() { "f writes a file" } else { "`ssh HOST report` prints it" };
        let size = piece.len();
        let too_long = format!("At {} KB, this is too long for", size.div_ceil(1000));
        if size > LONGEST_COPY && self.user.organizes() {
            self.ask_for_file();
            return self.notify(format!("{too_long} a terminal's clipboard. Write it to a file instead."));
        } else if size > LONGEST_COPY {
            return self.notify(format!("{too_long} a terminal's clipboard; {otherwise}."));
        }
        self.clipboard = Some(piece);
        self.remember_format();
        self.notify(match total {
            1 if size > SURE_TO_COPY => format!("Sent to the clipboard. {too_long} some terminals; {otherwise}."),
            1 => format!("Sent to the clipboard. If your terminal drops that, {otherwise}."),
            _ if number == total => format!("Sent the last of {total} messages to the clipboard."),
            _ => format!("Sent {number} of {total} messages to the clipboard; c sends the next."),
        });
    }

    /// The sheet as both sides may read it.
    pub(super) fn hand_out_sheet(&mut self, battle: BattleId) {
        let Some(mut page) = self.campaign().view(Viewer::Public).sheet(self.game(), battle, self.now) else { return };
        self.wording.reword(&mut page);
        let format = Some(self.club_format()).filter(|&format| format != Format::Html).unwrap_or_default();
        let content = format.write(&page);
        self.hand_out(Handout::text(&format!("battle {}", battle.name(&self.view.names)), page, content, format));
    }

    pub(super) fn remind(&mut self, only: Option<FactionId>) {
        let view = self.campaign().view_to_pass_on(only);
        self.hand_out(Handout::plain("reminder", report::reminder(&self.campaign().name, &view, only, self.now)));
    }

    pub(super) fn show_receipt(&mut self, sender: String) {
        if let Some((_, page)) = self.receipts.iter().find(|(to, _)| *to == sender) {
            self.hand_out(Handout::plain(&format!("receipt {sender}"), page.clone()));
        }
    }

    fn handout(&mut self) -> Option<&mut Handout> {
        if let Some(Dialog::Handout(handout)) = self.dialogs.first_mut() { Some(handout) } else { None }
    }

    pub(super) fn ask_for_file(&mut self) {
        if let Some(name) = self.handout().map(|handout| handout.file_name.clone()) {
            self.open_menu(Menu::File(name));
        }
    }

    pub(super) fn write_handout(&mut self, path: PathBuf) {
        let allowed = self.user.actor.must_organize().map_err(Error::from);
        let Some(handout) = self.handout() else { return };
        match allowed.and_then(|()| handout.write(&path)) {
            Ok(()) => {
                self.remember_format();
                self.dialogs.clear();
                self.notify(format!("Wrote {}.", std::path::absolute(&path).unwrap_or(path).display()));
            }
            Err(error) => self.show_error(error),
        }
    }
}
