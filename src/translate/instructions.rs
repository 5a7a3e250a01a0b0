//! Picks naga's form of each instruction.

use naga::{Expression, Statement, SwitchCase, SwitchValue};

use super::body::Index;
use super::{Expr, Result, Translator};
use crate::ir::{Instruction, Op, Shape, Ty, Value};
use crate::lang::Scalar;

/// A value whose text would nest deeper gets a line of its own.
const DEEPEST: u32 = 6;

impl Translator<'_> {
    pub(super) fn instruction(&mut self, value: Value) -> Result<()> {
        let program = self.program;
        let Instruction { op, ty, ref args, span, .. } = program[value];
        let is_written_where_used = match op {
            Op::Access | Op::Contents | Op::Pointee | Op::Texel | Op::Handle(_) | Op::Combine | Op::Recast => true,
            Op::NonUniform => program.is_descriptor(value),
            _ => false,
        };
        self.span = span.or(self.span);
        if is_written_where_used {
            return Ok(());
        }
        // Besides refusing, this tells naga which extensions the text needs.
        if program.types.scalar_of(ty).is_some() || matches!(program.types.get(ty), Shape::Pointer(..)) {
            self.ty(ty)?;
        }
        let known = self.body.function.expressions.len();
        let Some(result) = self.for_each_element(value)? else { return Ok(()) };
        self.body.values.insert(value, result);
        if op == Op::Variable || result.index() < known {
            return Ok(());
        }
        let depth = 1 + args.iter().filter_map(|arg| self.body.depths.get(arg)).max().unwrap_or(&0);
        let is_load = matches!(self.body.function.expressions[result], Expression::Load { .. });
        let of_place = matches!(op, Op::Load).then(|| self.name_of_place(args[0])).flatten().filter(|_| is_load);
        match program.names.get(&value).map(String::as_str).or(of_place).or((depth > DEEPEST).then_some("partial")) {
            Some(name) => self.name(result, name),
            None => _ = self.body.depths.insert(value, depth),
        }
        Ok(())
    }

    /// Each element of an array of resources is a variable, so an index that varies becomes a `switch`.
    fn for_each_element(&mut self, value: Value) -> Result<Option<Expr>> {
        let Some(descriptor) = self.varying_descriptor(value) else { return self.perform(value) };
        let (count, ty) = (self.element_count(descriptor)?, self.program[value].ty);
        let (_, index) = self.program.named_resource(descriptor).expect("it was found to vary");
        let selector = self.value_as(index, Scalar::U32)?;
        let result = (ty != Ty::VOID).then(|| self.ty(ty)).transpose()?.map(|ty| self.local("chosen", ty));
        let mut cases = Vec::new();
        self.body.nesting += 1;
        for element in 0..count {
            self.body.chosen.insert(descriptor, element);
            let body = self.nested(|this| {
                result.zip(this.for_each_element(value)?).into_iter().for_each(|(to, value)| this.assign(to, value));
                Ok(())
            })?;
            let value = if element + 1 == count { SwitchValue::Default } else { SwitchValue::U32(element) };
            cases.push(SwitchCase { value, body, fall_through: false });
        }
        self.body.nesting -= 1;
        self.body.chosen.remove(&descriptor);
        self.say(Statement::Switch { selector, cases });
        Ok(result.map(|result| self.read(result)))
    }

    fn perform(&mut self, value: Value) -> Result<Option<Expr>> {
        let program = self.program;
        let Instruction { op, ty, ref args, .. } = program[value];
        Ok(Some(match op {
            Op::Store | Op::MarkedStore(_) => {
                let (stored, place) = (self.value(args[1])?, self.place(args[0])?);
                return self.store(place, program[args[1]].ty, stored).map(|()| None);
            }
            Op::Call(callee) => return self.invoke(callee, args),
            Op::Spirv(index) => return self.spelled(value, &program.templates[index as usize]),
            Op::Abort => return self.lack("`abort`", "write the fault to a buffer, and return"),
            Op::Variable | Op::NewObject => {
                let ty = self.ty(program.held_type(value))?;
                self.local(program.names.get(&value).map_or("local", String::as_str), ty)
            }
            Op::Load | Op::MarkedLoad(_) => {
                let place = self.place(args[0])?;
                self.load(place, ty)?
            }
            Op::ArrayLength => self.array_length(args[0])?,
            Op::NonUniform => self.value(args[0])?,
            Op::Construct => self.construct(ty, args)?,
            Op::Extract
                if let (Some(&sides), Some(axis @ ..2)) =
                    (self.body.sides.get(&args[0]), program.index_of(args[1])) =>
            {
                self.part_at(sides, axis)
            }
            Op::Extract => {
                let (whole, index) = (self.value(args[0])?, self.index(args[1], program[args[0]].ty)?);
                self.part(whole, index)
            }
            Op::Insert => self.insert(ty, args[0], args[1], args[2])?,
            Op::Shuffle(picks) => self.shuffle(ty, args, picks)?,
            Op::AddressOf | Op::Offset => return self.refuse_pointer(),
            _ => self.arithmetic(op, ty, args)?,
        }))
    }

    pub(super) fn construct(&mut self, ty: Ty, parts: &[Value]) -> Result<Expr> {
        let (types, own) = (&self.program.types, self.ty(ty)?);
        if types.holds(ty).is_empty() {
            return Ok(self.add(Expression::ZeroValue(own)));
        }
        match types.get(ty) {
            Shape::Vector(_, lanes) if parts.len() == lanes as usize && parts.iter().all(|&it| it == parts[0]) => {
                let value = self.value(parts[0])?;
                Ok(self.splat(value, lanes))
            }
            _ => {
                let components = self.values(parts)?;
                Ok(self.compose(own, components))
            }
        }
    }

    fn insert(&mut self, ty: Ty, whole: Value, index: Value, part: Value) -> Result<Expr> {
        let (own, index) = (self.ty(ty)?, self.index(index, ty)?);
        let (whole, part) = (self.value(whole)?, self.value(part)?);
        match (index, self.program.types.part_count(ty)) {
            _ if self.program.types.holds(ty).is_empty() => Ok(whole),
            (Index::Known(changed), Some(count @ ..=4)) => {
                let parts = (0..count).map(|at| if at == changed { part } else { self.part_at(whole, at) }).collect();
                Ok(self.compose(own, parts))
            }
            _ => {
                let copy = self.local("changed", own);
                self.assign(copy, whole);
                let slot = self.part(copy, index);
                self.assign(slot, part);
                Ok(self.read(copy))
            }
        }
    }

    fn shuffle(&mut self, ty: Ty, vectors: &[Value], picks: [u8; 4]) -> Result<Expr> {
        let types = &self.program.types;
        let picks = &picks[..types.part_count(ty).unwrap_or(1) as usize];
        let split = types.part_count(self.program[vectors[0]].ty).unwrap_or(1) as u8;
        let mut pieces = Vec::new();
        for run in picks.chunk_by(|a, b| (*a < split) == (*b < split)) {
            let (vector, own): (_, Vec<_>) = match run[0] < split {
                true => (vectors[0], run.to_vec()),
                false => (vectors[1], run.iter().map(|pick| pick - split).collect()),
            };
            let vector = self.value(vector)?;
            pieces.push(self.swizzle(vector, &own));
        }
        let own = self.ty(ty)?;
        Ok(if let [only] = pieces[..] { only } else { self.compose(own, pieces) })
    }
}
