//! Importing, checking and generating maps.
