//! `with_…` methods for settings, which are `#[non_exhaustive]` and so cannot be written out by users.

macro_rules! setters {
    ($($setter:ident: $field:ident),* $(,)?) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[must_use]
        pub fn $setter(mut self, value: f32) -> Self {
            self.$field = value.into();
            self
        }
    )*};
}

pub(crate) use setters;
