//! Tests of single functions. In `src` they would have the whole library compiled a second time.

mod armies;
mod dice;
mod json;
mod names;
mod patches;
mod plain_text;
mod scrolling;
mod sorting;
mod text;
mod toml_writing;
mod words;
