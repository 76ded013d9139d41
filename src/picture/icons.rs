//! The little drawings. Each is centred on 0, 0, outlined in ink, and at most about 30 pixels across.
//!
//! A part with no fill of its own takes the colour that the icon is drawn with. Those that are scattered by the hundred
//! have lines under a pixel wide, which are much quicker to draw.

use crate::engine::Symbol;
use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Icon {
    Site(Symbol),
    Castle,
    Base,
    Flame,
    Stakes,
    Star,
    Dot,
    Burst,
    Swords,
    Shield,
    Pin,
    Halo,
    Bridge,
    FallenBridge,
    Tree,
    Fir,
    Peak,
    Reeds,
    Grass,
    Dune,
    Stump,
    Crater,
    Wave,
    Compass,
}

/// As an id has it.
impl fmt::Display for Icon {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Site(symbol) => write!(formatter, "site{symbol:?}"),
            _ => write!(formatter, "{self:?}"),
        }
    }
}

impl Icon {
    pub fn markup(self) -> &'static str {
        match self {
            Self::Site(symbol) => site(symbol),
            Self::Castle => {
                r##"<path fill="#fbf7ec" d="M-15 14V-3h9v4h1.5V-7h9v8H6v-4h9v17z"/>
<path d="M-16.5-3l6-9 6 9zM4.5-3l6-9 6 9zM-6.5-7L0-17l6.5 10z"/>
<path fill="#33281c" stroke="none" d="M-3.5 14V9a3.5 3.5 0 0 1 7 0v5zM-11.5 1h2v4h-2zM9.5 1h2v4h-2zM-1-4h2v4h-2z"/>"##
            }
            Self::Base => {
                r##"<path fill="none" stroke-width="1.6" d="M9 2v-19"/><path d="M9-17h8v6H9zM-11 3a9 10 0 0 1 18 0z"/>
<path fill="#fbf7ec" d="M-16 14l3-11h26l3 11z"/><path stroke-width="2.5" d="M-9 8h4M-2 8h4M5 8h4"/>"##
            }
            Self::Flame => {
                r##"<path fill="#e2571e" d="M0 12C-11 12-11 2-7-4c0 3 1 4 2 4-1-6 2-10 6-13-1 6 4 7 4 12 1-1 2-2 2-4C12 3 10 12 0 12z"/>
<path fill="#ffd24a" stroke="none" d="M0 11c-6 0-5-6-1-10 0 3 5 4 5 7 0 2-2 3-4 3z"/>"##
            }
            Self::Stakes => {
                r##"<path fill="#c89a5b" d="M-11 12V-3l2.7-6 2.8 6v15zM-5.5 12V-6l2.7-6L0-6v18zM0 12V-6l2.8-6 2.7 6v18zM5.5 12V-3l2.8-6L11-3v15z"/>
<path stroke-width="1.8" d="M-12 5h24"/>"##
            }
            Self::Star => r##"<path fill="#f3c73f" d="M0-15l5 8 9.5 2.5-6 7.5.5 10L0 9.5-9 13l.5-10-6-7.5L-5-7z"/>"##,
            Self::Dot => r##"<circle r="4.5" fill="#33281c" stroke="#f6eeda"/>"##,
            Self::Burst => {
                r#"<path d="M0-18l4 7 7-4-1 8 8 1-5 6 5 6-8 1 1 8-7-4-4 7-4-7-7 4 1-8-8-1 5-6-5-6 8-1-1-8 7 4z"/>"#
            }
            Self::Swords => {
                r##"<path fill="#33281c" stroke="none" d="M-12-12l5 1.5L6 3.5 3.5 6-10.5-7zM12-12l-5 1.5L-6 3.5-3.5 6l14-13z"/>
<path stroke-width="2.4" d="M2 9l7-7M6 6l5 5M-2 9l-7-7M-6 6l-5 5"/>"##
            }
            Self::Shield => r#"<path d="M-10-10h20V1c0 6-5 9-10 11C-5 10-10 7-10 1z"/>"#,
            Self::Pin => {
                r#"<path stroke-width="1.5" d="M0 17C-3 11-12.5 5-12.5-4a12.5 12.5 0 0 1 25 0C12.5 5 3 11 0 17z"/>"#
            }
            Self::Halo => {
                r##"<circle cy="-2" r="18" fill="#fff6c4" stroke="#a8741a" stroke-width="2" stroke-dasharray="3 4"/>"##
            }
            Self::Bridge => {
                r##"<path fill="#e8d6ae" d="M-14 7V-2Q0-11 14-2v9H8a8 8 0 0 0-16 0z"/><path fill="none" d="M-14 1Q0-8 14 1"/>"##
            }
            Self::FallenBridge => {
                r##"<path fill="#8d8272" d="M-14 7V-2l9-4-1 4 2 1-4 8zM14 7V-2L6-6l1 4-3 2 4 7z"/>
<path stroke="#b3122e" stroke-width="2.5" d="M-4-9l8 8M4-9l-8 8"/>"##
            }
            Self::Tree => {
                r##"<path stroke="#4d5233" stroke-width=".85" d="M0 9V3m-4 1c-5 0-5-6-2-7-1-7 10-8 11-2 5 1 4 9-1 9z"/>"##
            }
            Self::Fir => {
                r##"<path stroke="#414b33" stroke-width=".85" d="M0 10V6m-6 0l3.5-5h-2L0-10 4.5 1h-2L6 6z"/>"##
            }
            Self::Peak => {
                r##"<path stroke="none" d="M-15 9L-6-3l2 1L1-11 15 9z"/><path stroke="none" fill="#8f8168" d="M1-11L15 9H4l2-5-5-5 2-4z"/>
<path fill="none" stroke="#54483a" d="M-15 9L-6-3l2 1L1-11 15 9"/>"##
            }
            Self::Reeds => {
                r##"<path fill="none" stroke="#4f6b57" d="M0 3v-9M-3 3l-2-7M3 3l2-7"/><path stroke="#5f8d9a" d="M-9 4H9M-5 7.5h9"/>"##
            }
            Self::Grass => {
                r##"<path fill="none" stroke="#968a60" stroke-width=".85" d="M0 2v-5M-2.5 2l-1.5-3M2.5 2L4-1"/>"##
            }
            Self::Dune => {
                r##"<path fill="none" stroke="#b39658" stroke-width="1.5" d="M-5 1h.1M0-2h.1M5 1h.1M0 3.5h.1"/>"##
            }
            Self::Stump => {
                r##"<path fill="none" stroke="#3d362f" stroke-width="1.5" d="M0 8V-7M0 1l-4-4v-3M0-2l4-3M-4 8h8"/>"##
            }
            Self::Crater => r##"<path fill="none" stroke="#968a70" stroke-width="1" d="M-5 0a5 2.5 0 1 1 4 2.4"/>"##,
            Self::Wave => r##"<path fill="none" stroke="#c6d6cd" d="M-12 0q4 3 8-2 4 5 8 0 4 5 8 2"/>"##,
            Self::Compass => {
                r##"<circle r="24" fill="none"/><circle r="20" fill="none" stroke-width=".6"/>
<path d="M-19-19L0-6l19-13L6 0l13 19L0 6l-19 13L-6 0z"/><path d="M0-40L6-6 40 0 6 6 0 40-6 6-40 0-6-6z"/>
<path fill="#33281c" stroke="none" d="M0-40L6-6 0 0zM40 0L6 6 0 0zM0 40L-6 6 0 0zM-40 0L-6-6 0 0z"/>"##
            }
        }
    }
}

fn site(symbol: Symbol) -> &'static str {
    match symbol {
        Symbol::Stones => {
            r##"<path fill="#b9b4a8" d="M-14 13l1-13 4-2 2 15zM7 13L8-1l5 1 1 13zM-5 13l1-22 4-5 4 4 1 23z"/>
<path fill="none" stroke="#a3281a" stroke-width="1.5" d="M-2-6l2 3 2-3M0-3v9M-2 3h4"/>"##
        }
        Symbol::Tower => {
            r##"<path fill="#e4dfd2" d="M-7 14l2-17h10l2 17zM-7.5-3v-4h15v4z"/><path fill="#6a5a8c" d="M-7-7l7-10 7 10z"/>
<path stroke-width="2.5" d="M0 1v2M0 10v3"/>"##
        }
        Symbol::Town => {
            r##"<path fill="#fbf7ec" d="M-4 13V-5h8v18zM-14 13V3h11v10zM3 13V4h11v9z"/>
<path fill="#a8583a" d="M-5-5l5-10 5 10zM-15.5 3l7-8 7 8zM1.5 4l7-7 7 7z"/><path stroke-width="2.5" d="M-8.5 9v3M8.5 8v1M0-2v1"/>"##
        }
        Symbol::Fort => {
            r##"<path fill="#c9c4b6" d="M-14 13V-9h3v3h3v-3h3v8h3v-3h4v3h3v-8h3v3h3v-3h3v22z"/>
<path fill="#33281c" d="M-3 13V8a3 3 0 0 1 6 0v5zM-9.5-1v3M9.5-1v3"/>"##
        }
        Symbol::Mine => {
            r##"<path fill="#b39b74" d="M-15 13Q-11-10 0-11 11-10 15 13z"/><path fill="#33281c" d="M-5 13V1H5v12z"/>
<path fill="none" stroke="#f0d9a0" stroke-width="2" d="M-6 12V0M6 12V0M-8 0H8"/>"##
        }
        Symbol::Factory => {
            r##"<path fill="#b5a79a" d="M-14 13V-2l7 4v-4l7 4v-4l6 4v-15h6v26z"/><path stroke-width="2.5" d="M-10 8h1M-3 8h1M4 8h1"/>
<path fill="#c8401a" d="M6-10h6v3H6z"/>"##
        }
        Symbol::Power => {
            r##"<circle r="13" fill="#48505c"/><path fill="#ffd93b" stroke="none" d="M3-11L-7 2h6l-2 9L7-3H1z"/>"##
        }
        Symbol::Shield => {
            r##"<path fill="#c4e6f5" stroke="#2c6f95" d="M-14 11V4a14 14 0 0 1 28 0v7z"/>
<path fill="#77808c" d="M-6 12l4-10h4l4 10zM-15 12h30"/><circle cy="-1" r="3" fill="#fff"/>"##
        }
        Symbol::Port => {
            r##"<path fill="#c8401a" d="M-4 1l-6 7v5l6-4h8l6 4V8L4 1z"/><path fill="#fbf7ec" d="M-4 9C-7-1-5-9 0-15 5-9 7-1 4 9z"/>
<circle cy="-4" r="2" fill="#56b4e9"/><path stroke-width="2" d="M-13 14h26"/>"##
        }
        Symbol::Spire => {
            r##"<path fill="#7d8594" d="M-15 14V6l3-4 2 3v-8l3-5 2 5v-4L0-18l5 11v6l3-5 2 5v7l3-3 2 4v7z"/>
<path stroke="#ffe27a" stroke-width="1.5" d="M0-6v2M0 1v2M0 8v2M-7 2v2M-7 8v2M7 3v2M7 9v2"/>"##
        }
        Symbol::Trenches => {
            r##"<path fill="none" stroke-width="5" d="M-13-2h5v-5h6v5h6v-5h6v5h3M-13 10h5V5h6v5h6V5h6v5h3"/>
<path fill="none" stroke="#d8c08a" stroke-width="2.4" d="M-13-2h5v-5h6v5h6v-5h6v5h3M-13 10h5V5h6v5h6V5h6v5h3"/>"##
        }
        Symbol::FlyingCastle => {
            r##"<path fill="#8a7a66" d="M-13 1h26l-5 6-3 0-4 9-5-8-4-1z"/><path fill="#d9cff0" d="M-10 1v-10h4v4h3v-8l3-5 3 5v8h3v-4h4v10z"/>
<path fill="#fff" stroke="#7d8594" d="M-16 11a3 3 0 0 1 2-5 4 4 0 0 1 7 1 2 2 0 0 1 0 4zM8 13a2.5 2.5 0 0 1 1-5 3.5 3.5 0 0 1 6 1 2 2 0 0 1 0 4z"/>"##
        }
        Symbol::Notice => {
            r##"<path fill="#fbf7ec" d="M0-12L12 0 0 12-12 0z"/><path stroke="#b3122e" stroke-width="3" d="M0-6v6M0 5.5v.1"/>"##
        }
    }
}
