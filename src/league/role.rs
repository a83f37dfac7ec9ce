//! Who a referee's key belongs to.

/// A member or a guest.
pub(crate) type PlayerId = i64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    Member(PlayerId),
    /// Came by a challenge link, and may play only challenges.
    Guest(PlayerId),
    Organiser,
}
