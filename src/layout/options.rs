//! What a compile's options say about offsets and bindings.

/// The rule for buffers that don't name one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum BufferLayout {
    /// std140 for constant buffers, std430 for the rest.
    #[default]
    Standard,
    /// `-fvk-use-gl-layout`: also std430 for what byte-address buffers load and store.
    Gl,
    /// `-fvk-use-scalar-layout`.
    Scalar,
    /// `-fvk-use-c-layout`.
    C,
    /// `-fvk-use-dx-layout`.
    Direct3D,
    /// DXC's default: as `Standard`, but a vector is aligned as its components are, unless it would straddle 16 bytes.
    Relaxed,
}

/// A kind of Direct3D register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RegisterClass {
    /// `b`.
    ConstantBuffer,
    /// `t`: textures, and buffers that can't be written.
    ReadOnly,
    /// `s`.
    Sampler,
    /// `u`: images and buffers that can be written.
    Writable,
}

impl RegisterClass {
    pub(super) fn letter(self) -> char {
        match self {
            RegisterClass::ConstantBuffer => 'b',
            RegisterClass::ReadOnly => 't',
            RegisterClass::Sampler => 's',
            RegisterClass::Writable => 'u',
        }
    }
}

/// Moves the bindings of one class of registers, as `-fvk-b-shift` and its kin do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BindingShift {
    /// The resources that move.
    pub class: RegisterClass,
    /// The binding of register 0.
    pub shift: u32,
    /// `None` for every space.
    pub space: Option<u32>,
}

/// The place of a descriptor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Binding {
    /// Its descriptor set.
    pub set: u32,
    /// Its number in that set.
    pub binding: u32,
}

#[derive(Clone, Debug)]
pub struct LayoutOptions {
    pub buffers: BufferLayout,
    /// Whether byte-address buffers load and store by std430, whatever `buffers` says.
    pub std430_in_bytes: bool,
    /// The order of matrices that name none.
    pub row_major: bool,
    pub shifts: Vec<BindingShift>,
    /// Of the block of loose uniforms.
    pub globals: Option<Binding>,
    /// The first set that bindless descriptors may take.
    pub bindless_set: u32,
    pub dxc_rules: Option<crate::lang::DxcRules>,
}
