//! Checks the IR's invariants, so that a broken pass is caught where it broke.

use rustc_hash::FxHashSet;

use super::*;

struct Verifier<'p> {
    program: &'p Program,
    result: Ty,
    visible: FxHashSet<Value>,
    joins: Vec<&'p Join>,
}

impl Program {
    /// Panics with the function's text if it is malformed.
    pub fn verify(&self, function: &Function, after: &str) {
        let mut verifier =
            Verifier { program: self, result: function.result, visible: FxHashSet::default(), joins: Vec::new() };
        if let Err(fault) = verifier.block(&function.body, &function.params) {
            panic!("malformed IR after {after}: {fault}\n{}", self.print(function));
        }
    }
}

impl<'p> Verifier<'p> {
    fn types_of(&self, values: &[Value]) -> Result<Vec<Ty>, String> {
        let type_of = |&value: &Value| {
            let value = self.program.resolve(value);
            let in_scope = self.program[value].op.is_module_level() || self.visible.contains(&value);
            in_scope.then_some(self.program[value].ty).ok_or_else(|| format!("{value:?} is used outside its scope"))
        };
        values.iter().map(type_of).collect()
    }

    fn passes(&self, values: &[Value], join: &Join) -> Result<(), String> {
        let matches = self.types_of(values)?.into_iter().eq(join.params.iter().map(|&param| self.program[param].ty));
        matches.then_some(()).ok_or_else(|| format!("{values:?} don't match {join:?}"))
    }

    fn block(&mut self, block: &'p Block, params: &[Value]) -> Result<(), String> {
        let mut defined = params.to_vec();
        self.visible.extend(params);
        for node in &block.nodes {
            let values = match node {
                Node::Instruction(value) => self.instruction(*value).map(|()| std::slice::from_ref(value))?,
                Node::Region(region) => self.region(region).map(|()| &region.merge.params[..])?,
            };
            self.visible.extend(values);
            defined.extend(values);
        }
        match &block.end {
            End::Jump(label, values) => self.passes(
                values,
                self.joins
                    .iter()
                    .find(|join| join.label == *label)
                    .ok_or(format!("{label:?} is not around its jump"))?,
            )?,
            End::Return(value) if self.types_of(value.as_slice())?.first().unwrap_or(&Ty::VOID) != &self.result => {
                return Err("the wrong type is returned".into());
            }
            End::Abort(value) => self.instruction(*value)?,
            _ => {}
        }
        defined.iter().for_each(|value| _ = self.visible.remove(value));
        Ok(())
    }

    fn region(&mut self, region: &'p Region) -> Result<(), String> {
        let (outer, inputs) = (self.joins.len(), self.types_of(region.inputs())?);
        self.joins.extend(region.joins());
        match &region.kind {
            RegionKind::If(_) if inputs != [Ty::BOOL] || region.arms.len() != 2 => {
                return Err("an `if` needs a bool and two arms".into());
            }
            RegionKind::Switch(_, cases) if cases.len() != region.arms.len() => {
                return Err("a switch needs values for each arm".into());
            }
            RegionKind::Loop { header, entry, next } => {
                self.passes(entry, header)?;
                self.block(&region.arms[0], &header.params)?;
                self.block(&region.arms[1], &[&header.params[..], &next.params].concat())?;
            }
            _ => region.arms.iter().try_for_each(|arm| self.block(arm, &[]))?,
        }
        self.joins.truncate(outer);
        Ok(())
    }

    fn instruction(&self, value: Value) -> Result<(), String> {
        let (Instruction { op, ty, args, .. }, types) = (&self.program[value], &self.program.types);
        let holds = match (op, &self.types_of(args)?[..]) {
            (Op::Load | Op::MarkedLoad(_), &[address]) => types.get(address) == Shape::Address(*ty),
            (Op::Store | Op::MarkedStore(_), &[address, stored]) => types.get(address) == Shape::Address(stored),
            (Op::Binary(op), &[a, b]) => a == b && types.lanes(a).is_some() && (op.compares() || a == *ty),
            (Op::Select, &[_, a, b]) => a == b && a == *ty,
            (Op::Unary(_) | Op::NonUniform | Op::Changed | Op::Lent, &[a]) | (Op::Insert, &[a, _, _]) => a == *ty,
            (Op::Construct, parts) => types.lanes(*ty).is_some() || types.part_count(*ty) == Some(parts.len() as u32),
            (Op::Load | Op::Store | Op::Binary(_) | Op::Select | Op::Unary(_) | Op::Insert | Op::Parameter, _) => false,
            _ => !op.is_module_level(),
        };
        holds.then_some(()).ok_or_else(|| format!("{value:?} is ill-typed"))
    }
}
