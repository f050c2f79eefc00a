use std::collections::BTreeMap;

use surefoot::Vec3;
use wasm_bindgen::JsValue;

use super::{Result, Thrown, camel_case, globals};

/// `Number.MAX_SAFE_INTEGER`.
const LARGEST_WHOLE: u64 = (1 << 53) - 1;

pub trait FromJs: Sized {
    /// `name` is for the error.
    fn from_js(value: &JsValue, name: &str) -> Result<Self>;
}

pub trait Read {
    fn read<T: FromJs>(&self, name: &str) -> Result<T>;
    fn read_bytes(&self, name: &str) -> Result<Vec<u8>>;
}

impl Read for JsValue {
    fn read<T: FromJs>(&self, name: &str) -> Result<T> {
        T::from_js(self, name)
    }

    fn read_bytes(&self, name: &str) -> Result<Vec<u8>> {
        if globals::is_typed_array(self) {
            Ok(globals::bytes(self)?)
        } else {
            Err(Thrown::mismatch(name, self, "a Uint8Array"))
        }
    }
}

/// An array or a typed array.
pub struct Numbers(pub Vec<f64>);

impl FromJs for Numbers {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        if globals::is_list(value) {
            Ok(Self(globals::numbers(value)?))
        } else {
            Err(Thrown::mismatch(name, value, "an array or a typed array"))
        }
    }
}

impl Numbers {
    pub fn in_threes(&self, name: &str) -> Result<&[[f64; 3]]> {
        let (groups, []) = self.0.as_chunks() else {
            return Err(Thrown::mismatch(&format!("the length of {name}"), &self.0.len().into(), "a multiple of 3"));
        };
        Ok(groups)
    }
}

/// The option that a string names.
pub fn choose<T: Copy>(value: &JsValue, name: &str, options: &[(impl AsRef<str>, T)]) -> Result<T> {
    let text = value.as_string();
    options.iter().find(|option| Some(option.0.as_ref()) == text.as_deref()).map(|option| option.1).ok_or_else(|| {
        let names: Vec<_> = options.iter().map(|option| format!("{:?}", option.0.as_ref())).collect();
        Thrown::mismatch(name, value, &format!("one of {}", names.join(", ")))
    })
}

pub type Reader<T> = fn(&mut Fields) -> Result<T>;

/// The properties of an object.
pub struct Fields<'a> {
    object: &'a JsValue,
    asked: Vec<String>,
}

impl<'a> Fields<'a> {
    /// Refuses a property that `read` does not ask for.
    pub fn read<T>(object: &'a JsValue, name: &str, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let keys = keys(object, name)?;
        let mut fields = Self { object, asked: Vec::new() };
        let value = read(&mut fields)?;
        match keys.iter().find(|key| !fields.asked.contains(key)) {
            Some(key) => Err(Thrown::type_error(&format!("{name} takes {}, but not {key}", fields.asked.join(", ")))),
            None => Ok(value),
        }
    }

    /// `field` is its name in Rust.
    pub fn get<T: FromJs>(&mut self, field: &str) -> Result<T> {
        let key = camel_case(field);
        let value = globals::get(self.object, &key)?.read(&key);
        self.asked.push(key);
        value
    }

    /// Goes on with the reader that the property `tag` names.
    pub fn variant<T>(&mut self, tag: &'static str, readers: &[(&str, Reader<T>)]) -> Result<T> {
        choose(&self.get(tag)?, tag, readers)?(self)
    }
}

fn keys(object: &JsValue, name: &str) -> Result<Vec<String>> {
    if object.is_object() && !globals::is_list(object) {
        Ok(globals::keys(object)?)
    } else {
        Err(Thrown::mismatch(name, object, "an object"))
    }
}

impl FromJs for f32 {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        value.as_f64().map(|number| number as f32).ok_or_else(|| Thrown::mismatch(name, value, "a number"))
    }
}

macro_rules! whole_numbers {
    ($($type:ty),*) => {$(
        impl FromJs for $type {
            fn from_js(value: &JsValue, name: &str) -> Result<Self> {
                let largest = u64::from(Self::MAX).min(LARGEST_WHOLE);
                let whole = value.as_f64().filter(|number| number.fract() == 0.0 && (0.0..=largest as f64).contains(number));
                let refuse = || Thrown::mismatch(name, value, &format!("a whole number from 0 to {largest}"));
                whole.map(|number| number as Self).ok_or_else(refuse)
            }
        }
    )*};
}

whole_numbers!(u8, u32, u64);

impl FromJs for i32 {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        let whole = value.as_f64().filter(|&number| f64::from(number as Self) == number);
        whole.map(|number| number as Self).ok_or_else(|| Thrown::mismatch(name, value, "a whole number"))
    }
}

impl FromJs for JsValue {
    fn from_js(value: &JsValue, _: &str) -> Result<Self> {
        Ok(value.clone())
    }
}

impl FromJs for bool {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        value.as_bool().ok_or_else(|| Thrown::mismatch(name, value, "true or false"))
    }
}

impl FromJs for String {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        value.as_string().ok_or_else(|| Thrown::mismatch(name, value, "a string"))
    }
}

impl FromJs for Vec3 {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        let parts = match value {
            _ if globals::is_list(value) => globals::items(value)?,
            _ if value.is_object() => {
                vec![globals::get(value, "x")?, globals::get(value, "y")?, globals::get(value, "z")?]
            }
            _ => Vec::new(),
        };
        match parts.iter().map(JsValue::as_f64).collect::<Vec<_>>()[..] {
            [Some(x), Some(y), Some(z)] => Ok(Self::new(x as f32, y as f32, z as f32)),
            _ => Err(Thrown::mismatch(name, value, "three numbers, as [x, y, z] or { x, y, z }")),
        }
    }
}

impl<T: FromJs> FromJs for Option<T> {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        if value.is_null() || value.is_undefined() { Ok(None) } else { value.read(name).map(Some) }
    }
}

impl<T: FromJs> FromJs for Vec<T> {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        if !globals::is_list(value) {
            return Err(Thrown::mismatch(name, value, "an array"));
        }
        let name = format!("an item of {name}");
        globals::items(value)?.iter().map(|item| item.read(&name)).collect()
    }
}

impl<T: FromJs> FromJs for BTreeMap<String, T> {
    fn from_js(value: &JsValue, name: &str) -> Result<Self> {
        keys(value, name)?.into_iter().map(|key| Ok((key.clone(), globals::get(value, &key)?.read(&key)?))).collect()
    }
}
