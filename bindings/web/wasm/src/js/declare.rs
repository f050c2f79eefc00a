//! Declares a plain value once, for both its TypeScript type, which `tsify` writes, and its conversion.
//!
//! A type in a declaration is a Rust type with the name that TypeScript is to see. Keys are in camel case there.

use surefoot::Vec3;

/// These have namesakes in `types`.
pub type Point = Vec3;
pub type Vector = Vec3;
pub type List<T> = Vec<T>;
pub type Maybe<T> = Option<T>;

/// From the name of a field or of a variant.
pub fn camel_case(name: &str) -> String {
    let mut key = String::with_capacity(name.len());
    for (index, word) in name.trim_start_matches("r#").split('_').enumerate() {
        let (first, rest) = word.split_at(1);
        key += &if index == 0 { first.to_ascii_lowercase() } else { first.to_ascii_uppercase() };
        key += rest;
    }
    key
}

/// An enum of the library, as strings.
macro_rules! choices {
    ($(#[$meta:meta])* $name:ident { $($variant:ident),* }) => {
        const _: () = {
            $(#[$meta])*
            #[derive(tsify::Tsify)]
            #[serde(rename_all = "camelCase")]
            #[allow(dead_code, reason = "it is only declared")]
            enum $name { $($variant),* }

            const ALL: &[(&str, surefoot::$name)] = &[$((stringify!($variant), surefoot::$name::$variant)),*];

            impl $crate::js::FromJs for surefoot::$name {
                fn from_js(value: &wasm_bindgen::JsValue, name: &str) -> $crate::js::Result<Self> {
                    let options = ALL.iter().map(|&(text, option)| ($crate::js::camel_case(text), option));
                    $crate::js::choose(value, name, &Vec::from_iter(options))
                }
            }

            impl $crate::js::ToJs for surefoot::$name {
                fn to_js(&self) -> wasm_bindgen::JsValue {
                    let named = ALL.iter().find(|(_, option)| option == self);
                    $crate::js::ToJs::to_js(&named.map(|(text, _)| $crate::js::camel_case(text)))
                }
            }
        };
    };
}

/// An object that is passed in. What it `needs` and `takes` is in scope for what it `makes`; the latter as options.
/// It then `sets` the fields of that. One with a `tag` is a member of a [`union`].
macro_rules! input {
    (
        $(#[$meta:meta])* $name:ident => $type:ty;
        $(tag $tag:ident: $tag_type:tt;)?
        $(needs { $($(#[$need_meta:meta])* $need:ident: $need_type:ty,)* })?
        $(takes { $($(#[$take_meta:meta])* $take:ident: $take_type:ty,)* })?
        makes $make:expr;
        $(sets { $($(#[$set_meta:meta])* $set:ident: $set_type:ty,)* })?
    ) => {
        $(#[$meta])*
        #[derive(tsify::Tsify)]
        #[tsify(hashmap_as_object)]
        #[serde(rename_all = "camelCase")]
        #[allow(dead_code, reason = "it is only declared")]
        pub struct $name {
            $(#[tsify(type = $tag_type)] $tag: (),)?
            $($($(#[$need_meta])* $need: $need_type,)*)?
            $($($(#[$take_meta])* #[tsify(optional)] $take: $take_type,)*)?
            $($($(#[$set_meta])* #[tsify(optional)] $set: $set_type,)*)?
        }

        impl $name {
            pub fn read(_fields: &mut $crate::js::Fields) -> $crate::js::Result<$type> {
                $($(let $need: $need_type = _fields.get(stringify!($need))?;)*)?
                $($(let $take: Option<$take_type> = _fields.get(stringify!($take))?;)*)?
                let mut _made: $type = $make;
                $($(if let Some(value) = _fields.get::<Option<$set_type>>(stringify!($set))? {
                    _made.$set = value.into();
                })*)?
                Ok(_made)
            }
        }
    };
    // A whole argument, or the value of a key.
    (whole $(#[$meta:meta])* $name:ident => $type:ty; $($rest:tt)*) => {
        input!($(#[$meta])* $name => $type; $($rest)*);

        impl $crate::js::FromJs for $type {
            fn from_js(value: &wasm_bindgen::JsValue, name: &str) -> $crate::js::Result<Self> {
                $crate::js::Fields::read(value, name, $name::read)
            }
        }
    };
}

/// One of several inputs, told apart by the key `type`.
macro_rules! union {
    ($(#[$meta:meta])* $name:ident { $($text:literal: $member:ident),* $(,)? }) => {
        $(#[$meta])*
        #[derive(tsify::Tsify)]
        #[serde(untagged)]
        #[allow(dead_code, clippy::large_enum_variant, clippy::enum_variant_names, reason = "it is only declared")]
        enum $name { $($member($member)),* }

        impl $crate::js::FromJs for surefoot::$name {
            fn from_js(value: &wasm_bindgen::JsValue, name: &str) -> $crate::js::Result<Self> {
                let readers: &[(&str, $crate::js::Reader<Self>)] = &[$(($text, |it| $member::read(it).map(Into::into))),*];
                $crate::js::Fields::read(value, name, |fields| fields.variant("type", readers))
            }
        }
    };
}

/// An object that is given out.
macro_rules! output {
    (
        $(#[$meta:meta])* $name:ident($source:ident: $type:ty) {
            $($(#[$key_meta:meta])* $key:ident: $key_type:ty = $value:expr,)*
        }
    ) => {
        const _: () = {
            $(#[$meta])*
            #[derive(tsify::Tsify)]
            #[tsify(hashmap_as_object)]
            #[serde(rename_all = "camelCase")]
            #[allow(dead_code, reason = "it is only declared")]
            struct $name { $($(#[$key_meta])* $key: $key_type,)* }
        };

        impl $crate::js::ToJs for $type {
            fn to_js(&self) -> wasm_bindgen::JsValue {
                let $source = self;
                $crate::js::object!($($key: $key_type = $value),*)
            }
        }
    };
}

/// An enum of the library that is given out, as objects with the key `type`. One that is not listed is null.
macro_rules! variants {
    (
        $(#[$meta:meta])* $name:ident($type:ty) {
            $($pattern:pat => $variant:ident { $($(#[$key_meta:meta])* $key:ident: $key_type:ty = $value:expr),* })*
        }
    ) => {
        const _: () = {
            $(#[$meta])*
            #[derive(tsify::Tsify)]
            #[serde(tag = "type", rename_all = "camelCase", rename_all_fields = "camelCase")]
            #[allow(dead_code, reason = "it is only declared")]
            enum $name { $($variant { $($(#[$key_meta])* $key: $key_type),* },)* }
        };

        impl $crate::js::ToJs for $type {
            fn to_js(&self) -> wasm_bindgen::JsValue {
                match *self {
                    $($pattern => $crate::js::object!(
                        r#type: String = $crate::js::camel_case(stringify!($variant)) $(, $key: $key_type = $value)*
                    ),)*
                    _ => wasm_bindgen::JsValue::NULL,
                }
            }
        }
    };
}

pub(crate) use {choices, input, output, union, variants};
