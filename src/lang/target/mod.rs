//! What a module is written for.

mod capabilities;
mod names;

pub use capabilities::CapabilitySet;

/// A version of SPIR-V.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Version {
    pub major: u8,
    pub minor: u8,
}

impl Version {
    pub const V1_3: Version = Version { major: 1, minor: 3 };
    pub const V1_4: Version = Version { major: 1, minor: 4 };
    pub const V1_5: Version = Version { major: 1, minor: 5 };
    pub const V1_6: Version = Version { major: 1, minor: 6 };

    /// The version that a name such as `spirv_1_4` stands for.
    pub fn from_name(name: &str) -> Option<Version> {
        let minor = name.strip_prefix("spirv_1_").or(name.strip_prefix("SPIRV_1_"))?;
        Some(Version { major: 1, minor: minor.parse().ok()? })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MemoryModel {
    Glsl450,
    Vulkan,
}

/// The extension that spells hit objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HitObjects {
    Ext,
    /// NVIDIA's earlier form.
    Nv,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Discard {
    Kill,
    /// The invocation goes on as a helper, so that derivatives still work.
    Demote,
}

/// The strides of the heaps of `SPV_EXT_descriptor_heap`, where 0 leaves one to the device.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Heaps {
    pub resource_stride: u32,
    pub sampler_stride: u32,
}

/// What becomes of floats that are too small to be normal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Denormals {
    /// The device decides.
    #[default]
    Any,
    /// They keep their values.
    Preserve,
    /// They become zero.
    Flush,
}

/// [`Denormals`] for each width of float (`-denorm-mode-fp16` and its kin).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub struct DenormalModes {
    pub half: Denormals,
    pub float: Denormals,
    pub double: Denormals,
}

impl DenormalModes {
    pub(crate) fn by_width(self) -> [(u32, Denormals); 3] {
        [(16, self.half), (32, self.float), (64, self.double)]
    }
}

/// How much `-profile` says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Profile {
    Unnamed,
    Named,
    /// An optional capability must be named too.
    Restrictive,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    pub version: Version,
    pub capabilities: CapabilitySet,
    pub profile: Profile,
    pub memory_model: MemoryModel,
    pub hit_objects: HitObjects,
    pub discard: Discard,
    /// Without heaps, a handle indexes a bindless set.
    pub heaps: Option<Heaps>,
    pub denormals: DenormalModes,
    /// Whether resources that nothing uses are declared too.
    pub preserves_parameters: bool,
    /// Every entry point asks for maximal reconvergence.
    pub reconverges: bool,
    /// Whether `SV_VertexID` and `SV_InstanceID` count from the draw's first.
    pub subtracts_base_vertex: bool,
    pub subtracts_base_instance: bool,
    /// Whether a position is written with its y negated.
    pub inverts_y: bool,
    /// Whether a fragment's position has `1 / w`, as in Direct3D.
    pub inverts_w: bool,
    /// Whether a storage image without a format gets the one that its texels imply.
    pub infers_image_formats: bool,
    /// Whether each resource is decorated with its type in HLSL.
    pub names_resource_types: bool,
    pub keeps_entry_point_name: bool,
}

impl Target {
    /// With the forms of output that the version and the capabilities choose.
    pub fn new(version: Version, capabilities: CapabilitySet) -> Target {
        let has = |name| capabilities.contains(name);
        let demotes = version >= Version::V1_6 || has("spvDemoteToHelperInvocation");
        Target {
            version,
            profile: Profile::Unnamed,
            memory_model: if has("vk_mem_model") { MemoryModel::Vulkan } else { MemoryModel::Glsl450 },
            hit_objects: if has("spvShaderInvocationReorderNV") { HitObjects::Nv } else { HitObjects::Ext },
            discard: if demotes { Discard::Demote } else { Discard::Kill },
            heaps: has("spvDescriptorHeapEXT").then(Heaps::default),
            denormals: DenormalModes::default(),
            preserves_parameters: false,
            reconverges: false,
            subtracts_base_vertex: true,
            subtracts_base_instance: true,
            inverts_y: false,
            inverts_w: false,
            infers_image_formats: true,
            names_resource_types: false,
            keeps_entry_point_name: false,
            capabilities,
        }
    }

    /// Whether the capability or the version that slangc calls `name` is on.
    pub fn has(&self, name: &str) -> bool {
        match Version::from_name(name) {
            Some(version) => self.version >= version,
            None => self.capabilities.contains(name),
        }
    }

    pub fn has_vulkan_memory_model(&self) -> bool {
        self.memory_model == MemoryModel::Vulkan
    }

    /// As in slangc, a lone entry point is called `main`.
    pub fn entry_point_name<'n>(&self, name: &'n str, entry_points: usize) -> &'n str {
        if entry_points == 1 && !self.keeps_entry_point_name { "main" } else { name }
    }
}
