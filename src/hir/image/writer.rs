//! Freezes a checked module.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::record::{Cursor, Record, Region};
use super::{Image, NAMES_IN_A_BUCKET, SECTIONS, bucket_of};
use crate::diagnostics::Remarks;
use crate::hir::module::Contents;
use crate::hir::{DeclId, ModuleId, Program, TypeId};

pub(super) struct Writer<'w, 'a> {
    pub program: &'w Program<'a>,
    reach: &'w [ModuleId],
    places: FxHashMap<ModuleId, u32>,
    texts: IndexSet<&'a str, FxBuildHasher>,
    types: IndexSet<TypeId, FxBuildHasher>,
    bytes: Vec<u8>,
    cursor: Cursor,
}

/// `remarks` is what was reported of the module.
pub fn freeze(program: &Program<'_>, id: ModuleId, remarks: &Remarks) -> Image {
    let module = &program[id];
    let Contents::Checked(checked) = &module.contents else { panic!("only a module that was just checked is frozen") };
    let mut writer = Writer {
        program,
        reach: module.reach(),
        places: module.reach().iter().copied().zip(0..).collect(),
        texts: IndexSet::default(),
        types: IndexSet::default(),
        bytes: Vec::new(),
        cursor: Cursor::default(),
    };
    let summary = [writer.apart(&module.summary), writer.apart(remarks)].concat();
    let (mut records, mut decls) = (Vec::new(), Vec::new());
    let start_record = |table: &mut Vec<u8>, records: &[u8]| table.extend((records.len() as u32).to_le_bytes());
    for (decl, definition) in checked.decls.iter().zip(&checked.definitions) {
        start_record(&mut decls, &records);
        records.extend(writer.apart(decl));
        records.extend(writer.apart(&definition.details));
        records.extend(writer.apart(&definition.annotations.as_deref().cloned()));
        records.extend(writer.apart(&definition.body));
    }
    // A type's parts join the list as it is written.
    let mut types = Vec::new();
    while let Some(&ty) = writer.types.get_index(types.len() / 4) {
        start_record(&mut types, &records);
        records.extend(writer.apart(&program.types.get(ty)));
    }
    let mut texts = Vec::new();
    for text in &writer.texts {
        start_record(&mut texts, &records);
        write_number(&mut records, text.len() as u64);
        records.extend(text.as_bytes());
    }
    let entry = |&(fingerprint, index): &(u64, u32)| fingerprint.to_le_bytes().into_iter().chain(index.to_le_bytes());
    let names = checked.names.iter().flat_map(entry).collect();
    let count = checked.names.len() / NAMES_IN_A_BUCKET + 1;
    let start_of = |bucket| checked.names.partition_point(|name| bucket_of(name.0, count) < bucket) as u32;
    let buckets = (0..count).map(start_of).flat_map(u32::to_le_bytes).collect();
    join([names, buckets, texts, types, decls, summary, records])
}

fn join(sections: [Vec<u8>; SECTIONS]) -> Image {
    let mut bytes = Vec::new();
    let mut start = 4 * SECTIONS;
    for section in &sections {
        bytes.extend((start as u32).to_le_bytes());
        start += section.len();
    }
    bytes.extend(sections.concat());
    Image::new(bytes)
}

/// Seven bits to a byte, the lowest first.
fn write_number(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

impl<'a> Writer<'_, 'a> {
    /// The value's length and bytes, which can be read without what came before.
    fn apart(&mut self, value: &impl Record<'a>) -> Vec<u8> {
        self.cursor = Cursor::default();
        value.freeze(self);
        let mut part = Vec::with_capacity(self.bytes.len() + 3);
        write_number(&mut part, self.bytes.len() as u64);
        part.append(&mut self.bytes);
        part
    }

    pub fn number(&mut self, number: u64) {
        write_number(&mut self.bytes, number);
    }

    pub fn text(&mut self, text: &'a str) {
        let index = self.texts.insert_full(text).0;
        self.number(index as u64);
    }

    pub fn ty(&mut self, ty: TypeId) {
        let number = if ty.0 < TypeId::FIXED { ty.0 } else { TypeId::FIXED + self.types.insert_full(ty).0 as u32 };
        self.number(number.into());
    }

    pub fn decl(&mut self, decl: DeclId) {
        let place = self.places[&decl.module];
        self.number(u64::from(decl.index) << 1 | u64::from(place != 0));
        if place != 0 {
            self.number(place.into());
        }
    }

    /// An offset in the source map, as a step from the last one if that is in the same region.
    pub fn offset(&mut self, offset: u32) {
        let last = self.cursor;
        let holds = |region: &Region| region.range(self.program, self.reach).contains(&offset);
        let region =
            Some(last.region).filter(holds).or_else(|| Region::all(self.reach).find(holds)).unwrap_or_default();
        let within = offset - region.range(self.program, self.reach).start;
        self.cursor = Cursor { region, within };
        if region == last.region {
            let step = i64::from(within) - i64::from(last.within);
            self.number(((step << 1) ^ (step >> 63)).cast_unsigned() << 1);
        } else {
            self.number(u64::from(region.0) << 1 | 1);
            self.number(within.into());
        }
    }
}
