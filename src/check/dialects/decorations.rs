//! The qualifiers and attributes that stand for a SPIR-V decoration or storage class.

use spirv::{BuiltIn, Decoration, StorageClass};

use crate::check::Checker;
use crate::check::items::modifiers::WrittenAttribute;
use crate::diagnostics::Code;
use crate::lang::words::Attr;
use crate::lang::{Annotations, Decorated};

impl<'a> Checker<'_, 'a> {
    pub fn apply_decoration(&mut self, notes: &mut Annotations, attribute: WrittenAttribute<'a>) -> Option<()> {
        let decoration = match attribute.meaning? {
            Attr::XfbBuffer => Decoration::XfbBuffer,
            Attr::XfbStride => Decoration::XfbStride,
            Attr::XfbOffset => Decoration::Offset,
            Attr::Stream => Decoration::Stream,
            meaning @ (Attr::BuiltinInput | Attr::BuiltinOutput) => {
                let is_input = meaning == Attr::BuiltinInput;
                notes.storage_class = Some(if is_input { StorageClass::Input } else { StorageClass::Output });
                Decoration::BuiltIn
            }
            Attr::SpirvDecoration => self.enumerant(attribute, 0, "decoration", Decoration::from_u32)?,
            Attr::SpirvStorageClass => {
                notes.storage_class = self.enumerant(attribute, 0, "storage class", StorageClass::from_u32);
                return None;
            }
            _ => return None,
        };
        let position = usize::from(attribute.meaning == Some(Attr::SpirvDecoration));
        let operand = match decoration {
            Decoration::BuiltIn => Some(self.enumerant(attribute, position, "builtin", BuiltIn::from_u32)? as u32),
            _ => attribute.arguments.get(position).and_then(|argument| self.unsigned_of(argument)),
        };
        match decoration {
            Decoration::Location => notes.location = operand,
            Decoration::Component => notes.component = operand,
            _ => notes.decorations.push(Decorated { decoration, operand }),
        }
        Some(())
    }

    fn enumerant<T>(
        &mut self,
        attribute: WrittenAttribute<'a>,
        position: usize,
        what: &str,
        read: fn(u32) -> Option<T>,
    ) -> Option<T> {
        let argument = attribute.arguments.get(position)?;
        let number = self.unsigned_of(argument)?;
        let known = read(number);
        if known.is_none() {
            self.error(Code::Attribute, argument.span, format!("SPIR-V has no {what} {number}"));
        }
        known
    }
}
