//! How values go into an image and come out of it. `records.rs` lists the types.

use std::ops::Range;

use super::reader::Reader;
use super::writer::Writer;
use crate::hir::{DeclId, ModuleId, Program, TypeId};
use crate::source::{Span, Symbol};

pub(super) trait Record<'a>: Sized {
    fn freeze(&self, writer: &mut Writer<'_, 'a>);
    fn thaw(reader: &mut Reader<'_, 'a>) -> Self;
}

/// A run of the source map: nowhere, or the files or the expansions of a module in reach.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Region(pub u32);

impl Region {
    pub fn all(reach: &[ModuleId]) -> impl Iterator<Item = Region> {
        (0..=2 * reach.len() as u32).map(Region)
    }

    pub fn range(self, program: &Program<'_>, reach: &[ModuleId]) -> Range<u32> {
        let Some(number) = self.0.checked_sub(1) else { return 0..1 };
        let extent = &program[reach[number as usize / 2]].origin.extent;
        if number % 2 == 0 { extent.files.clone() } else { extent.expansions.clone() }
    }
}

/// The last offset that was written or read.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    pub region: Region,
    pub within: u32,
}

/// A record from one expression that writes `$value`, and one that reads it.
macro_rules! record {
    ($ty:ty, |$value:ident, $writer:ident| $freeze:expr, |$reader:ident| $thaw:expr) => {
        impl<'a> Record<'a> for $ty {
            fn freeze(&self, $writer: &mut Writer<'_, 'a>) {
                let $value = self;
                $freeze
            }

            fn thaw($reader: &mut Reader<'_, 'a>) -> Self {
                $thaw
            }
        }
    };
}

/// A struct is its fields in order. Leaving one out doesn't compile.
macro_rules! struct_record {
    ($name:ident $(<$life:lifetime>)? { $($field:ident),* $(,)? }) => {
        record!(
            $name $(<$life>)?,
            |value, writer| {
                let $name { $($field),* } = value;
                $($field.freeze(writer);)*
            },
            |reader| $name { $($field: Record::thaw(reader)),* }
        );
    };
}

/// An enum is its variant's number, and then that variant's fields.
macro_rules! enum_record {
    ($name:ident $(<$life:lifetime>)? { $($variant:ident $(($($item:ident),*))? $({$($field:ident),*})?),* $(,)? }) => {
        const _: () = {
            #[derive(Clone, Copy)]
            #[allow(clippy::enum_variant_names, reason = "they are the names of another enum's variants")]
            enum Tag { $($variant),* }

            record!(
                $name $(<$life>)?,
                |value, writer| match value {
                    $($name::$variant $(($($item),*))? $({$($field),*})? => {
                        writer.number(Tag::$variant as u64);
                        $($($item.freeze(writer);)*)?
                        $($($field.freeze(writer);)*)?
                    })*
                },
                |reader| match [$(Tag::$variant),*][reader.number() as usize] {
                    $(Tag::$variant => {
                        $($(let $item = Record::thaw(reader);)*)?
                        $($(let $field = Record::thaw(reader);)*)?
                        $name::$variant $(($($item),*))? $({$($field),*})?
                    })*
                }
            );
        };
    };
}

/// An enum that lists its variants as `ALL`.
macro_rules! listed_record {
    ($($name:ty),*) => {
        $(record!($name, |value, writer| writer.number(*value as u64), |reader| <$name>::ALL[reader.number() as usize]);)*
    };
}

pub(super) use {enum_record, listed_record, record, struct_record};

record!(u64, |value, writer| writer.number(*value), |reader| reader.number());
record!(i64, |value, writer| writer.number(value.cast_unsigned()), |reader| reader.number().cast_signed());
record!(u32, |value, writer| writer.number((*value).into()), |reader| reader.number() as u32);
record!(u8, |value, writer| writer.number((*value).into()), |reader| reader.number() as u8);
record!(usize, |value, writer| writer.number(*value as u64), |reader| reader.number() as usize);
record!(bool, |value, writer| writer.number((*value).into()), |reader| reader.number() != 0);
record!(char, |value, writer| writer.number((*value).into()), |reader| char::from_u32(u32::thaw(reader))
    .unwrap_or_default());
record!(TypeId, |value, writer| writer.ty(*value), |reader| reader.ty());
record!(DeclId, |value, writer| writer.decl(*value), |reader| reader.decl());
record!(Symbol, |value, writer| writer.text(writer.program.text(*value)), |reader| reader.symbol());
record!(&'a str, |value, writer| writer.text(value), |reader| reader.program.text(reader.symbol()));
record!(String, |value, writer| writer.text(writer.program.arena.alloc_str(value)), |reader| <&str>::thaw(reader)
    .into());
record!(
    Span,
    |value, writer| [value.start, value.end].into_iter().for_each(|offset| writer.offset(offset)),
    |reader| Span::new(reader.offset(), reader.offset())
);

impl<'a, T: Record<'a>> Record<'a> for Option<T> {
    fn freeze(&self, writer: &mut Writer<'_, 'a>) {
        self.is_some().freeze(writer);
        self.iter().for_each(|value| value.freeze(writer));
    }

    fn thaw(reader: &mut Reader<'_, 'a>) -> Self {
        bool::thaw(reader).then(|| T::thaw(reader))
    }
}

impl<'a, A: Record<'a>, B: Record<'a>> Record<'a> for (A, B) {
    fn freeze(&self, writer: &mut Writer<'_, 'a>) {
        self.0.freeze(writer);
        self.1.freeze(writer);
    }

    fn thaw(reader: &mut Reader<'_, 'a>) -> Self {
        (A::thaw(reader), B::thaw(reader))
    }
}

impl<'a, T: Record<'a>> Record<'a> for Vec<T> {
    fn freeze(&self, writer: &mut Writer<'_, 'a>) {
        self.len().freeze(writer);
        self.iter().for_each(|item| item.freeze(writer));
    }

    fn thaw(reader: &mut Reader<'_, 'a>) -> Self {
        (0..reader.number()).map(|_| T::thaw(reader)).collect()
    }
}

// What goes into the arena is never dropped, so it must be `Copy`.

impl<'a, T: Record<'a> + Copy> Record<'a> for &'a [T] {
    fn freeze(&self, writer: &mut Writer<'_, 'a>) {
        self.len().freeze(writer);
        self.iter().for_each(|item| item.freeze(writer));
    }

    fn thaw(reader: &mut Reader<'_, 'a>) -> Self {
        match usize::thaw(reader) {
            0 => &[],
            length => reader.program.arena.alloc_slice_fill_with(length, |_| T::thaw(reader)),
        }
    }
}

impl<'a, T: Record<'a> + Copy> Record<'a> for &'a T {
    fn freeze(&self, writer: &mut Writer<'_, 'a>) {
        T::freeze(self, writer);
    }

    fn thaw(reader: &mut Reader<'_, 'a>) -> Self {
        let value = T::thaw(reader);
        reader.program.arena.alloc(value)
    }
}
