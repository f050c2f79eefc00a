use std::fmt;
use std::path::{Path, PathBuf};

/// Something about a file that was read, but may not give the level that was meant. It prints as `file: message`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// The file that it is about.
    pub file: PathBuf,
    /// What it is about.
    pub kind: WarningKind,
    /// What was found, and the cure if there is one.
    pub message: String,
}

/// What a [`Warning`] is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum WarningKind {
    /// The level looks as if it were in centimetres.
    Scale,
    /// It looks as if it lay on its side.
    Up,
    /// Its triangles look as if they faced the wrong way.
    InsideOut,
    /// Something in the file was replaced by a simpler thing.
    Approximated,
    /// Something in the file was left out.
    Skipped,
    /// It has names by which an engine would take only a part of it as solid.
    CollisionNames,
    /// A cost is given to a name that nothing in the level has.
    UnknownCost,
}

impl Warning {
    pub(crate) fn new(file: &Path, kind: WarningKind, message: impl ToString) -> Self {
        Self { file: file.to_owned(), kind, message: message.to_string() }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.file.display(), self.message)
    }
}
