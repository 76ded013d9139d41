//! What the bots of both tile campaigns share.
