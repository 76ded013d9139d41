//! What both tile campaigns ask of a map.
