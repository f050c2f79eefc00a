use std::fmt;

use crate::store::stored;

/// A place in an [`Arena`](super::Arena), and which of its occupants is meant. Both count from 1.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key {
    pub(super) slot: u32,
    pub(super) generation: u32,
}

stored!(fixed Key { slot, generation });

impl Key {
    /// It keeps the bits of a key within the 53 that a JavaScript number holds.
    pub(super) const LAST_GENERATION: u32 = (1 << 21) - 1;

    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.slot)
    }

    pub fn from_bits(bits: u64) -> Self {
        Self { slot: bits as u32, generation: (bits >> 32) as u32 }
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}v{}", self.slot, self.generation)
    }
}

pub(crate) trait Id: Copy {
    fn new(key: Key) -> Self;

    fn key(self) -> Key;
}

/// Defines public id types.
macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)+) => {$(
        $(#[$doc])*
        ///
        /// It is never given out again. The default names nothing.
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name($crate::arena::Key);

        impl $name {
            /// As a number under 2⁵³, to store beside a snapshot or to pass to another language. Only the default is 0.
            pub fn to_bits(self) -> u64 {
                self.0.to_bits()
            }

            /// The reverse of [`to_bits`](Self::to_bits). A number that names nothing gives a stale id.
            pub fn from_bits(bits: u64) -> Self {
                Self($crate::arena::Key::from_bits(bits))
            }
        }

        impl $crate::arena::Id for $name {
            fn new(key: $crate::arena::Key) -> Self {
                Self(key)
            }

            fn key(self) -> $crate::arena::Key {
                self.0
            }
        }

        $crate::store::stored!(fixed $name { 0 });
    )+};
}

pub(crate) use ids;
