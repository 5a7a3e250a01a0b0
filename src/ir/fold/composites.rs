//! Values that are taken apart after they were put together, and the reverse.

use smallvec::SmallVec;

use crate::ir::{Builder, Mark, Op, Shape, Ty, Value, Values};

/// A composite with up to this many parts is built anew when one of them is replaced.
const REBUILT_PARTS: u32 = 16;

/// One part of a value.
#[derive(Clone, Copy, PartialEq)]
struct Source {
    whole: Value,
    index: u32,
}

type Sources = SmallVec<[Source; 4]>;

impl Builder {
    fn is_built(&self, value: Value) -> bool {
        matches!(self[value].op, Op::Construct | Op::Composite)
    }

    /// Whether its arguments are its parts. A vector's may be shorter vectors.
    pub fn lists_its_parts(&self, value: Value) -> bool {
        self.is_built(value) && self.types.part_count(self[value].ty) == Some(self[value].args.len() as u32)
    }

    /// The value of type `ty` that these are all the parts of, in order.
    fn whole_of(&self, ty: Ty, sources: &[Source]) -> Option<Value> {
        let whole = sources[0].whole;
        let in_order = sources.iter().zip(0..).all(|(&source, index)| source == Source { whole, index });
        (in_order && self[whole].ty == ty).then_some(whole)
    }

    pub(super) fn fold_construct(&mut self, ty: Ty, parts: &[Value]) -> Option<Value> {
        match *parts {
            [only] if self[only].ty == ty => return Some(only),
            _ if self.types.holds(ty).is_empty() => return Some(self.emit(Op::Zero, ty, &[])),
            _ if parts.iter().all(|&part| self[part].op == Op::Undefined) => return Some(self.undefined(ty)),
            _ => {}
        }
        let is_vector = matches!(self.types.get(ty), Shape::Vector(..));
        if is_vector && parts.iter().any(|&part| self.is_built(part)) {
            let flat = self.flatten(parts);
            return Some(self.construct(ty, &flat));
        }
        if parts.iter().all(|&part| self[part].op.is_constant()) {
            return Some(self.emit(Op::Composite, ty, parts));
        }
        let sources: Sources = parts.iter().map(|&part| self.source_of(part)).collect::<Option<_>>()?;
        match self.whole_of(ty, &sources) {
            None if is_vector => self.shuffle_of(ty, &sources),
            whole => whole,
        }
    }

    fn flatten(&self, parts: &[Value]) -> Values {
        let mut flat = Values::new();
        for &part in parts {
            if self.is_built(part) { flat.extend_from_slice(&self[part].args) } else { flat.push(part) }
        }
        flat
    }

    fn source_of(&self, part: Value) -> Option<Source> {
        match (self[part].op, &self[part].args[..]) {
            (Op::Extract, &[whole, index]) => Some(Source { whole, index: self.index_of(index)? }),
            _ => None,
        }
    }

    /// One instruction for components that come from at most two vectors.
    fn shuffle_of(&mut self, ty: Ty, sources: &[Source]) -> Option<Value> {
        let first = sources.first()?.whole;
        let last = sources.last()?.whole;
        let (_, first_size) = self.types.lanes(self[first].ty)?;
        self.types.lanes(self[last].ty)?;
        let mut picks = [0; 4];
        for (pick, source) in picks.iter_mut().zip(sources) {
            *pick = match source.whole {
                whole if whole == first => source.index as u8,
                whole if whole == last => (first_size + source.index) as u8,
                _ => return None,
            };
        }
        Some(self.emit(Op::Shuffle(picks), ty, &[first, last]))
    }

    /// Where one component of a shuffle comes from.
    fn picked(&self, a: Value, b: Value, pick: u8) -> Source {
        let size = self.types.part_count(self[a].ty).unwrap_or(1);
        match u32::from(pick).checked_sub(size) {
            Some(index) => Source { whole: b, index },
            None => Source { whole: a, index: pick.into() },
        }
    }

    pub(super) fn fold_shuffle(&mut self, ty: Ty, picks: [u8; 4], a: Value, b: Value) -> Option<Value> {
        let count = self.types.part_count(ty)? as usize;
        let sources: Sources = picks[..count].iter().map(|&pick| self.picked(a, b, pick)).collect();
        if let Some(whole) = self.whole_of(ty, &sources) {
            return Some(whole);
        }
        let is_from_one = sources.iter().all(|source| source.whole == sources[0].whole);
        let comes_apart = |source: &Source| match self[source.whole].op {
            Op::Composite | Op::Undefined => true,
            Op::Construct => is_from_one || self.lists_its_parts(source.whole),
            Op::Shuffle(_) => is_from_one,
            _ => false,
        };
        if !sources.iter().all(comes_apart) {
            return None;
        }
        let parts: Values = sources.iter().map(|source| self.extract_at(source.whole, source.index)).collect();
        Some(self.construct(ty, &parts))
    }

    pub(super) fn fold_extract(&mut self, ty: Ty, original: Value, index: Value) -> Option<Value> {
        let position = self.index_of(index);
        let count = self.types.part_count(self[original].ty);
        let is_out_of_bounds = count.is_some_and(|count| position.unwrap_or(0) >= count);
        if is_out_of_bounds || self.types.holds(ty).is_empty() {
            return Some(self.zero(ty));
        }
        let whole = position.map_or(original, |position| self.before_other_inserts(original, position));
        Some(match (self[whole].op, &self[whole].args[..], position) {
            (Op::Zero, ..) => self.zero(ty),
            (Op::Undefined, ..) => self.undefined(ty),
            (Op::Insert, &[_, inserted_at, part], _) if inserted_at == index => part,
            (Op::Construct | Op::Composite, _, Some(position)) => self.built_part(whole, position)?,
            (Op::Shuffle(picks), &[a, b], Some(position)) => {
                let source = self.picked(a, b, picks[position as usize]);
                self.extract_at(source.whole, source.index)
            }
            (Op::NonUniform, &[unmarked], _) => {
                let part = self.extract(unmarked, index);
                self.emit(Op::NonUniform, ty, &[part])
            }
            (Op::Mark(Mark::Detached), &[unmarked], _) => {
                let part = self.extract(unmarked, index);
                self.detach(part)
            }
            (Op::Qualify(qualifiers), &[plain], _) => self.qualified_part(plain, index, qualifiers),
            (Op::Load, &[address], _) if self.is_read_by_parts(whole, position) => {
                let part = self.access(address, index);
                self.load(part)
            }
            _ if whole != original => self.extract(whole, index),
            _ => return None,
        })
    }

    fn before_other_inserts(&self, mut whole: Value, position: u32) -> Value {
        while self[whole].op == Op::Insert && self.index_of(self[whole].args[1]).is_some_and(|at| at != position) {
            whole = self[whole].args[0];
        }
        whole
    }

    fn built_part(&mut self, whole: Value, mut position: u32) -> Option<Value> {
        if self.lists_its_parts(whole) {
            return Some(self[whole].args[position as usize]);
        }
        for piece in self[whole].args.clone() {
            let size = self.types.part_count(self[piece].ty).unwrap_or(1);
            if position < size {
                return Some(self.extract_at(piece, position));
            }
            position -= size;
        }
        None
    }

    /// Vectors and matrices are read whole, since their other parts are usually wanted too.
    fn is_read_by_parts(&self, load: Value, position: Option<u32>) -> bool {
        match self.types.get(self[load].ty) {
            Shape::Vector(..) => false,
            Shape::Matrix(..) if position.is_some() => false,
            _ => self.is_still_current(load),
        }
    }

    pub(super) fn fold_insert(&mut self, ty: Ty, whole: Value, index: Value, part: Value) -> Option<Value> {
        let position = self.index_of(index)?;
        let count = self.types.part_count(ty)?;
        if position >= count || self.types.holds(ty).is_empty() {
            return Some(whole);
        }
        let comes_apart = matches!(self[whole].op, Op::Undefined | Op::Zero) || self.lists_its_parts(whole);
        if !comes_apart || count > REBUILT_PARTS {
            return None;
        }
        Some(self.build_parts(ty, |b, other, _| if other == position { part } else { b.extract_at(whole, other) }))
    }
}
