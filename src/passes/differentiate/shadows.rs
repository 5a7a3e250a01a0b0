//! Which parts of a value a derivative passes through, and adding one shadow to another.

use super::summaries::is_local;
use crate::ir::*;
use crate::lang::{BinaryOp, Hint};

/// Longer arrays are added in a loop.
const UNROLLED_ELEMENTS: u32 = 16;

pub fn carries(program: &Program, ty: Ty) -> bool {
    match program.types.get(ty) {
        Shape::Array(_, Length::Unsized | Length::Fixed(0)) => false,
        Shape::Array(element, _) => carries(program, element),
        Shape::Struct(_) => (0..program.types.fields(ty).len() as u32).any(|index| part_carries(program, ty, index)),
        Shape::Cooperative(Cooperative::Matrix(..)) => false,
        _ => program.types.scalar_of(ty).is_some_and(|scalar| scalar.is_float() && !scalar.is_small_float()),
    }
}

pub fn part_carries(program: &Program, whole: Ty, index: u32) -> bool {
    if !program.types.is_struct(whole) {
        return carries(program, whole);
    }
    !program.derivatives.is_constant_field(whole, index) && carries(program, program.types.part(whole, index))
}

/// The variable or the parameter whose shadow has a part for this place.
pub fn carrying_root(program: &Program, mut address: Value) -> Option<Value> {
    (is_local(program, address) && carries(program, program.pointee_of(address))).then_some(())?;
    while let (Op::Access, &[whole, index]) = (program[address].op, &program[address].args[..]) {
        part_carries(program, program.pointee_of(whole), program.index_of(index).unwrap_or(0)).then_some(())?;
        address = whole;
    }
    Some(address)
}

/// A new variable, for a shadow of the value or of what is at the address.
pub fn zeroed_like(b: &mut Builder, value: Value) -> Value {
    let zero = b.zero(b.held_type(value));
    b.temporary(zero)
}

/// Zero as a value, or in a new variable, whichever the primal is.
pub fn nothing_like(b: &mut Builder, primal: Value) -> Value {
    if b.is_address(primal) { zeroed_like(b, primal) } else { b.zero(b[primal].ty) }
}

pub fn accumulate(b: &mut Builder, address: Value, shadow: Value) {
    let ty = b[shadow].ty;
    match b.types.get(ty) {
        _ if b[shadow].op == Op::Zero => {}
        Shape::Array(_, Length::Specialized(count, _)) => accumulate_elements(b, address, shadow, count),
        Shape::Array(_, Length::Fixed(count)) if count > UNROLLED_ELEMENTS => {
            let count = b.uint(count);
            accumulate_elements(b, address, shadow, count);
        }
        Shape::Array(..) | Shape::Struct(_) => {
            for index in 0..b.types.part_count(ty).unwrap_or(0) {
                if part_carries(b, ty, index) {
                    let (place, part) = (b.access_at(address, index), b.extract_at(shadow, index));
                    accumulate(b, place, part);
                }
            }
        }
        _ => {
            let before = b.load(address);
            let sum = b.binary(BinaryOp::Add, before, shadow);
            b.store(address, sum);
        }
    }
}

fn accumulate_elements(b: &mut Builder, address: Value, array: Value, count: Value) {
    let source = b.temporary(array);
    let count = b.convert(count, Ty::UINT);
    let countdown = Countdown::open(b, count);
    let (place, element) = (b.access(address, countdown.index), b.access(source, countdown.index));
    let element = b.load(element);
    accumulate(b, place, element);
    countdown.close(b, Hint::None);
}

/// A loop whose body is being built. Its index goes from one below the count down to zero.
pub struct Countdown {
    pub index: Value,
    count: Value,
    header: Join,
    merge: Join,
    outer: Outer,
}

impl Countdown {
    pub fn open(b: &mut Builder, count: Value) -> Countdown {
        let (header, merge, test) = (b.join(&[Ty::UINT]), b.join(&[]), b.join(&[]));
        let (left, zero, one) = (header.params[0], b.uint(0), b.uint(1));
        b.forget_memory();
        let outer = b.open();
        let has_more = b.binary(BinaryOp::Ne, left, zero);
        let arms = [test.label, merge.label].map(|label| b.arm(label, |_| Values::new()));
        b.region(RegionKind::If(has_more), arms.into(), test);
        Countdown { index: b.binary(BinaryOp::Sub, left, one), count, header, merge, outer }
    }

    pub fn close(self, b: &mut Builder, hint: Hint) {
        let next = b.join(&[Ty::UINT]);
        b.jump(next.label, &[self.index]);
        let body = b.close(self.outer);
        let continuing = b.arm(self.header.label, |_| next.params.clone());
        let kind = RegionKind::Loop { header: self.header, entry: [self.count][..].into(), next, most_turns: None };
        b.push_region(Region { kind, arms: vec![body, continuing], merge: self.merge, hint, span: b.span });
        b.forget_memory();
    }
}
