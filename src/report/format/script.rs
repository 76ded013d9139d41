//! A script for an HTML page, with its style and its data.

use super::{html, inert};
use crate::engine::Page;
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

pub struct Script {
    pub code: &'static str,
    pub style: &'static str,
    /// The code reads it from the element with the id `data`.
    pub data: serde_json::Value,
}

impl Script {
    /// The page as HTML, with this script.
    pub fn write(&self, page: &Page) -> String {
        html::write(&inert::page(page), Some(self))
    }

    /// What a Content-Security-Policy needs to let this code run, and no other. A browser hashes it with plain line ends.
    pub(super) fn policy(&self) -> String {
        format!("; script-src 'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(self.code.replace("\r\n", "\n"))))
    }

    pub(super) fn elements(&self) -> String {
        let Self { code, style, data } = self;
        // These stand only in JSON's strings. Escaped, no text can end the element or be a mention.
        let data = data.to_string().replace('<', "\\u003c").replace('@', "\\u0040");
        format!(
            "<style>\n{style}</style>\n<script type=\"application/json\" id=\"data\">{data}</script>\n\
             <script type=\"module\">{code}</script>\n"
        )
    }
}
