//! Splits local variables into their fields and elements, and turns those into SSA values.
//!
//! A part stays in memory if it is indexed by a value that isn't constant, or if its address is used for anything but
//! loading and storing.

use rustc_hash::FxHashMap;

use crate::ir::{Builder, Function, Holds, Join, Label, Op, Region, RegionKind, Shape, Ty, Value, Values};
use crate::ir::{Rewrite, rebuild};

/// Longer arrays stay in memory.
const SPLIT_ELEMENTS: u32 = 64;
/// Structs with up to this many fields are split even if only used whole.
const SMALL_STRUCT: u32 = 8;

struct Part {
    ty: Ty,
    /// Indices of parts; empty unless it is split.
    children: std::ops::Range<usize>,
    in_memory: bool,
    /// Because something around it is.
    inside_memory: bool,
    /// Its value, or its variable if it is in memory. `None` before its declaration.
    current: Option<Value>,
}

/// A part, and perhaps one component of it, by the instruction that holds the index.
type Location = (usize, Option<Value>);

#[derive(Default)]
struct Promoter {
    parts: Vec<Part>,
    /// What each address stands for, and each load and store through one.
    locations: FxHashMap<Value, Location>,
    /// The parts whose values the jumps to a label carry.
    carried: FxHashMap<Label, std::rc::Rc<[usize]>>,
    /// For each region being walked: those parts' values at its start.
    at_entry: Vec<Values>,
}

/// Says whether there may be more to do.
pub fn run(b: &mut Builder, function: &mut Function, optimize: bool) -> bool {
    let mut promoter = Promoter::default();
    for value in function.body.instructions() {
        b.resolve_args(value);
        promoter.examine(b, value, optimize);
    }
    let mut index = 0;
    while index < promoter.parts.len() {
        promoter.settle(b, index);
        index += 1;
    }
    let parts = &promoter.parts;
    // An address of a part that stays in memory becomes that part's own variable. What is done with it stays as it is.
    promoter.locations.retain(|&value, &mut (part, component)| {
        !parts[part].in_memory || b[value].op == Op::Access && component.is_none() && !parts[part].inside_memory
    });
    let may_open_more = !promoter.locations.is_empty() && parts.iter().any(|part| part.in_memory);
    rebuild(b, function, &mut promoter) || may_open_more
}

impl Promoter {
    fn add(&mut self, ty: Ty) -> usize {
        self.parts.push(Part { ty, children: 0..0, in_memory: false, inside_memory: false, current: None });
        self.parts.len() - 1
    }

    fn split(&mut self, b: &mut Builder, part: usize, count: u32) {
        if self.parts[part].children.is_empty() {
            let (ty, first) = (self.parts[part].ty, self.parts.len());
            (0..count).for_each(|index| _ = self.add(b.types.part(ty, index)));
            self.parts[part].children = first..self.parts.len();
        }
    }

    fn examine(&mut self, b: &mut Builder, value: Value, optimize: bool) {
        let (op, base) = (b[value].op, b[value].args.first().and_then(|first| self.locations.get(first)).copied());
        let location = match (op, base) {
            (Op::Variable, _) => {
                let part = self.add(b.types.pointee(b[value].ty));
                // Without optimisation, a variable that a debugger could show stays one.
                self.parts[part].in_memory = !optimize
                    && b.names.contains_key(&value)
                    && !b.types.holds(self.parts[part].ty).intersects(Holds::OPAQUE);
                (part, None)
            }
            (Op::Load | Op::Store, Some(location)) => location,
            (Op::Access, Some((part, _))) => {
                let (ty, at) = (self.parts[part].ty, b.index_of(b[value].args[1]));
                match (b.types.get(ty), at.zip(b.types.part_count(ty))) {
                    (Shape::Vector(..), _) => (part, Some(b[value].args[1])),
                    (shape, Some((at, count)))
                        if at < count && (count <= SPLIT_ELEMENTS || matches!(shape, Shape::Struct(_))) =>
                    {
                        self.split(b, part, count);
                        (self.parts[part].children.start + at as usize, None)
                    }
                    _ => return self.parts[part].in_memory = true,
                }
            }
            _ => {
                let escaping: Vec<_> = b[value]
                    .args
                    .iter()
                    .filter(|&&arg| b.is_address(arg))
                    .filter_map(|arg| self.locations.get(arg))
                    .collect();
                return escaping.into_iter().for_each(|&(part, _)| self.parts[part].in_memory = true);
            }
        };
        self.locations.insert(value, location);
    }

    /// Parents come before their children.
    fn settle(&mut self, b: &mut Builder, part: usize) {
        let Part { ty, in_memory, .. } = self.parts[part];
        let (count, is_opaque) = (b.types.part_count(ty).unwrap_or(0), b.types.holds(ty).intersects(Holds::OPAQUE));
        let is_worth_it = match b.types.get(ty) {
            Shape::Struct(_) => is_opaque || count <= SMALL_STRUCT && self.parts.len() < 1 << 20,
            Shape::Array(..) => is_opaque && count <= SPLIT_ELEMENTS,
            _ => false,
        };
        if is_worth_it && !in_memory {
            self.split(b, part, count);
        }
        for child in self.parts[part].children.clone().filter(|_| in_memory) {
            (self.parts[child].in_memory, self.parts[child].inside_memory) = (true, true);
        }
    }

    fn declare(&mut self, b: &mut Builder, part: usize) {
        match &self.parts[part] {
            &Part { ty, in_memory: true, .. } => self.parts[part].current = Some(b.variable(ty)),
            Part { ty, children, .. } if children.is_empty() => self.parts[part].current = Some(b.undefined(*ty)),
            Part { children, .. } => children.clone().for_each(|child| self.declare(b, child)),
        }
    }

    fn read(&mut self, b: &mut Builder, part: usize) -> Value {
        let Part { ty, in_memory, current, ref children, .. } = self.parts[part];
        match current.map(|current| b.resolve(current)) {
            Some(variable) if in_memory => b.load(variable),
            Some(value) => value,
            None => {
                let values: Values = children.clone().map(|child| self.read(b, child)).collect();
                b.construct(ty, &values)
            }
        }
    }

    fn write(&mut self, b: &mut Builder, part: usize, value: Value) {
        match self.parts[part].current {
            Some(variable) if self.parts[part].in_memory => b.store(variable, value),
            Some(_) => self.parts[part].current = Some(value),
            None => {
                for (index, child) in self.parts[part].children.clone().enumerate() {
                    let inner = b.extract_at(value, index as u32);
                    self.write(b, child, inner);
                }
            }
        }
    }

    /// The values under a part that were declared before now.
    fn leaves(&self, part: usize, found: &mut Vec<usize>) {
        match &self.parts[part] {
            Part { in_memory: true, .. } => {}
            Part { current: Some(_), .. } => found.push(part),
            Part { children, .. } => children.clone().for_each(|child| self.leaves(child, found)),
        }
    }

    fn values_of(&self, parts: &[usize]) -> impl Iterator<Item = Value> {
        parts.iter().map(|&part| self.parts[part].current.expect("a carried part is declared"))
    }

    /// The parts take the last of the values.
    fn assign(&mut self, label: Label, values: &[Value]) {
        for (&part, &value) in self.carried[&label].iter().rev().zip(values.iter().rev()) {
            self.parts[part].current = Some(value);
        }
    }
}

impl Rewrite for Promoter {
    fn instruction(&mut self, b: &mut Builder, value: Value) -> Option<Value> {
        let &(part, component) = self.locations.get(&value)?;
        let component = component.map(|index| b.resolve(index));
        match b[value].op {
            Op::Variable => self.declare(b, part),
            Op::Access if self.parts[part].in_memory => return self.parts[part].current,
            Op::Load => {
                let whole = self.read(b, part);
                return Some(component.map_or(whole, |index| b.extract(whole, index)));
            }
            Op::Store => {
                let stored = b[value].args[1];
                let whole = component.map_or(stored, |index| {
                    let old = self.read(b, part);
                    b.insert(old, index, stored)
                });
                self.write(b, part, whole);
            }
            _ => {}
        }
        Some(b.undefined(b[value].ty))
    }

    fn enter_region(&mut self, b: &mut Builder, region: &mut Region) {
        let mut stored = Vec::new();
        for arm in region.arms.iter().filter(|_| !self.locations.is_empty()) {
            arm.for_each_instruction(&mut |value| {
                if b[value].op == Op::Store
                    && let Some(&(part, _)) = self.locations.get(&value)
                {
                    self.leaves(part, &mut stored);
                }
            });
        }
        stored.sort_unstable();
        stored.dedup();
        let (values, stored): (Values, std::rc::Rc<[_]>) = (self.values_of(&stored).collect(), stored.into());
        let mut extend = |join: &mut Join| {
            join.params.extend(stored.iter().map(|&part| b.parameter(self.parts[part].ty)));
            self.carried.insert(join.label, stored.clone());
        };
        extend(&mut region.merge);
        if let RegionKind::Loop { header, entry, next } = &mut region.kind {
            extend(header);
            extend(next);
            entry.extend(values.iter().copied());
        }
        self.at_entry.push(values);
    }

    fn enter_arm(&mut self, region: &Region, arm: usize) {
        let values = match &region.kind {
            RegionKind::Loop { header, next, .. } => [header, next][arm].params.clone(),
            _ => self.at_entry[self.at_entry.len() - 1].clone(),
        };
        self.assign(region.merge.label, &values);
    }

    fn jump(&mut self, label: Label, values: &mut Values) {
        values.extend(self.values_of(&self.carried[&label]));
    }

    fn leave_region(&mut self, merge: &Join) {
        self.at_entry.pop();
        self.assign(merge.label, &merge.params);
    }
}
