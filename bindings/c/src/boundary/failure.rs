//! Errors and panics, as a code and a message.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use surefoot::Error;

/// How a call went.
#[repr(u32)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SurefootResult {
    Ok = 0,
    /// A pointer that is needed is NULL.
    NullPointer = 1,
    /// A number, an enum, an index or a text is not one of those allowed.
    InvalidValue = 2,
    /// An id names nothing in this world.
    StaleId = 3,
    /// The call is only for an agent that the host moves.
    NotHandedOver = 4,
    /// Saved bytes are cut short, damaged, newer, or for another level or body.
    Unreadable = 5,
    /// There would be more of something than the library holds.
    TooMany = 6,
    /// A bug in the library. If the call was changing the world, that refuses all but `surefoot_world_destroy`.
    Internal = 7,
    /// A chunk is missing, stale, damaged or not loaded. The message names it.
    Chunk = 8,
}

#[derive(Debug)]
pub struct Failure {
    pub code: SurefootResult,
    pub message: String,
}

pub type Outcome<T = ()> = Result<T, Failure>;

impl SurefootResult {
    pub fn because(self, message: impl Into<String>) -> Failure {
        Failure { code: self, message: message.into() }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::StaleId(_) => SurefootResult::StaleId,
            Error::NotHandedOver => SurefootResult::NotHandedOver,
            Error::Unreadable(_) => SurefootResult::Unreadable,
            Error::TooMany { .. } => SurefootResult::TooMany,
            Error::Chunk { .. } => SurefootResult::Chunk,
            _ => SurefootResult::InvalidValue,
        };
        code.because(error.to_string())
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs the body of a call, and lets no panic out.
pub fn attempt(call: impl FnOnce() -> Outcome) -> SurefootResult {
    let outcome = catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Err(SurefootResult::Internal.because(format!("a bug in Surefoot: {}", message.unwrap_or("unknown"))))
    });
    let Err(failure) = outcome else { return SurefootResult::Ok };
    // A thread that is ending may have no place left for the message.
    let _ = LAST_ERROR.try_with(|last| last.replace(CString::new(failure.message).unwrap_or_default()));
    failure.code
}

/// Why this thread's last failed call failed, or "". It is valid until the next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}
