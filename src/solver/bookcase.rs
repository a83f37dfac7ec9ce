//! The store behind the opening book.

/// Where openers are kept between runs. The solver itself touches no file.
pub(crate) trait Bookcase: Send + Sync {
    /// What is stored under `key`. The first that is a word counts.
    fn look_up(&self, key: &str) -> Vec<String>;

    /// Stores an opener. A failure only costs time later.
    fn keep(&self, key: &str, opener: &str);

    /// Shows that an opener is being worked out, for as long as the result is held. Calling it
    /// reports that a share of the work, out of 1, has just been done.
    fn progress(&self) -> Box<dyn Fn(f64) + Sync>;
}
