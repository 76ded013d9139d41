//! Where each section is drawn.
