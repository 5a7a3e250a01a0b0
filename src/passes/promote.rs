//! Splits local variables into their fields and elements, and turns those into SSA values.
//!
//! A part stays in memory if it is indexed by a value that isn't constant, or if its address is used for anything but
//! loading and storing, or if its values would multiply the code. Each assignment to a variable that is watched
//! leaves an `Op::DebugValue`, and so does each join where it may have changed.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::ir::*;

/// Longer arrays stay in memory.
const SPLIT_ELEMENTS: u32 = 64;
/// Structs with up to this many fields are split even if only used whole.
const SMALL_STRUCT: u32 = 8;
/// With this many parts in a function, those are left whole too.
const MANY_PARTS: usize = 1 << 20;
/// A jump carries every part that its region writes, and a load or a store moves every part under its address. Where
/// that would multiply the code by more than this, as in a long `switch` whose cases each set another variable, memory
/// is the cheaper home.
const GREATEST_GROWTH: usize = 32;

#[derive(Clone, Copy, PartialEq)]
enum Home {
    Values,
    /// It is a variable of its own.
    Memory,
    /// Something around it is.
    InsideMemory,
}

struct Part {
    ty: Ty,
    /// Empty unless it is split.
    children: Range<usize>,
    home: Home,
    /// How many loads and stores are of exactly this part.
    moves: usize,
    /// Its value, or its variable if it is in memory. `None` before its declaration, and if it is split.
    current: Option<Value>,
    watch: Option<Box<Watch>>,
    declared_in: Option<ContextId>,
}

#[derive(Clone, Copy)]
struct Location {
    part: usize,
    /// The index of one component of it.
    component: Option<Value>,
}

struct Promoter {
    parts: Vec<Part>,
    /// What each address stands for, and each load and store through one.
    locations: FxHashMap<Value, Location>,
    /// The parts whose values the jumps to a label carry.
    carried: FxHashMap<Label, Rc<[usize]>>,
    /// For each region being walked: those parts' values at its start.
    at_entry: Vec<Values>,
    /// What the values of parts are called, if their variables have names.
    names: FxHashMap<usize, String>,
    /// Replaces stores and promoted addresses, which nothing uses afterwards.
    nothing: Value,
}

/// Also rebuilds the function. Says whether there may be more to do.
pub fn run(b: &mut Builder, function: &mut Function) -> bool {
    let mut promoter = Promoter {
        parts: Vec::new(),
        locations: FxHashMap::default(),
        carried: FxHashMap::default(),
        at_entry: Vec::new(),
        names: FxHashMap::default(),
        nothing: b.undefined(Ty::VOID),
    };
    function.body.for_each_instruction(&mut |value| promoter.examine(b, value));
    function.body.for_each_block(&mut |block| block.regions().for_each(|region| promoter.spare_joins(b, region)));
    (0..promoter.parts.len()).for_each(|part| promoter.spare_moves(&b.types, part));
    promoter.settle(b);
    if promoter.locations.is_empty() {
        return rebuild(b, function, &mut |_: &mut Builder, _| None);
    }
    let may_free_more = promoter.parts.iter().any(|part| part.home != Home::Values);
    rebuild(b, function, &mut promoter) || may_free_more
}

impl Promoter {
    fn add(&mut self, ty: Ty) -> usize {
        self.parts.push(Part {
            ty,
            children: 0..0,
            home: Home::Values,
            moves: 0,
            current: None,
            watch: None,
            declared_in: None,
        });
        self.parts.len() - 1
    }

    fn split(&mut self, types: &Types, part: usize, count: u32) {
        if self.parts[part].children.is_empty() {
            let first = self.parts.len();
            for index in 0..count {
                self.add(types.part(self.parts[part].ty, index));
            }
            self.parts[part].children = first..self.parts.len();
        }
    }

    fn examine(&mut self, b: &mut Builder, value: Value) {
        let op = b[value].op;
        if self.parts.is_empty() && op != Op::Variable {
            return;
        }
        b.resolve_args(value);
        let args = &b[value].args;
        let location = match op {
            Op::Variable => Some(Location { part: self.add(b.pointee_of(value)), component: None }),
            Op::Load | Op::Store => self.locations.get(&args[0]).copied().inspect(|it| self.parts[it.part].moves += 1),
            Op::Access => self.locations.get(&args[0]).copied().and_then(|whole| self.step(b, whole.part, args[1])),
            _ => return args.iter().filter(|&&arg| b.is_address(arg)).for_each(|&address| self.escape(address)),
        };
        self.locations.extend(location.map(|location| (value, location)));
    }

    fn escape(&mut self, address: Value) {
        if let Some(location) = self.locations.get(&address) {
            self.parts[location.part].home = Home::Memory;
        }
    }

    fn step(&mut self, program: &Program, part: usize, index: Value) -> Option<Location> {
        let ty = self.parts[part].ty;
        let count = program.types.part_count(ty).unwrap_or(0);
        match (program.types.get(ty), program.index_of(index)) {
            (Shape::Vector(..), _) | (Shape::Cooperative(_), Some(_)) => {
                Some(Location { part, component: Some(index) })
            }
            (_, Some(position)) if position < count && (count <= SPLIT_ELEMENTS || program.types.is_struct(ty)) => {
                self.split(&program.types, part, count);
                Some(Location { part: self.parts[part].children.start + position as usize, component: None })
            }
            _ => {
                self.parts[part].home = Home::Memory;
                None
            }
        }
    }

    /// Keeps the parts that the region writes in memory, if its jumps would have too many values to carry.
    fn spare_joins(&mut self, b: &Builder, region: &Region) {
        let jumps: usize = region.joins().iter().map(|join| b.incoming(join.label).len()).sum();
        if jumps <= GREATEST_GROWTH {
            return;
        }
        let mut written = self.stored_in(b, region);
        let stores = written.len();
        written.sort_unstable();
        written.dedup();
        let carried: usize = written.iter().map(|&part| self.count_leaves(part)).sum();
        if jumps * carried > GREATEST_GROWTH * (jumps + stores) {
            written.into_iter().for_each(|part| self.prefer_memory(&b.types, part));
        }
    }

    /// The same for a wide struct that is often moved whole.
    fn spare_moves(&mut self, types: &Types, part: usize) {
        let Part { moves, ref children, .. } = self.parts[part];
        if moves * children.len() > GREATEST_GROWTH * (moves + children.len()) {
            self.prefer_memory(types, part);
        }
    }

    fn prefer_memory(&mut self, types: &Types, part: usize) {
        if !types.holds(self.parts[part].ty).intersects(Holds::OPAQUE - Holds::DYNAMIC) {
            self.parts[part].home = Home::Memory;
        }
    }

    fn count_leaves(&self, part: usize) -> usize {
        self.parts[part].children.clone().map(|child| self.count_leaves(child)).sum::<usize>().max(1)
    }

    /// The part that each of the region's stores writes.
    fn stored_in(&self, program: &Program, region: &Region) -> Vec<usize> {
        let mut stored = Vec::new();
        for arm in &region.arms {
            arm.for_each_instruction(&mut |value| {
                if matches!(program[value].op, Op::Store) {
                    stored.extend(self.locations.get(&value).map(|location| location.part));
                }
            });
        }
        stored
    }

    /// Decides where each part lives, and keeps the locations that the rewrite has to change.
    fn settle(&mut self, program: &Program) {
        // Parents come before their children, and splitting adds more.
        let mut part = 0;
        while let Some(&Part { ty, home, ref children, .. }) = self.parts.get(part) {
            if home != Home::Values {
                children.clone().for_each(|child| self.parts[child].home = Home::InsideMemory);
            } else if let Some(count) = self.worth_splitting(&program.types, ty) {
                self.split(&program.types, part, count);
            }
            part += 1;
        }
        // The address of a part that stays in memory becomes its own variable. What is done with it stays as it is.
        self.locations.retain(|&value, location| match self.parts[location.part].home {
            Home::Values => true,
            Home::Memory => program[value].op == Op::Access && location.component.is_none(),
            Home::InsideMemory => false,
        });
    }

    fn worth_splitting(&self, types: &Types, ty: Ty) -> Option<u32> {
        let is_opaque = types.holds(ty).intersects(Holds::OPAQUE);
        types.part_count(ty).filter(|&count| match types.get(ty) {
            Shape::Struct(_) => is_opaque || count <= SMALL_STRUCT && self.parts.len() < MANY_PARTS,
            Shape::Array(..) => is_opaque && count <= SPLIT_ELEMENTS,
            _ => false,
        })
    }

    fn declare(&mut self, b: &mut Builder, part: usize, watch: Option<Watch>) {
        let Part { ty, home, ref children, .. } = self.parts[part];
        if home == Home::Memory {
            let variable = b.variable(ty);
            b.debug.watches.extend(watch.map(|watch| (variable, watch)));
            self.name(b, part, variable);
            self.parts[part].current = Some(variable);
        } else if children.is_empty() {
            self.parts[part].current = Some(b.undefined(ty));
            self.parts[part].watch = watch.filter(|_| b.types.has_data(ty)).map(Box::new);
            self.parts[part].declared_in = b.context;
        } else {
            for (index, child) in (0..).zip(children.clone()) {
                if let Some(whole) = self.names.get(&part) {
                    let own = b.types.fields(ty).get(index as usize).map_or(index.to_string(), |it| it.name.clone());
                    self.names.insert(child, format!("{whole}_{own}"));
                }
                let inner = watch.clone().map(|watch| watch.inside(b.uint(index)));
                self.declare(b, child, inner);
            }
        }
    }

    fn name(&self, b: &mut Builder, part: usize, value: Value) {
        if let Some(name) = self.names.get(&part).filter(|_| !b[value].op.is_module_level()) {
            b.names.entry(value).or_insert_with(|| name.clone());
        }
    }

    fn read(&mut self, b: &mut Builder, part: usize) -> Value {
        let Part { ty, home, current, ref children, .. } = self.parts[part];
        match current.map(|current| b.resolve(current)) {
            Some(variable) if home == Home::Memory => b.load(variable),
            Some(value) => value,
            None => {
                let values: Values = children.clone().map(|child| self.read(b, child)).collect();
                b.construct(ty, &values)
            }
        }
    }

    fn write(&mut self, b: &mut Builder, part: usize, value: Value) {
        match self.parts[part].current {
            Some(variable) if self.parts[part].home == Home::Memory => b.store(variable, value),
            Some(_) => {
                self.parts[part].current = Some(value);
                self.name(b, part, value);
                self.show_whole(b, part, value);
            }
            None => {
                for (index, child) in (0..).zip(self.parts[part].children.clone()) {
                    let inner = b.extract_at(value, index);
                    self.write(b, child, inner);
                }
            }
        }
    }

    fn write_component(&mut self, b: &mut Builder, part: usize, index: Value, value: Value) {
        let old = self.read(b, part);
        let new = b.insert(old, index, value);
        self.parts[part].current = Some(new);
        // A debugger takes only constant indices.
        if matches!(b[index].op, Op::Constant(_)) {
            self.show(b, Location { part, component: Some(index) }, value);
        } else {
            self.show(b, Location { part, component: None }, new);
        }
    }

    /// A vector that is built here is shown by its components, which may outlive it.
    fn show_whole(&self, b: &mut Builder, part: usize, value: Value) {
        if self.parts[part].watch.is_none() {
            return;
        }
        let components = b[value].args.clone();
        let is_built = b[value].op == Op::Construct && b.types.lanes(b[value].ty).is_some() && b.lists_its_parts(value);
        if !is_built {
            return self.show(b, Location { part, component: None }, value);
        }
        for (index, component) in (0..).zip(components) {
            let index = b.uint(index);
            self.show(b, Location { part, component: Some(index) }, component);
        }
    }

    fn show(&self, b: &mut Builder, location: Location, value: Value) {
        if let Some(watch) = self.parts[location.part].watch.as_ref().filter(|_| b[value].op != Op::Undefined) {
            let args = [&[value], &watch.path[..], location.component.as_slice()].concat();
            b.emit(Op::DebugValue(watch.variable), Ty::VOID, &args);
        }
    }

    /// The values under a part that were declared before now.
    fn leaves(&self, part: usize, found: &mut Vec<usize>) {
        match &self.parts[part] {
            Part { home: Home::Memory | Home::InsideMemory, .. } => {}
            Part { current: Some(_), .. } => found.push(part),
            Part { children, .. } => children.clone().for_each(|child| self.leaves(child, found)),
        }
    }

    /// The parts from outside the region that it writes.
    fn written_in(&self, program: &Program, region: &Region) -> Rc<[usize]> {
        let mut written = Vec::new();
        self.stored_in(program, region).into_iter().for_each(|part| self.leaves(part, &mut written));
        written.sort_unstable();
        written.dedup();
        written.into()
    }

    fn carry(&mut self, b: &mut Builder, join: &mut Join, parts: &Rc<[usize]>) {
        for &part in parts.iter() {
            let parameter = b.parameter(self.parts[part].ty);
            self.name(b, part, parameter);
            join.params.push(parameter);
        }
        self.carried.insert(join.label, parts.clone());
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
        if !matches!(b[value].op, Op::Variable | Op::Access | Op::Load | Op::Store) {
            return None;
        }
        let Location { part, component } = *self.locations.get(&value)?;
        match (b[value].op, component.map(|index| b.resolve(index))) {
            (Op::Variable, _) => {
                self.names.extend(b.names.get(&value).map(|name| (part, name.clone())));
                let watch = b.debug.watches.get(&value).cloned();
                self.declare(b, part, watch);
            }
            (Op::Access, _) if self.parts[part].home == Home::Memory => return self.parts[part].current,
            (Op::Load, component) => {
                let whole = self.read(b, part);
                return Some(b.extract_path(whole, component.as_slice()));
            }
            (Op::Store, Some(index)) => self.write_component(b, part, index, b[value].args[1]),
            (Op::Store, None) => self.write(b, part, b[value].args[1]),
            _ => {}
        }
        Some(self.nothing)
    }

    fn enter_region(&mut self, b: &mut Builder, region: &mut Region) {
        let written = self.written_in(b, region);
        let values: Values = self.values_of(&written).collect();
        self.carry(b, &mut region.merge, &written);
        if let RegionKind::Loop { header, entry, next, .. } = &mut region.kind {
            self.carry(b, header, &written);
            self.carry(b, next, &written);
            entry.extend_from_slice(&values);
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

    /// A debugger such as RenderDoc goes by the text of the module, not by the path that was taken.
    fn after_join(&mut self, b: &mut Builder, label: Label) {
        if b.debug.variables.is_empty() {
            return;
        }
        let context = b.context;
        for &part in self.carried[&label].iter() {
            b.context = self.parts[part].declared_in;
            let value = b.resolve(self.parts[part].current.expect("a carried part is declared"));
            self.show(b, Location { part, component: None }, value);
        }
        b.context = context;
    }
}
