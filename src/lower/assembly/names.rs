//! What SPIR-V's names stand for.

use rspirv::dr::Operand as Typed;
use rspirv::grammar::{self, OperandKind};
use spirv::Capability;

use crate::ir::{Need, Operand, Template};

pub fn opcode_named(name: &str) -> Result<&'static grammar::Instruction<'static>, String> {
    let plain = name.strip_prefix("Op").unwrap_or(name);
    let stem =
        |name: &'static str| ["KHR", "EXT", "NV"].iter().find_map(|suffix| name.strip_suffix(suffix)).unwrap_or(name);
    let renamed = |known: &&grammar::Instruction<'static>| {
        plain.strip_prefix(stem(known.opname)).is_some_and(|rest| ["KHR", "EXT", "NV"].contains(&rest))
    };
    let all = || grammar::INSTRUCTION_TABLE.iter();
    all()
        .find(|known| known.opname == plain)
        .or_else(|| all().find(renamed))
        .ok_or_else(|| format!("SPIR-V has no instruction `{name}`"))
}

pub fn need_named(name: &str) -> Result<Need, String> {
    if name.starts_with("SPV_") {
        Ok(Need::Extension(name.into()))
    } else {
        name.parse().map(Need::Capability).map_err(|()| format!("SPIR-V has no capability `{name}`"))
    }
}

/// The set of an `OpExtInst`, or else its instruction.
pub fn extended(word: &str, set: Option<&Operand>, needs: &mut Vec<Need>) -> Result<Operand, String> {
    Ok(match (set, word) {
        (None, "glsl450" | Template::GLSL) => Operand::Set(Template::GLSL),
        (None, "debugPrintf") => {
            needs.push(Need::Extension("SPV_KHR_non_semantic_info".into()));
            Operand::Set("NonSemantic.DebugPrintf")
        }
        (None, _) => return Err(format!("the instruction set `{word}` is not supported yet")),
        (Some(Operand::Set(Template::GLSL)), _) => {
            let known = grammar::GLSL_STD_450_INSTRUCTION_TABLE
                .iter()
                .find(|it| it.opname == word)
                .ok_or_else(|| format!("GLSL.std.450 has no `{word}`"))?;
            needs.extend(
                known.capabilities.iter().filter(|&&it| it != Capability::Shader).map(|&it| Need::Capability(it)),
            );
            Operand::Literal(known.opcode.into())
        }
        (Some(_), _) => Operand::Literal(1),
    })
}

#[derive(Default)]
pub struct Enumerant {
    pub number: u32,
    /// It needs one capability of each.
    pub needs: Vec<Vec<Capability>>,
}

fn bit<F: bitflags::Flags<Bits = u32>>(word: &str) -> Option<F> {
    let found = F::FLAGS.iter().find(|flag| flag.name().replace('_', "").eq_ignore_ascii_case(word));
    found.map(|flag| flag.value().bits()).or((word == "None").then_some(0)).map(F::from_bits_retain)
}

macro_rules! kinds {
    (masks: $($mask:ident)*; values: $($value:ident)*) => {
        /// The kinds of operand that can be named, with what may stand before a name to say which is meant.
        const KINDS: &[(OperandKind, &str)] =
            &[$((OperandKind::$mask, stringify!($mask)),)* $((OperandKind::$value, stringify!($value)),)*];

        fn of_kind(kind: OperandKind, word: &str) -> Option<(u32, Typed)> {
            match kind {
                $(OperandKind::$mask => bit::<spirv::$mask>(word).map(|it| (it.bits(), Typed::$mask(it))),)*
                $(OperandKind::$value => word.parse::<spirv::$value>().ok().map(|it| (it as u32, Typed::$value(it))),)*
                _ => None,
            }
        }
    };
}

kinds! {
    masks: MemorySemantics ImageOperands MemoryAccess RayFlags FPFastMathMode CooperativeMatrixOperands;
    values: Scope RayQueryIntersection GroupOperation PackedVectorFormat Decoration BuiltIn StorageClass Dim ImageFormat
        FPRoundingMode CooperativeMatrixLayout CooperativeMatrixUse
}

fn one_enumerant(kind: OperandKind, word: &str) -> Option<Enumerant> {
    if let Ok(number) = word.parse() {
        return Some(Enumerant { number, needs: Vec::new() });
    }
    let is_own_kind = KINDS.iter().any(|&(known, _)| known == kind);
    let plain = match kind {
        OperandKind::IdMemorySemantics if word == "Relaxed" => return Some(Enumerant::default()),
        OperandKind::IdMemorySemantics => of_kind(OperandKind::MemorySemantics, word),
        _ if is_own_kind => of_kind(kind, word),
        _ => [OperandKind::Scope, OperandKind::RayQueryIntersection].into_iter().find_map(|it| of_kind(it, word)),
    };
    let prefixed = || KINDS.iter().find_map(|&(kind, prefix)| of_kind(kind, word.strip_prefix(prefix)?));
    let (number, typed) = plain.or_else(prefixed)?;
    // What an atomic's semantics need follows from the memory model.
    let needs =
        Some(typed.required_capabilities()).filter(|it| !it.is_empty() && kind != OperandKind::IdMemorySemantics);
    Some(Enumerant { number, needs: needs.into_iter().collect() })
}

/// Names and numbers, perhaps joined by `|`, where an operand of this kind is expected.
pub fn enumerant(kind: OperandKind, words: &str) -> Option<Enumerant> {
    words.split('|').try_fold(Enumerant::default(), |mut all, word| {
        let one = one_enumerant(kind, word)?;
        all.number |= one.number;
        all.needs.extend(one.needs);
        Some(all)
    })
}
