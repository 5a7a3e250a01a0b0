//! What substitution, evaluation and conformance need to know of declarations. The checker works it out when it is asked,
//! and later phases look it up. So each of those algorithms exists once.

use std::ops::Deref;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::conformance::Candidate;
use super::{
    Body, Constraint, DeclId, DeclKind, DeclRef, ExprRef, Field, Known, LocalId, ModuleId, Numeric, Program, Signature,
    Type, TypeId, Value,
};
use crate::diagnostics::{Code, Report, Reports};
use crate::limits;
use crate::source::{Span, Symbol};

pub type Constraints = SmallVec<[Constraint; 4]>;

/// What the algorithms remember between questions.
#[derive(Default)]
pub struct Work<'a> {
    pub(super) depth: usize,
    /// How often `depth` met its limit.
    overruns: usize,
    /// `None` while one is being evaluated.
    pub(super) constants: FxHashMap<DeclRef<'a>, Option<Option<Value>>>,
    pub(super) sizes: FxHashMap<TypeId, (i64, i64)>,
    pub(super) self_initializing: FxHashMap<TypeId, bool>,
    pub(super) conformances: FxHashMap<(TypeId, DeclId), &'a [Candidate<'a>]>,
    /// Conformances being sought, which count as not holding meanwhile.
    pub(super) seeking: Vec<(TypeId, DeclId)>,
}

pub trait Facts<'a>: Deref<Target = Program<'a>> + Sized {
    /// The type of a variable or of a generic value, or what an alias or an extension stands for.
    fn declared_type(&mut self, decl: DeclId) -> TypeId;

    fn signature(&mut self, decl: DeclId) -> &'a Signature<'a>;

    /// What is written after the declaration's colon.
    fn bases(&mut self, decl: DeclId) -> &'a [TypeId];

    /// Those that the declaration itself writes.
    fn constraints(&mut self, decl: DeclId) -> Constraints;

    fn fields(&mut self, decl: DeclId) -> &'a [Field];

    /// The value written for a global, a field or a parameter.
    fn initial_value(&mut self, decl: DeclId) -> Option<ExprRef<'a>>;

    fn known_decl(&mut self, known: Known) -> DeclId;

    fn member_named(&mut self, holder: DeclId, name: Symbol) -> Option<DeclId>;

    /// The name in a field's `[DerivativeMember]`.
    fn derivative_member(&mut self, field: DeclId) -> Option<Symbol>;

    /// What a type gives for an interface's associated type, if that is known.
    fn associated_type(&mut self, requirement: DeclRef<'a>) -> Option<TypeId>;

    /// The member that a type has for an interface's constant, if that is known.
    fn implementation(&mut self, requirement: DeclRef<'a>) -> Option<DeclRef<'a>>;

    /// What stands for an `extern` declaration: an `export`, or itself. `None` until modules are linked.
    fn export_of(&mut self, decl: DeclId) -> Option<DeclId>;

    /// What takes the place of [`Type::Unlinked`].
    fn linkage(&self) -> TypeId;

    /// What a generic parameter's constraints say of it as a number.
    fn abstract_numeric(&mut self, ty: TypeId) -> Option<Numeric>;

    /// The value of a `const` in the body at hand.
    fn local_constant(&self, local: LocalId) -> Option<ExprRef<'a>>;

    /// The body that a call runs, with its generic arguments, if a constant may call it.
    fn runnable(&mut self, function: DeclRef<'a>) -> Option<(DeclRef<'a>, &'a Body<'a>)>;

    /// The module whose imports decide between rival conformances.
    fn viewpoint(&self) -> ModuleId;

    fn work(&mut self) -> &mut Work<'a>;

    fn reports(&mut self) -> &mut Reports;

    /// Goes one level deeper, unless that would pass the limit. `ascend` must follow if it did.
    fn descend(&mut self, span: Span) -> Option<()> {
        // A recursion that branches would meet the limit exponentially often, so after many overruns nothing more is tried.
        if self.work().depth >= limits::NESTING || self.work().overruns > limits::NESTING {
            self.work().overruns += 1;
            if !self.reports().list.iter().any(|report| report.code == Code::Limit) {
                self.reports().push(Report::limit(span, "this code nests too deeply", limits::NESTING));
            }
            return None;
        }
        self.work().depth += 1;
        Some(())
    }

    fn ascend(&mut self) {
        self.work().depth -= 1;
    }

    fn nested<T>(&mut self, span: Span, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.descend(span)?;
        let result = work(self);
        self.ascend();
        Some(result)
    }

    /// What `This` means inside a type, an interface or an extension.
    fn this_type(&mut self, holder: DeclId) -> TypeId {
        match self[holder].kind {
            DeclKind::Interface => {
                self.types.intern(Type::Param(self[holder].generics[self[holder].generics.len() - 1]))
            }
            DeclKind::Extension => self.declared_type(holder),
            _ => self.types.intern(Type::Named(self.identity(holder))),
        }
    }
}
