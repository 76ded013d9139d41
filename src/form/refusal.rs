//! Why a command changed nothing.

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the campaign is over; undo takes back its last step")]
    Over,
    #[error("only the organizer can do that")]
    Forbidden,
    #[error("this seat has been revoked, or was never given; ask the organizer")]
    Revoked,
    /// The rules forbid it.
    #[error("{reason} ({rule})")]
    Illegal { rule: &'static str, reason: String },
    /// It could be legal at another time.
    #[error("{0}")]
    NotNow(String),
    /// The words or values do not fit the form.
    #[error("{0}")]
    Unreadable(String),
    /// An order does not say which of a faction's pieces it is for.
    #[error("which {noun}? Write its number before the order, as in \"{faction} 1 hold\"")]
    WhichPiece { noun: String, faction: String },
    /// The saved history does not fit the saved position.
    #[error("the save's history is damaged: {0}")]
    Damaged(String),
}

/// The rules forbid it.
pub fn illegal<T, E: From<Refusal>>(rule: &'static str, reason: impl Into<String>) -> Result<T, E> {
    Err(Refusal::Illegal { rule, reason: reason.into() }.into())
}

/// It could be legal at another time.
pub fn not_now<T, E: From<Refusal>>(reason: impl Into<String>) -> Result<T, E> {
    Err(Refusal::NotNow(reason.into()).into())
}

/// The words or values do not fit the form.
pub fn unreadable<T, E: From<Refusal>>(reason: impl Into<String>) -> Result<T, E> {
    Err(Refusal::Unreadable(reason.into()).into())
}
