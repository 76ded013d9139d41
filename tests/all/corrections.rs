//! Browsing, searching and correcting the past.
