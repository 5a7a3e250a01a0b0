//! Functions, and the blocks and regions that they are made of.

use smallvec::SmallVec;

use super::{Label, Ty, Value, Values};
use crate::lang::{Constant, Hint};
use crate::source::Span;

#[derive(Clone, Debug)]
pub enum Node {
    Instruction(Value),
    Region(Box<Region>),
}

#[derive(Clone, Debug, Default)]
pub enum End {
    Jump(Label, Values),
    Return(Option<Value>),
    /// Ends the invocation with this `Op::Spirv`.
    Abort(Value),
    #[default]
    Unreachable,
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub nodes: Vec<Node>,
    pub end: End,
}

/// Where jumps meet.
#[derive(Clone, Debug)]
pub struct Join {
    pub label: Label,
    pub params: Values,
}

#[derive(Clone, Debug)]
pub enum RegionKind {
    /// Two arms.
    If(Value),
    /// The values that pick each arm; the last arm is the default. With only that arm, it is a block to jump out of.
    Switch(Value, Vec<Vec<Constant>>),
    /// The body, and the continuing block that starts at `next` and jumps back to `header`.
    Loop {
        header: Join,
        entry: Values,
        next: Join,
        /// What the source promises, in code that is differentiated.
        most_turns: Option<u32>,
    },
}

#[derive(Clone, Debug)]
pub struct Region {
    pub kind: RegionKind,
    pub arms: Vec<Block>,
    pub merge: Join,
    pub hint: Hint,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub name: String,
    pub span: Span,
    pub params: Vec<Value>,
    pub result: Ty,
    pub body: Block,
    /// What an attribute or the library asks for.
    pub inline: Option<bool>,
}

impl End {
    pub fn values(&self) -> &[Value] {
        match self {
            End::Jump(_, values) => values,
            End::Return(value) => value.as_slice(),
            End::Abort(value) => std::slice::from_ref(value),
            End::Unreachable => &[],
        }
    }

    pub fn values_mut(&mut self) -> &mut [Value] {
        match self {
            End::Jump(_, values) => values,
            End::Return(value) => value.as_mut_slice(),
            End::Abort(value) => std::slice::from_mut(value),
            End::Unreachable => &mut [],
        }
    }

    pub fn jumps_to(&self, label: Label) -> bool {
        matches!(self, End::Jump(target, _) if *target == label)
    }
}

impl Region {
    pub fn joins(&self) -> SmallVec<[&Join; 3]> {
        match &self.kind {
            RegionKind::Loop { header, next, .. } => [header, next, &self.merge].into(),
            _ => std::iter::once(&self.merge).collect(),
        }
    }

    /// What is evaluated before it is entered.
    pub fn inputs(&self) -> &[Value] {
        match &self.kind {
            RegionKind::If(value) | RegionKind::Switch(value, _) => std::slice::from_ref(value),
            RegionKind::Loop { entry, .. } => entry,
        }
    }

    pub fn inputs_mut(&mut self) -> &mut [Value] {
        match &mut self.kind {
            RegionKind::If(value) | RegionKind::Switch(value, _) => std::slice::from_mut(value),
            RegionKind::Loop { entry, .. } => entry,
        }
    }
}

impl Block {
    /// This block and all inside it, outer ones first.
    pub fn for_each_block<'b>(&'b self, visit: &mut impl FnMut(&'b Block)) {
        visit(self);
        self.regions().flat_map(|region| &region.arms).for_each(|arm| arm.for_each_block(visit));
    }

    pub fn regions(&self) -> impl Iterator<Item = &Region> {
        self.nodes.iter().filter_map(|node| if let Node::Region(region) = node { Some(&**region) } else { None })
    }

    /// In the order of execution, with those that abort.
    pub fn for_each_instruction(&self, visit: &mut impl FnMut(Value)) {
        for node in &self.nodes {
            match node {
                Node::Instruction(value) => visit(*value),
                Node::Region(region) => region.arms.iter().for_each(|arm| arm.for_each_instruction(visit)),
            }
        }
        if let End::Abort(value) = self.end {
            visit(value);
        }
    }

    pub fn has_instruction(&self, mut is_wanted: impl FnMut(Value) -> bool) -> bool {
        let mut has_any = false;
        self.for_each_instruction(&mut |value| has_any = has_any || is_wanted(value));
        has_any
    }

    pub fn instructions(&self) -> Vec<Value> {
        let mut all = Vec::new();
        self.for_each_instruction(&mut |value| all.push(value));
        all
    }

    /// The values that jumps, returns and regions use.
    pub fn for_each_control_use(&self, visit: &mut impl FnMut(Value)) {
        self.for_each_block(&mut |block| {
            block.regions().flat_map(Region::inputs).chain(block.end.values()).for_each(|&value| visit(value))
        });
    }
}
