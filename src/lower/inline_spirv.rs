//! What a declaration asks of the module by number or by name, with GLSL's and HLSL's inline SPIR-V.

use spirv::{BuiltIn, Capability, Decoration, StorageClass};

use super::Lowerer;
use crate::diagnostics::Code;
use crate::hir::{DeclId, DeclKind};
use crate::ir::{Need, Op, Ty, Value};
use crate::lang::words::Attr;

impl Lowerer<'_, '_> {
    pub(super) fn heed_needs(&mut self, decl: DeclId) {
        if !self.hir.has_attribute(decl, Attr::SpirvCapability) && !self.hir.has_attribute(decl, Attr::SpirvExtension) {
            return;
        }
        for attribute in self.hir.details(decl).attributes {
            let number = attribute.term(0).and_then(|term| u32::try_from(self.hir.types.as_integer(term)?).ok());
            match (attribute.meaning, number.and_then(Capability::from_u32)) {
                (Some(Attr::SpirvExtension), _) => {
                    self.b.needs.extend(attribute.text(0).map(|it| Need::Extension(it.into())))
                }
                (Some(Attr::SpirvCapability), Some(capability)) => self.b.needs.push(Need::Capability(capability)),
                (Some(Attr::SpirvCapability), None) => {
                    // It may be newer than our tables of SPIR-V.
                    let message = "a capability with this number is not supported yet";
                    self.hir.error(Code::Unsupported, attribute.name.span, message);
                }
                _ => {}
            }
        }
    }

    /// Those that stand alone in an entry point's file.
    pub(super) fn heed_file_needs(&mut self, entry_point: DeclId) {
        for &decl in self.hir[DeclId::root(entry_point.module)].children {
            if matches!(self.hir[decl].kind, DeclKind::Qualifiers) {
                self.heed_needs(decl);
            }
        }
    }

    /// The builtin that a variable stands for, if it is one and an input.
    pub(super) fn numbered_input(&self, decl: DeclId) -> Option<BuiltIn> {
        let is_marked =
            self.hir.has_attribute(decl, Attr::BuiltinInput) || self.hir.has_attribute(decl, Attr::SpirvDecoration);
        let notes =
            is_marked.then(|| self.hir.annotations(decl)).filter(|it| it.storage_class == Some(StorageClass::Input))?;
        BuiltIn::from_u32(notes.decorated(Decoration::BuiltIn)?)
    }

    /// It shares its variable with every other use of the builtin.
    pub(super) fn read_numbered_input(&mut self, decl: DeclId, builtin: BuiltIn, ty: Ty) -> Value {
        self.heed_needs(decl);
        let address = self.b.types.address(ty);
        let address = self.b.emit(Op::Builtin(builtin), address, &[]);
        self.b.load(address)
    }
}
