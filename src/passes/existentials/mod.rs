//! Picks a representation for each interface's values: a tag, and a field for each type that one may hold; or, if they
//! are stored, an id and bytes. A dispatch becomes a switch on the tag. Where the type is known the tag is a constant,
//! and only that type's code is left.
//!
//! It needs the whole program lowered. Afterwards an interface's type is a plain struct, and no instruction stands for
//! an operation on one.

mod bytes;
mod sizes;

use spirv::StorageClass;

use crate::diagnostics::{Code, Report, Reports};
use crate::ir::*;
use crate::lang::{BinaryOp, Constant, Scalar};
use crate::layout::bytes::reinterpret;
use crate::layout::{Layouts, Place, check_buffer, check_place};

const TAG: u32 = 0;

/// Where a case is in its interface's value.
#[derive(Clone, Copy)]
struct Slot {
    tag: u32,
    /// `None` if it is in the bytes that all cases share.
    field: Option<u32>,
}

struct Representation<'r> {
    layouts: &'r Layouts,
    /// By case. One that no value is given has none.
    slots: Vec<Option<Slot>>,
    dispatches: Vec<Dispatch>,
}

pub fn run(b: &mut Builder, layouts: &Layouts, reports: &mut Reports) {
    let existentials = std::mem::take(&mut b.existentials);
    if existentials.interfaces.is_empty() {
        return;
    }
    let representation = match represent(b, layouts, existentials) {
        Ok(representation) => representation,
        Err(report) => {
            reports.push(*report);
            return;
        }
    };
    check_memory(b, layouts, reports);
    for function in (0..b.functions.len() as u32).map(FunctionId) {
        b.change_function(function, |b, function| {
            rebuild_where(b, function, is_abstract, |b, value| representation.expand(b, value, reports))
        });
    }
}

pub fn is_abstract(program: &Program, value: Value) -> bool {
    use Op::*;
    matches!(program[value].op, Wrap(_) | Unwrap(_) | Holds(_) | Blank | FromBytes | Stride | Dispatch(_))
}

fn represent<'r>(
    program: &mut Program,
    layouts: &'r Layouts,
    existentials: Existentials,
) -> Result<Representation<'r>, Box<Report>> {
    // A stored interface has such fields too at first, so that one search finds any type that contains itself.
    let add_field = |case: &Case| {
        let tag = case.tag?;
        let field = program.types.add_field(case.interface, case.held.clone());
        Some(Slot { tag, field: (!existentials.interfaces[&case.interface].is_stored).then_some(field) })
    };
    let slots = existentials.cases.iter().map(add_field).collect();
    sizes::check(&program.types, existentials.interfaces.keys().copied())?;
    program.types.refresh();
    layouts.forget();
    program.stored_interfaces = bytes::lay_out(&mut program.types, layouts, &existentials)?;
    program.types.refresh();
    Ok(Representation { layouts, slots, dispatches: existentials.dispatches })
}

/// What a variable can hold, and how much room a value takes, couldn't be told before.
fn check_memory(program: &Program, layouts: &Layouts, reports: &mut Reports) {
    let types = &program.types;
    let shared = program.globals.iter().filter(|global| global.class == StorageClass::Workgroup);
    let shared = shared.map(|Global { field, .. }| {
        check_place(types, layouts, (&field.name, field.span), field.ty, Place::SharedMemory, None)
    });
    let buffers = program.resources.iter().filter_map(|Resource { field, placement, .. }| {
        Some(check_buffer(types, layouts, (&field.name, field.span), types.buffer(field.ty)?, *placement))
    });
    for report in shared.chain(buffers).filter_map(Result::err) {
        reports.push(*report);
    }
}

impl Representation<'_> {
    fn expand(&self, b: &mut Builder, value: Value, reports: &mut Reports) -> Value {
        let Instruction { op, ty, args, .. } = b[value].clone();
        let slot = |case: CaseId| self.slots[case.index()];
        match op {
            Op::Wrap(case) => self.wrap(b, ty, slot(case).expect("a value is given this type here"), args[0]),
            Op::Unwrap(case) => {
                slot(case).map(|slot| self.unwrap(b, args[0], slot, ty)).unwrap_or_else(|| b.undefined(ty))
            }
            Op::Holds(case) => slot(case).map(|slot| holds(b, args[0], slot)).unwrap_or_else(|| b.boolean(false)),
            Op::FromBytes => self.with_bytes(b, ty, args[0], args[1]),
            Op::Stride => b.uint(self.layouts.element_stride(&b.types, b[args[0]].ty)),
            Op::Dispatch(dispatch) => self.switch(b, &self.dispatches[dispatch.index()], ty, &args, reports),
            _ => b.zero(ty),
        }
    }

    fn switch(&self, b: &mut Builder, dispatch: &Dispatch, ty: Ty, args: &[Value], reports: &mut Reports) -> Value {
        let interface = b[args[0]].ty;
        if dispatch.cases.is_empty() {
            if is_stored(b, interface) {
                let name = b.types.show(interface);
                reports
                    .add(Code::Conformance, dispatch.site, format!("no type is known that this `{name}` could hold"))
                    .note(format!("name each with `-conformance TYPE:{name}=ID`, or mark it `export`"));
            }
            return b.undefined(ty);
        }
        let tag = tag_of(b, args[0]);
        let tags = dispatch.cases.iter().filter_map(|case| self.slots[case.index()]).map(|slot| slot.tag);
        let mut arms: Vec<_> = tags.zip(dispatch.functions.iter().copied()).collect();
        // The last arm is the default: the highest id, as in slangc, or else the first type, for a value of zeros.
        if is_stored(b, interface) {
            arms.sort_unstable_by_key(|&(tag, _)| tag)
        } else {
            arms.rotate_left(1)
        }
        let labels = arms.iter().map(|&(tag, _)| Constant::from_integer(Scalar::U32, tag.into())).collect();
        b.switch(tag, labels, ty, |b, index| b.emit(Op::Call(arms[index].1), ty, args))
    }

    fn wrap(&self, b: &mut Builder, ty: Ty, slot: Slot, held: Value) -> Value {
        let tag = b.uint(slot.tag);
        let Some(field) = slot.field else { return self.with_bytes(b, ty, tag, held) };
        let [tag_index, field] = [TAG, field].map(|index| b.uint(index));
        let empty = b.undefined(ty);
        let tagged = b.insert(empty, tag_index, tag);
        b.insert(tagged, field, held)
    }

    fn with_bytes(&self, b: &mut Builder, ty: Ty, id: Value, held: Value) -> Value {
        let zero = b.uint(0);
        b.build_parts(ty, |b, index, part| match index {
            bytes::ID => b.construct(part, &[id, zero]),
            bytes::PAYLOAD => reinterpret(b, self.layouts, held, part, self.layouts.options.row_major),
            _ => b.zero(part),
        })
    }

    fn unwrap(&self, b: &mut Builder, value: Value, slot: Slot, ty: Ty) -> Value {
        if let Some(field) = slot.field {
            return b.extract_at(value, field);
        }
        let payload = b.extract_at(value, bytes::PAYLOAD);
        reinterpret(b, self.layouts, payload, ty, self.layouts.options.row_major)
    }
}

fn is_stored(program: &Program, interface: Ty) -> bool {
    !program.types.is_dynamic(interface)
}

fn tag_of(b: &mut Builder, value: Value) -> Value {
    if !is_stored(b, b[value].ty) {
        return b.extract_at(value, TAG);
    }
    let id = b.extract_at(value, bytes::ID);
    b.extract_at(id, 0)
}

fn holds(b: &mut Builder, value: Value, slot: Slot) -> Value {
    let tag = tag_of(b, value);
    let wanted = b.uint(slot.tag);
    b.binary(BinaryOp::Eq, tag, wanted)
}
