//! Thaws the parts of an image as they are asked for.

use std::cell::{Cell, OnceCell, RefCell};

use rustc_hash::FxHashMap;

use super::record::{Cursor, Record, Region};
use super::{Image, Part, Section};
use crate::diagnostics::{Remarks, Reports};
use crate::hir::{Body, Decl, DeclId, Details, Fingerprint, ModuleId, Program, Summary, Type, TypeId};
use crate::lang::Annotations;
use crate::source::Symbol;

type Thawed<T> = RefCell<FxHashMap<u32, T>>;

/// Declarations are looked up all the time, so they are in a table. Few are used, so its pages are made on demand.
type Page<'a> = [Cell<Option<&'a ThawedDecl<'a>>>; PAGE];
const PAGE: usize = 16;

struct ThawedDecl<'a> {
    decl: Decl<'a>,
    details: OnceCell<&'a Details<'a>>,
    body: OnceCell<Option<&'a Body<'a>>>,
}

/// An image, with what one compile has thawed of it.
pub struct Frozen<'a> {
    image: Image,
    texts: Thawed<Symbol>,
    types: Thawed<TypeId>,
    decls: Vec<OnceCell<&'a Page<'a>>>,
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
        let decls = vec![OnceCell::new(); image.count(Section::Decls).div_ceil(PAGE)];
        Frozen { image, texts: Thawed::default(), types: Thawed::default(), decls }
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

    #[inline]
    fn thawed(&self, program: &Program<'a>, decl: DeclId) -> &'a ThawedDecl<'a> {
        let index = decl.index as usize;
        let known = self.decls[index / PAGE].get().and_then(|page| page[index % PAGE].get());
        known.unwrap_or_else(|| self.thaw(program, decl))
    }

    #[cold]
    #[inline(never)]
    fn thaw(&self, program: &Program<'a>, id: DeclId) -> &'a ThawedDecl<'a> {
        let decl = self.part(program, id, Part::Decl);
        let thawed = program.arena.alloc(ThawedDecl { decl, details: OnceCell::new(), body: OnceCell::new() });
        let index = id.index as usize;
        let page = self.decls[index / PAGE].get_or_init(|| program.arena.alloc(Page::default()));
        page[index % PAGE].set(Some(thawed));
        thawed
    }

    #[inline]
    pub fn decl(&self, program: &Program<'a>, decl: DeclId) -> &'a Decl<'a> {
        &self.thawed(program, decl).decl
    }

    pub fn details(&self, program: &Program<'a>, decl: DeclId) -> &'a Details<'a> {
        self.thawed(program, decl).details.get_or_init(|| self.part(program, decl, Part::Details))
    }

    pub fn annotations(&self, program: &Program<'a>, decl: DeclId) -> Option<Annotations> {
        self.part(program, decl, Part::Annotations)
    }

    pub fn body(&self, program: &Program<'a>, decl: DeclId) -> Option<&'a Body<'a>> {
        *self.thawed(program, decl).body.get_or_init(|| self.part(program, decl, Part::Body))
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
