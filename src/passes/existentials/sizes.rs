//! Checks that the types which have gained fields are still finite, and within the limits.

use rustc_hash::FxHashMap;

use crate::diagnostics::{Code, Report};
use crate::ir::{Ty, Types};
use crate::limits;
use crate::source::Span;

pub fn check(types: &Types, mut changed: impl Iterator<Item = Ty>) -> Result<(), Box<Report>> {
    let mut sizes = Sizes { types, known: FxHashMap::default() };
    changed.try_for_each(|ty| sizes.of(ty, Span::default(), 0).map(drop))
}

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
