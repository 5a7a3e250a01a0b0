//! The functions of numbers that a device has an instruction for.

use spirv::{GlslStd450Op, Op};

use super::Scalar;

/// What computes a function in SPIR-V.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MathInstruction {
    Core(Op),
    /// Of GLSL.std.450.
    Glsl(GlslStd450Op),
}

macro_rules! instruction {
    (Core $name:ident) => {
        MathInstruction::Core(Op::$name)
    };
    (Glsl $name:ident) => {
        MathInstruction::Glsl(GlslStd450Op::$name)
    };
}

/// A row has a name, the number of operands, and the instructions for floats, signed and unsigned integers. The last
/// one given covers the rest.
macro_rules! functions {
    ($($(#[$doc:meta])* $name:ident($operands:literal) = $set:ident $($form:ident)|+;)*) => {
        /// The library declares each as `[__math("Name")]`. Operands are in SPIR-V's order.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Math {
            $($(#[$doc])* $name,)*
        }

        impl Math {
            pub const ALL: &[Math] = &[$(Math::$name,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Math::$name => stringify!($name),)*
                }
            }

            pub fn from_name(name: &str) -> Option<Math> {
                match name {
                    $(stringify!($name) => Some(Math::$name),)*
                    _ => None,
                }
            }

            pub fn operand_count(self) -> usize {
                match self {
                    $(Math::$name => $operands,)*
                }
            }

            fn instructions(self) -> &'static [MathInstruction] {
                match self {
                    $(Math::$name => &[$(instruction!($set $form),)+],)*
                }
            }
        }
    };
}

functions! {
    Min(2) = Glsl FMin | SMin | UMin;
    Max(2) = Glsl FMax | SMax | UMax;
    Clamp(3) = Glsl FClamp | SClamp | UClamp;
    /// An unsigned operand is read as signed.
    Abs(1) = Glsl FAbs | SAbs;
    Sign(1) = Glsl FSign | SSign;
    Floor(1) = Glsl Floor;
    Ceil(1) = Glsl Ceil;
    Trunc(1) = Glsl Trunc;
    Round(1) = Glsl Round;
    RoundEven(1) = Glsl RoundEven;
    Fract(1) = Glsl Fract;
    /// The remainder with the sign of the dividend.
    Rem(2) = Core FRem | SRem | UMod;
    /// The remainder with the sign of the divisor.
    Mod(2) = Core FMod | SMod | UMod;
    Fma(3) = Glsl Fma;
    Mix(3) = Glsl FMix;
    Step(2) = Glsl Step;
    SmoothStep(3) = Glsl SmoothStep;
    Ldexp(2) = Glsl Ldexp;
    IsNan(1) = Core IsNan;
    IsInf(1) = Core IsInf;

    Radians(1) = Glsl Radians;
    Degrees(1) = Glsl Degrees;
    Sin(1) = Glsl Sin;
    Cos(1) = Glsl Cos;
    Tan(1) = Glsl Tan;
    Asin(1) = Glsl Asin;
    Acos(1) = Glsl Acos;
    Atan(1) = Glsl Atan;
    Atan2(2) = Glsl Atan2;
    Sinh(1) = Glsl Sinh;
    Cosh(1) = Glsl Cosh;
    Tanh(1) = Glsl Tanh;
    Asinh(1) = Glsl Asinh;
    Acosh(1) = Glsl Acosh;
    Atanh(1) = Glsl Atanh;
    Pow(2) = Glsl Pow;
    Exp(1) = Glsl Exp;
    Exp2(1) = Glsl Exp2;
    Log(1) = Glsl Log;
    Log2(1) = Glsl Log2;
    Sqrt(1) = Glsl Sqrt;
    InverseSqrt(1) = Glsl InverseSqrt;

    All(1) = Core All;
    Any(1) = Core Any;
    /// A vector times a scalar.
    Scale(2) = Core VectorTimesScalar;
    Dot(2) = Core Dot;
    Length(1) = Glsl Length;
    Distance(2) = Glsl Distance;
    Normalize(1) = Glsl Normalize;
    Cross(2) = Glsl Cross;
    Reflect(2) = Glsl Reflect;
    Refract(3) = Glsl Refract;
    FaceForward(3) = Glsl FaceForward;
    Determinant(1) = Glsl Determinant;
    Inverse(1) = Glsl MatrixInverse;

    BitCount(1) = Core BitCount;
    BitReverse(1) = Core BitReverse;
    LowestBit(1) = Glsl FindILsb;
    HighestBit(1) = Glsl FindSMsb | FindSMsb | FindUMsb;
    ExtractBits(3) = Core BitFieldSExtract | BitFieldSExtract | BitFieldUExtract;
    InsertBits(4) = Core BitFieldInsert;

    PackHalf2x16(1) = Glsl PackHalf2x16;
    PackUnorm2x16(1) = Glsl PackUnorm2x16;
    PackSnorm2x16(1) = Glsl PackSnorm2x16;
    PackUnorm4x8(1) = Glsl PackUnorm4x8;
    PackSnorm4x8(1) = Glsl PackSnorm4x8;
    UnpackHalf2x16(1) = Glsl UnpackHalf2x16;
    UnpackUnorm2x16(1) = Glsl UnpackUnorm2x16;
    UnpackSnorm2x16(1) = Glsl UnpackSnorm2x16;
    UnpackUnorm4x8(1) = Glsl UnpackUnorm4x8;
    UnpackSnorm4x8(1) = Glsl UnpackSnorm4x8;
}

impl Math {
    /// The instruction for a first operand made of `scalar`.
    pub fn instruction(self, scalar: Scalar) -> MathInstruction {
        let forms = self.instructions();
        let position = if scalar.is_float() { 0 } else { 2 - usize::from(scalar.is_signed()) };
        forms[position.min(forms.len() - 1)]
    }

    /// The function that `instruction` computes when its first operand is made of `scalar`.
    pub fn of_instruction(instruction: MathInstruction, scalar: Scalar) -> Option<Math> {
        Math::ALL.iter().copied().find(|math| math.instruction(scalar) == instruction)
    }

    /// Whether Vulkan has its instruction for `double`.
    pub fn takes_doubles(self) -> bool {
        !(Math::Radians as u8..=Math::Log2 as u8).contains(&(self as u8))
    }

    /// Whether each component of its result comes from that component of its operands.
    pub fn is_lanewise(self) -> bool {
        self as u8 <= Math::InverseSqrt as u8 || matches!(self, Math::BitCount | Math::BitReverse | Math::LowestBit)
    }

    /// Whether it takes a matrix whole. The others take one row by row.
    pub fn is_of_matrices(self) -> bool {
        matches!(self, Math::Determinant | Math::Inverse)
    }
}
