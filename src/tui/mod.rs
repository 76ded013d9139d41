use crate::save::*;
pub enum Opening {
    Campaign(Box<SaveFile>),
    Picker(Folder),
}
pub fn run(_: Opening, _: bool) -> Result<(), Error> {
    Err(Error::Other("the dashboard is not built yet".into()))
}
