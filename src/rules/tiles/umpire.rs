//! The overrulings that both tile campaigns share.
