//! Picks a representation for each interface's values: a tag, and a field for each type that one may hold. A dispatch
//! becomes a switch on the tag. Where the type is known the tag is a constant, and only that type's code is left.
//!
//! It needs the whole program lowered. Afterwards an interface's type is a plain struct, and no instruction stands for
//! an operation on one.

use rustc_hash::FxHashMap;
use spirv::StorageClass;

use crate::diagnostics::{Code, Report, Reports};
use crate::ir::*;
use crate::lang::{BinaryOp, Constant, Scalar};
use crate::layout::{Layouts, Place, check_place};
use crate::limits;
use crate::source::Span;

const TAG: u32 = 0;

/// Where a case is in its interface's value.
#[derive(Clone, Copy)]
struct Slot {
    tag: u32,
    field: u32,
}

struct Representation {
    /// By case. One that no value is given has none.
    slots: Vec<Option<Slot>>,
    dispatches: Vec<Dispatch>,
}

pub fn run(b: &mut Builder, layouts: &Layouts, reports: &mut Reports) {
    let Existentials { interfaces, cases, dispatches } = std::mem::take(&mut b.existentials);
    if interfaces.is_empty() {
        return;
    }
    let representation = Representation { slots: add_fields(&mut b.types, cases), dispatches };
    let mut sizes = Sizes { types: &b.types, known: FxHashMap::default() };
    if let Err(report) = interfaces.iter().try_for_each(|&ty| sizes.of(ty, Span::default(), 0).map(drop)) {
        reports.push(*report);
        return;
    }
    b.types.refresh();
    check_shared_memory(b, layouts, reports);
    for function in (0..b.functions.len() as u32).map(FunctionId) {
        b.change_function(function, |b, function| {
            rebuild_where(b, function, is_abstract, |b, value| representation.expand(b, value))
        });
    }
}

pub fn is_abstract(program: &Program, value: Value) -> bool {
    matches!(program[value].op, Op::Wrap(_) | Op::Unwrap(_) | Op::Holds(_) | Op::Blank | Op::Dispatch(_))
}

fn add_fields(types: &mut Types, cases: Vec<Case>) -> Vec<Option<Slot>> {
    let add = |case: Case| Some(Slot { tag: case.tag?, field: types.add_field(case.interface, case.held) });
    cases.into_iter().map(add).collect()
}

/// What a variable can hold couldn't be told before.
fn check_shared_memory(program: &Program, layouts: &Layouts, reports: &mut Reports) {
    for Global { field, .. } in program.globals.iter().filter(|global| global.class == StorageClass::Workgroup) {
        let verdict =
            check_place(&program.types, layouts, (&field.name, field.span), field.ty, Place::SharedMemory, None);
        if let Err(report) = verdict {
            reports.push(*report);
        }
    }
}

impl Representation {
    fn expand(&self, b: &mut Builder, value: Value) -> Value {
        let Instruction { op, ty, args, .. } = b[value].clone();
        let slot = |case: CaseId| self.slots[case.index()];
        match op {
            Op::Wrap(case) => wrap(b, ty, slot(case).expect("a value is given this type here"), args[0]),
            Op::Unwrap(case) => {
                slot(case).map(|slot| b.extract_at(args[0], slot.field)).unwrap_or_else(|| b.undefined(ty))
            }
            Op::Holds(case) => slot(case).map(|slot| holds(b, args[0], slot)).unwrap_or_else(|| b.boolean(false)),
            Op::Dispatch(dispatch) => self.switch(b, &self.dispatches[dispatch.index()], ty, &args),
            _ => b.zero(ty),
        }
    }

    fn switch(&self, b: &mut Builder, dispatch: &Dispatch, ty: Ty, args: &[Value]) -> Value {
        if dispatch.cases.is_empty() {
            return b.undefined(ty);
        }
        let tag = b.extract_at(args[0], TAG);
        let tags = dispatch.cases.iter().filter_map(|case| self.slots[case.index()]).map(|slot| slot.tag);
        let mut arms: Vec<_> = tags.zip(dispatch.functions.iter().copied()).collect();
        // The first type is the default, so that a zeroed value is one of those.
        arms.rotate_left(1);
        let labels = arms.iter().map(|&(tag, _)| Constant::from_integer(Scalar::U32, tag.into())).collect();
        b.switch(tag, labels, ty, |b, index| b.emit(Op::Call(arms[index].1), ty, args))
    }
}

fn wrap(b: &mut Builder, ty: Ty, slot: Slot, held: Value) -> Value {
    b.build_parts(ty, |b, index, part| match index {
        TAG => b.uint(slot.tag),
        _ if index == slot.field => held,
        _ => b.undefined(part),
    })
}

fn holds(b: &mut Builder, value: Value, slot: Slot) -> Value {
    let tag = b.extract_at(value, TAG);
    let wanted = b.uint(slot.tag);
    b.binary(BinaryOp::Eq, tag, wanted)
}

/// Checks that the types which have gained fields are still finite, and within the limits.
struct Sizes<'s> {
    types: &'s Types,
    /// `None` while a struct's fields are being measured.
    known: FxHashMap<Ty, Option<Size>>,
}

#[derive(Clone, Copy, Default)]
struct Size {
    /// With those of the structs in it.
    fields: usize,
    depth: usize,
}

impl Sizes<'_> {
    /// `span` is the last field of the user's on the way to `ty`, which is `depth` structs in.
    fn of(&mut self, ty: Ty, span: Span, depth: usize) -> Result<Size, Box<Report>> {
        let types = self.types;
        let ty = types.innermost(ty);
        let size = match self.known.get(&ty) {
            _ if let Some(buffer) = types.buffer(ty) => return self.of(buffer.contents, span, depth),
            _ if !types.is_struct(ty) || depth > limits::NESTING => Size::default(),
            Some(&Some(known)) => known,
            Some(None) => {
                let message = format!("`{}` contains itself, so it has no size", types.show(ty));
                return Err(Report::new(Code::Cycle, span, message).into());
            }
            None => self.of_struct(ty, span, depth)?,
        };
        if depth + size.depth > limits::NESTING {
            return Err(Report::limit(span, "this type nests too deeply", limits::NESTING).into());
        }
        Ok(size)
    }

    fn of_struct(&mut self, ty: Ty, span: Span, depth: usize) -> Result<Size, Box<Report>> {
        self.known.insert(ty, None);
        let mut size = Size::default();
        for field in self.types.fields(ty) {
            let span = field.span.or(span);
            let inner = self.of(field.ty, span, depth + 1)?;
            size = Size { fields: size.fields + 1 + inner.fields, depth: size.depth.max(inner.depth + 1) };
            if size.fields > limits::NESTED_FIELDS {
                let message = format!("`{}` and the structs in it have too many fields", self.types.show(ty));
                return Err(Report::limit(span, &message, limits::NESTED_FIELDS).into());
            }
        }
        self.known.insert(ty, Some(size));
        Ok(size)
    }
}
