//! Bots play well, and from their own view.
