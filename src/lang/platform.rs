//! What a compile writes its module for.

/// What `-target` names. All but Vulkan need the feature `translate`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Platform {
    /// SPIR-V.
    #[default]
    Vulkan,
    /// For WebGPU.
    Wgsl,
    /// The same shader as SPIR-V that wgpu reads.
    Wgpu,
    /// Metal Shading Language 2.4.
    Metal,
    /// For Direct3D 12.
    Hlsl,
    /// For OpenGL 4.6.
    Glsl,
}

impl Platform {
    /// Whether its module is source code, and not SPIR-V.
    pub fn is_text(self) -> bool {
        !matches!(self, Platform::Vulkan | Platform::Wgpu)
    }

    pub(crate) fn is_webgpu(self) -> bool {
        matches!(self, Platform::Wgsl | Platform::Wgpu)
    }

    /// As `__target_switch` has it.
    pub(crate) fn word(self) -> &'static str {
        ["spirv", "wgsl", "wgsl", "metal", "hlsl", "glsl"][self as usize]
    }
}

impl std::fmt::Display for Platform {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.pad(["Vulkan", "WGSL", "wgpu", "Metal", "HLSL", "GLSL"][*self as usize])
    }
}
