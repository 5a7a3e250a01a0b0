//! Blocks and regions. A join's parameters become variables.

use naga::{Expression, Literal, Statement, SwitchCase, SwitchValue};

use super::{Expr, Result, Translator};
use crate::diagnostics::Report;
use crate::ir::{Block, End, Join, Label, Node, Region, RegionKind, Value};
use crate::lang::{Constant, Scalar};
use crate::limits;

pub struct Landing {
    variables: Vec<Expr>,
    /// What gets there from anywhere but the end of the block that leads to it.
    statement: Option<Statement>,
    is_reached: bool,
}

fn count_jumps(block: &Block, label: Label) -> usize {
    let mut count = 0;
    block.for_each_block(&mut |inner| count += usize::from(inner.end.jumps_to(label)));
    count
}

fn is_empty(block: &naga::Block) -> bool {
    block.iter().all(|statement| matches!(statement, Statement::Emit(_)))
}

impl Translator<'_> {
    /// Its end goes on to `next` by itself.
    pub(super) fn block(&mut self, block: &Block, next: Option<Label>) -> Result<()> {
        self.nodes(block)?;
        match block.end {
            End::Jump(label, ref values) => {
                self.pass(label, values)?;
                let landing = self.body.landings.get_mut(&label).expect("a jump is inside its region");
                landing.is_reached = true;
                let statement = landing.statement.clone().filter(|_| next != Some(label));
                statement.into_iter().for_each(|statement| self.say(statement));
            }
            End::Return(value) => {
                let value = value.map(|value| self.value(value)).transpose()?;
                self.leave(value)?;
            }
            End::Abort(value) => {
                self.instruction(value)?;
                // A pixel that is discarded goes on as a helper, and might never leave a loop.
                if self.body.loops > 0 || self.body.nesting == 0 {
                    self.leave(None)?;
                }
            }
            End::Unreachable if self.body.nesting == 0 => self.leave(None)?,
            End::Unreachable => {}
        }
        Ok(())
    }

    fn nodes(&mut self, block: &Block) -> Result<()> {
        block.nodes.iter().try_for_each(|node| match node {
            Node::Instruction(value) => self.instruction(*value),
            Node::Region(region) => self.region(region),
        })
    }

    /// Without a value, a function that has a result gives zero.
    fn leave(&mut self, mut value: Option<Expr>) -> Result<()> {
        if self.body.is_entry {
            value = self.outputs()?;
        } else if let Some(ty) = self.body.function.result.as_ref().map(|it| it.ty).filter(|_| value.is_none()) {
            value = Some(self.add(Expression::ZeroValue(ty)));
        }
        if value.is_some() || self.body.nesting > 0 {
            self.say(Statement::Return { value });
        }
        self.body.may_have_left = true;
        Ok(())
    }

    fn pass(&mut self, label: Label, values: &[Value]) -> Result<()> {
        for (index, &value) in values.iter().enumerate() {
            if self.program[value].op != crate::ir::Op::Undefined {
                let value = self.value(value)?;
                self.assign(self.body.landings[&label].variables[index], value);
            }
        }
        Ok(())
    }

    fn open(&mut self, join: &Join, statement: Option<Statement>) -> Result<()> {
        let variable = |&param: &Value| {
            let ty = self.ty(self.program[param].ty)?;
            Ok(self.local(self.program.names.get(&param).map_or("merged", String::as_str), ty))
        };
        let variables = join.params.iter().map(variable).collect::<Result<_>>()?;
        self.body.landings.insert(join.label, Landing { variables, statement, is_reached: false });
        Ok(())
    }

    fn land(&mut self, join: &Join) {
        for (index, &param) in join.params.iter().enumerate() {
            let value = self.read(self.body.landings[&join.label].variables[index]);
            self.body.values.insert(param, value);
            self.program.names.get(&param).into_iter().for_each(|name| self.name(value, name));
        }
    }

    fn arm(&mut self, arm: &Block, next: Label) -> Result<naga::Block> {
        self.nested(|this| this.block(arm, Some(next)))
    }

    fn region(&mut self, region: &Region) -> Result<()> {
        self.span = region.span.or(self.span);
        if self.body.nesting == limits::TRANSLATED_NESTING {
            let what = format!("for {}, branches and loops nest too deeply here", self.platform);
            return Err(Report::limit(self.span, &what, limits::TRANSLATED_NESTING).into());
        }
        let is_branch = matches!(region.kind, RegionKind::If(_));
        self.open(&region.merge, (!is_branch).then_some(Statement::Break))?;
        let span = self.span;
        self.body.nesting += 1;
        let statement = match &region.kind {
            RegionKind::If(condition) => self.branch(region, *condition)?,
            RegionKind::Switch(selector, cases) => self.switch(region, *selector, cases)?,
            RegionKind::Loop { header, entry, next, .. } => self.cycle(region, header, entry, next)?,
        };
        self.body.nesting -= 1;
        self.span = span;
        self.say(statement);
        self.land(&region.merge);
        Ok(())
    }

    fn branch(&mut self, region: &Region, condition: Value) -> Result<Statement> {
        let condition = self.value(condition)?;
        let accept = self.arm(&region.arms[0], region.merge.label)?;
        let reject = self.arm(&region.arms[1], region.merge.label)?;
        Ok(match is_empty(&accept) {
            true => Statement::If { condition: self.not(condition), accept: reject, reject: naga::Block::new() },
            false => Statement::If { condition, accept, reject },
        })
    }

    fn switch(&mut self, region: &Region, selector: Value, labels: &[Vec<Constant>]) -> Result<Statement> {
        let scalar = self.program.types.scalar_of(self.program[selector].ty).unwrap_or(Scalar::U32);
        if scalar.bits() > 32 {
            return self.lack("a `switch` on a 64-bit integer", "convert it to `int`, or use `if`");
        }
        let selector = self.value_as(selector, Scalar::integer(32, scalar.is_signed()))?;
        let mut cases = Vec::new();
        for (index, arm) in region.arms.iter().enumerate() {
            let value = |label: &Constant| match scalar.is_signed() {
                true => SwitchValue::I32(label.integer() as i32),
                false => SwitchValue::U32(label.integer() as u32),
            };
            let is_default = index + 1 == region.arms.len();
            let values: Vec<_> =
                if is_default { vec![SwitchValue::Default] } else { labels[index].iter().map(value).collect() };
            let Some((&last, others)) = values.split_last() else { continue };
            cases.extend(others.iter().map(|&value| SwitchCase {
                value,
                body: naga::Block::new(),
                fall_through: true,
            }));
            cases.push(SwitchCase { value: last, body: self.arm(arm, region.merge.label)?, fall_through: false });
        }
        Ok(Statement::Switch { selector, cases })
    }

    fn cycle(&mut self, region: &Region, header: &Join, entry: &[Value], next: &Join) -> Result<Statement> {
        let [turn, step] = [&region.arms[0], &region.arms[1]];
        self.open(header, None)?;
        self.pass(header.label, entry)?;
        self.body.loops += 1;
        let mut continuing = naga::Block::new();
        // Without a `continue`, the step is just the end of the turn.
        let mut body = if turn.end.jumps_to(next.label) && count_jumps(turn, next.label) == 1 {
            self.nested(|this| {
                this.land(header);
                this.nodes(turn)?;
                for (&param, &value) in next.params.iter().zip(turn.end.values()) {
                    let value = this.value(value)?;
                    this.body.values.insert(param, value);
                }
                this.block(step, Some(header.label))
            })?
        } else {
            self.open(next, Some(Statement::Continue))?;
            let body = self.nested(|this| {
                this.land(header);
                this.block(turn, Some(next.label))
            })?;
            // The header's parameters are read anew, since a `continue` may come before they were.
            continuing = self.nested(|this| {
                this.land(header);
                this.land(next);
                this.block(step, Some(header.label))
            })?;
            body
        };
        self.body.loops -= 1;
        // WGSL refuses a loop that has no way out.
        if !self.body.landings[&region.merge.label].is_reached {
            let never = self.add(Expression::Literal(Literal::Bool(false)));
            let exit = self.nested(|this| {
                this.leave_if(never);
                Ok(())
            })?;
            body.splice(..0, exit);
        }
        Ok(Statement::Loop { body, continuing, break_if: None })
    }
}
