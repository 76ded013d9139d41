//! House rules: reading them, changing one section's, and replacing them from a file.

use super::{
    Dashboard, Dialog, Menu, OnEnter,
    dialogs::{Editable, handout::Handout},
};
use crate::{
    engine::{Block, Page},
    form::{ClubCommand, Command, FormId, Pick, Value},
    map::SectionId,
    overrule,
    save::{self, Error},
    text::{capitalised, slug},
    tui::{
        pager::Pager,
        picker::{Stage, advance},
    },
};
use std::path::PathBuf;

pub const OVERRULE: FormId = FormId::Club(ClubCommand::Overrule);

impl Dashboard {
    pub(super) fn edit_section(&mut self, at: SectionId) {
        self.open_form(OVERRULE, vec![overrule::Common::Section.value(), at.value()]);
    }

    pub(super) fn show_house(&mut self) {
        self.show_page(self.game().house_page(), OnEnter::CloseOr(Editable::House));
    }

    pub(super) fn house_file_name(&self) -> String {
        format!("{}-house.toml", slug(&self.campaign().name))
    }

    pub(super) fn write_house(&mut self) {
        let text = self.game().house_file();
        let mut page = Page::new("The rules as a file");
        page.blocks.push(Block::Verbatim(text.lines().map(String::from).collect()));
        self.dialogs = vec![Dialog::Handout(Handout::file(self.house_file_name(), page, text))];
        self.ask_for_file();
    }

    /// The question for the file stays open below, so that a mended file can be read again.
    pub(super) fn compare_house(&mut self, path: PathBuf) {
        match self.house_differences(path) {
            Ok((line, changes)) => {
                let mut page = Page::new("Replace the house rules?");
                page.text("Finished turns and existing sheets stay as they are. What differs:");
                page.blocks.push(Block::List(changes.iter().map(|change| capitalised(change)).collect()));
                self.dialogs.push(Dialog::Page(Pager::new(page), OnEnter::Ask(Menu::HouseReason(line))));
            }
            Err(error) => self.show_error(error),
        }
    }

    /// The file as a command carries it, and what it would change.
    fn house_differences(&self, path: PathBuf) -> Result<(String, Vec<String>), Error> {
        self.user.actor.must_organize()?;
        let load = |wanted, name: &str| save::load(path.parent().unwrap_or(&path), wanted, name);
        let line = self.game().house_line(&save::read_source(&path)?, &load)?;
        let changes = self.game().house_changes(&line)?;
        Ok((line, changes))
    }

    pub(super) fn replace_house(&mut self, (line, reason): (String, String)) {
        let game = self.redacted_game();
        let picked = vec![overrule::Common::House.value(), Value::Text(line), Value::Text(reason)];
        match advance(picked, |filler| game.fill(&OVERRULE, filler)) {
            Ok(Stage::Done(values)) => self.send(Command::Enter { form: OVERRULE, values }),
            Ok(Stage::Asking(picker)) => self.dialogs = vec![Dialog::Form(OVERRULE, picker)],
            Err(refusal) => self.show_error(refusal),
        }
    }
}
