//! JavaScript's values, in and out. Reading is strict, since a misspelt setting would otherwise do nothing.

mod declare;
mod globals;
mod read;
pub mod ts;
mod write;

pub use declare::{List, Maybe, Point, Vector, camel_case};
pub(crate) use declare::{choices, input, output, union, variants};
pub use read::{Fields, FromJs, Numbers, Read, Reader, choose};
use wasm_bindgen::prelude::*;
pub(crate) use write::object;
pub use write::{ToJs, with};

/// An exception on its way out.
pub struct Thrown(JsValue);

pub type Result<T> = std::result::Result<T, Thrown>;

impl Thrown {
    pub fn type_error(message: &str) -> Self {
        Self(globals::TypeError::new(message).into())
    }

    /// Worded as the library words a value that is out of range.
    pub fn mismatch(name: &str, value: &JsValue, expected: &str) -> Self {
        let shown = match value.as_string() {
            Some(text) => format!("{text:?}"),
            None if globals::is_list(value) => "a list".into(),
            None if value.is_object() => "an object".into(),
            None => globals::to_string(value).unwrap_or_default(),
        };
        Self::type_error(&format!("{name} is {shown}, but must be {expected}"))
    }
}

impl From<surefoot::Error> for Thrown {
    fn from(error: surefoot::Error) -> Self {
        Self(JsError::from(error).into())
    }
}

impl From<JsValue> for Thrown {
    fn from(exception: JsValue) -> Self {
        Self(exception)
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        thrown.0
    }
}
