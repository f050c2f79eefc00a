use std::collections::BTreeMap;

use surefoot::Vec3;
use wasm_bindgen::{JsCast, JsValue};

use super::globals::Plain;

pub trait ToJs {
    fn to_js(&self) -> JsValue;
}

/// A plain object: `object!(key: Type = value)`.
macro_rules! object {
    ($($key:ident: $type:ty = $value:expr),*) => {{
        let object = $crate::js::ToJs::to_js(&std::collections::BTreeMap::<String, bool>::new());
        $(let object = $crate::js::with::<$type>(object, &$crate::js::camel_case(stringify!($key)), &$value);)*
        object
    }};
}

pub(crate) use object;

/// The same object, with one more property.
pub fn with<T: ToJs>(object: JsValue, key: &str, value: &T) -> JsValue {
    object.unchecked_ref::<Plain>().set(key, value.to_js());
    object
}

macro_rules! primitives {
    ($($type:ty),*) => {$(
        impl ToJs for $type {
            fn to_js(&self) -> JsValue {
                JsValue::from(*self)
            }
        }
    )*};
}

primitives!(bool, u8, u32, i32, f32, usize, &str);

impl ToJs for String {
    fn to_js(&self) -> JsValue {
        self.as_str().into()
    }
}

impl ToJs for JsValue {
    fn to_js(&self) -> JsValue {
        self.clone()
    }
}

impl ToJs for Vec3 {
    fn to_js(&self) -> JsValue {
        [("x", self.x), ("y", self.y), ("z", self.z)]
            .iter()
            .fold(Plain::new().into(), |all, (key, part)| with(all, key, part))
    }
}

impl<T: ToJs> ToJs for Option<T> {
    fn to_js(&self) -> JsValue {
        self.as_ref().map_or(JsValue::NULL, T::to_js)
    }
}

impl<T: ToJs> ToJs for Vec<T> {
    fn to_js(&self) -> JsValue {
        self.iter().map(T::to_js).collect::<Vec<_>>().into()
    }
}

impl<T: ToJs> ToJs for BTreeMap<String, T> {
    fn to_js(&self) -> JsValue {
        self.iter().fold(Plain::new().into(), |all, (key, value)| with(all, key, value))
    }
}
