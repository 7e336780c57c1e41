//! Several components that are added together.

use std::any::{TypeId, type_name};

use crate::error::Result;
use crate::storage::Slots;
use crate::{Component, World};

/// A tuple of up to 12 components, such as `(Name::new("bee"), Health(3))`, `(Coin,)` or `()`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a tuple of components",
    note = "write a single component as `(component,)`; each needs `Clone`, `Serialize` and `Deserialize`"
)]
pub trait Bundle: Send + Sync + 'static {
    #[doc(hidden)]
    type Columns: Copy + AsRef<[usize]>;

    #[doc(hidden)]
    fn columns(world: &World, _: Sealed) -> Result<Self::Columns>;

    /// The columns, if all can be written without more ado.
    #[doc(hidden)]
    fn plain_columns(world: &World, _: Sealed) -> Option<Self::Columns>;

    #[doc(hidden)]
    fn write(self, world: &mut World, columns: Self::Columns, slot: u32, _: Sealed);

    /// Does `write` in little code.
    #[doc(hidden)]
    fn write_slowly(self, world: &mut World, columns: Self::Columns, slot: u32, _: Sealed);
}

/// Other crates cannot name this, so they cannot implement a trait that mentions it, or call a method that takes it.
pub struct Sealed;

#[inline(always)]
pub(crate) fn hints(columns: &[usize]) -> u32 {
    columns.iter().fold(0, |hints, &column| hints | Slots::hint(column))
}

macro_rules! bundle {
    ($($name:ident $index:tt)*) => {
        #[allow(unused_variables, reason = "the empty tuple")]
        impl<$($name: Component),*> Bundle for ($($name,)*) {
            type Columns = [usize; <[usize]>::len(&[$($index),*])];

            fn columns(world: &World, _: Sealed) -> Result<Self::Columns> {
                Ok([$(world.schema.find_writable_column(TypeId::of::<$name>(), type_name::<$name>())?),*])
            }

            #[inline(always)]
            fn plain_columns(world: &World, _: Sealed) -> Option<Self::Columns> {
                Some([$(world.schema.plain_column::<$name>()?),*])
            }

            #[inline(always)]
            fn write(self, world: &mut World, columns: Self::Columns, slot: u32, _: Sealed) {
                $(world.state.column_mut(columns[$index]).insert(slot, self.$index);)*
            }

            fn write_slowly(self, world: &mut World, columns: Self::Columns, slot: u32, _: Sealed) {
                $(world.state.column_mut(columns[$index]).insert_out_of_line(slot, self.$index);)*
            }
        }
    };
}
for_each_tuple!(bundle);
