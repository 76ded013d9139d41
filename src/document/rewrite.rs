//! A file that is read as the TOML which it stands for, with each mistake shown in the file itself.

use super::{Diagnosis, Diagnostics, Read, Source, Table, parse, write_table};
use serde_json::Value as Json;
use std::ops::Range;

#[derive(Default)]
pub struct Rewrite {
    toml: String,
    /// Where each table starts in the TOML, and what it was made from.
    origins: Vec<(usize, Range<usize>)>,
}

impl Rewrite {
    /// `header` is a line such as `[[row]]`, or empty for the top.
    pub fn add(&mut self, header: &str, table: &Json, origin: Range<usize>) {
        self.origins.push((self.toml.len(), origin));
        self.toml.extend([header, "\n"]);
        write_table(&mut self.toml, "", table);
    }

    fn origin(&self, span: Range<usize>) -> Option<Range<usize>> {
        self.origins.iter().rfind(|(start, _)| *start <= span.start).map(|(_, origin)| origin.clone())
    }
}

impl Source {
    /// Like [`Self::read`], on what `rewrite` makes of the file.
    pub fn read_rewritten<T>(
        &self,
        rewrite: impl FnOnce(&Self, &Diagnostics) -> Option<Rewrite>,
        reader: impl FnOnce(&Table) -> Option<T>,
    ) -> Result<Read<T>, Diagnosis> {
        let rewrite = self.scan(|notes| rewrite(self, notes))?.value;
        let problems = Diagnostics::default();
        let value = parse(&rewrite.toml, &problems).and_then(|root| Table::new(&root, None, &problems).read(reader));
        problems.relocate(|span| rewrite.origin(span));
        self.conclude(value, problems)
    }
}
