//! Thaws the parts of an image as they are asked for.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::record::{Cursor, Record, Region};
use super::{Image, Part, Section};
use crate::diagnostics::{Remarks, Reports};
use crate::hir::{Body, Decl, DeclId, Details, Fingerprint, ModuleId, Program, Summary, Type, TypeId};
use crate::lang::Annotations;
use crate::source::Symbol;

type Thawed<T> = RefCell<FxHashMap<u32, T>>;

/// An image, with what one compile has thawed of it.
pub struct Frozen<'a> {
    image: Image,
    texts: Thawed<Symbol>,
    types: Thawed<TypeId>,
    decls: Thawed<&'a Decl<'a>>,
    details: Thawed<&'a Details<'a>>,
    bodies: Thawed<Option<&'a Body<'a>>>,
}

pub(super) struct Reader<'r, 'a> {
    pub program: &'r Program<'a>,
    frozen: &'r Frozen<'a>,
    module: ModuleId,
    bytes: &'r [u8],
    cursor: Cursor,
}

fn once<T: Copy>(thawed: &Thawed<T>, index: u32, thaw: impl FnOnce() -> T) -> T {
    let known = thawed.borrow().get(&index).copied();
    known.unwrap_or_else(|| {
        let value = thaw();
        thawed.borrow_mut().insert(index, value);
        value
    })
}

impl<'a> Frozen<'a> {
    pub fn new(image: Image) -> Self {
        let (texts, types) = Default::default();
        Frozen { image, texts, types, decls: Thawed::default(), details: Thawed::default(), bodies: Thawed::default() }
    }

    fn reader<'r>(&'r self, program: &'r Program<'a>, module: ModuleId, bytes: &'r [u8]) -> Reader<'r, 'a> {
        Reader { program, frozen: self, module, bytes, cursor: Cursor::default() }
    }

    fn part<T: Record<'a>>(&self, program: &Program<'a>, decl: DeclId, part: Part) -> T {
        let mut reader = self.reader(program, decl.module, self.image.record(Section::Decls, decl.index));
        for _ in 0..part as usize {
            reader.counted();
        }
        reader.apart()
    }

    pub fn summary(&self, program: &Program<'a>, module: ModuleId, reports: &mut Reports) -> Summary {
        let mut reader = self.reader(program, module, self.image.section(Section::Summary));
        let summary = reader.apart();
        reports.repeat(reader.apart::<Remarks>());
        summary
    }

    pub fn listed(&self, fingerprint: Fingerprint) -> impl Iterator<Item = u32> {
        self.image.listed(fingerprint)
    }

    pub fn decl(&self, program: &Program<'a>, decl: DeclId) -> &'a Decl<'a> {
        once(&self.decls, decl.index, || self.part(program, decl, Part::Decl))
    }

    pub fn details(&self, program: &Program<'a>, decl: DeclId) -> &'a Details<'a> {
        once(&self.details, decl.index, || self.part(program, decl, Part::Details))
    }

    pub fn annotations(&self, program: &Program<'a>, decl: DeclId) -> Option<Annotations> {
        self.part(program, decl, Part::Annotations)
    }

    pub fn body(&self, program: &Program<'a>, decl: DeclId) -> Option<&'a Body<'a>> {
        once(&self.bodies, decl.index, || self.part(program, decl, Part::Body))
    }
}

impl<'r, 'a> Reader<'r, 'a> {
    /// Bytes with their length first.
    fn counted(&mut self) -> &'r [u8] {
        let length = self.number() as usize;
        self.bytes.split_off(..length).expect("an image is whole")
    }

    fn apart<T: Record<'a>>(&mut self) -> T {
        let bytes = self.counted();
        T::thaw(&mut self.frozen.reader(self.program, self.module, bytes))
    }

    fn at(&self, table: Section, index: u32) -> Reader<'r, 'a> {
        self.frozen.reader(self.program, self.module, self.frozen.image.record(table, index))
    }

    pub fn number(&mut self) -> u64 {
        let (mut number, mut shift) = (0, 0);
        loop {
            let &byte = self.bytes.split_off_first().expect("an image is whole");
            number |= u64::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return number;
            }
            shift += 7;
        }
    }

    pub fn symbol(&mut self) -> Symbol {
        let index = self.number() as u32;
        once(&self.frozen.texts, index, || {
            let text = str::from_utf8(self.at(Section::Texts, index).counted()).expect("an image's texts are UTF-8");
            self.program.names.intern(text)
        })
    }

    pub fn ty(&mut self) -> TypeId {
        let number = self.number() as u32;
        let Some(index) = number.checked_sub(TypeId::FIXED) else { return TypeId(number) };
        once(&self.frozen.types, index, || {
            self.program.types.intern(self.at(Section::Types, index).apart::<Type<'a>>())
        })
    }

    pub fn decl(&mut self) -> DeclId {
        let number = self.number();
        let module =
            if number & 1 == 0 { self.module } else { self.program[self.module].reach()[self.number() as usize] };
        DeclId { module, index: (number >> 1) as u32 }
    }

    pub fn offset(&mut self) -> u32 {
        let (number, last) = (self.number(), self.cursor);
        self.cursor = if number & 1 == 0 {
            let step = (number >> 2).cast_signed() ^ -((number >> 1 & 1).cast_signed());
            Cursor { within: (i64::from(last.within) + step) as u32, ..last }
        } else {
            Cursor { region: Region((number >> 1) as u32), within: self.number() as u32 }
        };
        self.cursor.region.range(self.program, self.program[self.module].reach()).start + self.cursor.within
    }
}
