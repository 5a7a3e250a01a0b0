//! Lays out the interfaces whose values are stored, and holds each type to the room that its interface has.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostics::{Code, Report};
use crate::ir::{Case, Existentials, Field, Holds, Rule, StoredInterface, Struct, Ty, Types};
use crate::lang::Scalar;
use crate::layout::{Layouts, Place, check_place};
use crate::limits;

/// The fields of a stored value. The id is the first word of its field.
pub const ID: u32 = 1;
pub const PAYLOAD: u32 = 2;

type Verdict<T> = Result<T, Box<Report>>;

struct Planner<'p> {
    types: &'p mut Types,
    layouts: &'p Layouts,
    existentials: &'p Existentials,
    /// By interface, those that a value is given.
    cases: FxHashMap<Ty, Vec<&'p Case>>,
    seen: FxHashSet<Ty>,
    stored: Vec<StoredInterface>,
}

/// No type may contain itself.
pub fn lay_out(types: &mut Types, layouts: &Layouts, existentials: &Existentials) -> Verdict<Vec<StoredInterface>> {
    let mut cases: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for case in existentials.cases.iter().filter(|case| case.tag.is_some()) {
        cases.entry(case.interface).or_default().push(case);
    }
    let mut planner = Planner { types, layouts, existentials, cases, seen: FxHashSet::default(), stored: Vec::new() };
    existentials.interfaces.keys().try_for_each(|&ty| planner.visit(ty))?;
    Ok(planner.stored)
}

fn has_other_floats(types: &Types, ty: Ty) -> bool {
    let ty = types.innermost(ty);
    types.scalar_of(ty).is_some_and(|scalar| scalar.is_float() && scalar != Scalar::F32)
        || types.fields(ty).iter().any(|field| has_other_floats(types, field.ty))
}

impl Planner<'_> {
    /// What is inside comes first, so that nothing is measured before it is complete.
    fn visit(&mut self, ty: Ty) -> Verdict<()> {
        let ty = self.types.innermost(ty);
        let Some(record) = self.types.record(ty).filter(|_| self.seen.insert(ty)) else { return Ok(()) };
        record.fields.iter().try_for_each(|field| self.visit(field.ty))?;
        if record.is_dynamic { self.interface(ty, &record.name) } else { Ok(()) }
    }

    fn interface(&mut self, ty: Ty, name: &str) -> Verdict<()> {
        let existential = &self.existentials.interfaces[&ty];
        let cases = self.cases.remove(&ty).unwrap_or_default();
        let mut largest = existential.least_room;
        for case in &cases {
            if existential.is_stored {
                self.check_storable(case)?;
                if existential.is_differentiated && has_other_floats(self.types, case.held.ty) {
                    let what = "differentiating a stored interface value that holds a `half` or a `double`";
                    return Err(Report::unsupported(case.declared.or(case.held.span), what).into());
                }
                largest = largest.max(self.size_within(case, existential.room)?);
            } else if existential.room.is_some() && !self.types.holds(case.held.ty).contains(Holds::DYNAMIC) {
                self.size_within(case, existential.room)?;
            }
        }
        if existential.is_stored {
            let room = existential.room.unwrap_or(largest).next_multiple_of(4);
            // Derivatives follow floats, and end where those become other bits.
            let word = if existential.is_differentiated { Ty::scalar(Scalar::F32) } else { Ty::UINT };
            self.define(ty, name, room, word);
            let mut cases: Vec<_> = cases.iter().filter_map(|case| Some((case.tag?, case.held.clone()))).collect();
            cases.sort_by_key(|&(id, _)| id);
            self.stored.push(StoredInterface { ty, room, cases });
        }
        Ok(())
    }

    fn check_storable(&self, case: &Case) -> Verdict<()> {
        let Field { name, ty, span, .. } = &case.held;
        let layout = Some(self.layouts.with_rule(Rule::Scalar));
        check_place(self.types, self.layouts, (name, span.or(case.declared)), *ty, Place::InterfaceValue, layout)?;
        if self.types.piece_count(*ty) > limits::EXPANDED_ELEMENTS {
            let what = format!("`{name}` has an array whose length is not fixed, or too many parts");
            return Err(Report::limit(case.declared.or(*span), &what, limits::EXPANDED_ELEMENTS).into());
        }
        Ok(())
    }

    fn size_within(&self, case: &Case, room: Option<u32>) -> Verdict<u32> {
        let size = self.layouts.measure(self.types, case.held.ty, self.layouts.with_rule(Rule::Scalar)).size;
        if size <= room.unwrap_or(limits::INTERFACE_BYTES) {
            return Ok(size);
        }
        let held = &case.held.name;
        let interface = self.types.show(case.interface);
        let span = case.declared.or(case.held.span);
        let mut report = match room {
            Some(room) => {
                let message =
                    format!("`{held}` takes {size} bytes, but the `[anyValueSize]` of `{interface}` is {room}");
                Report::new(Code::Conformance, span, message)
            }
            None => Report::limit(
                span,
                &format!("`{held}` has too many bytes for a `{interface}`"),
                limits::INTERFACE_BYTES,
            ),
        };
        if case.held.span.is_users() && case.held.span != span {
            report.label(case.held.span, format!("it becomes a `{interface}` here"));
        }
        Err(report.into())
    }

    /// The words are fields, since an array's would be 16 bytes apart in a uniform block.
    fn define(&mut self, ty: Ty, name: &str, room: u32, word: Ty) {
        let words = (0..room / 4).map(|index| Field::plain(format!("word{index}"), word)).collect();
        let payload = self.types.add_struct(&format!("AnyValue{room}"), words);
        let pair = self.types.vector(Scalar::U32, 2);
        let fields = vec![Field::plain("unused", pair), Field::plain("id", pair), Field::plain("payload", payload)];
        self.types.define_struct(ty, Struct { name: name.into(), fields, ..Struct::default() });
    }
}
