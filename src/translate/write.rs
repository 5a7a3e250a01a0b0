//! Has naga check the module and write it, and mends the few lines that it writes for wgpu's own use.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

use naga::back::{glsl, hlsl, msl, spv, wgsl};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use rustc_hash::FxHashSet;

use super::{Result, Translated, Translator, span_of};
use crate::diagnostics::Report;
use crate::interface::{Interface, Translation};
use crate::ir::{BindingKind, BindingRange, ResourceId, TargetBinding};
use crate::lang::Platform;

/// What WGSL must be told that naga has no place for.
#[derive(Default)]
pub struct Directives {
    /// Whether a derivative may be in a branch, as Vulkan allows.
    pub free_derivatives: bool,
    pub subgroups: bool,
    /// By entry point and axis: the id of the override that gives a group's size.
    pub group_sizes: BTreeMap<(usize, usize), u32>,
}

/// One resource's variable.
struct Bound<'b> {
    id: ResourceId,
    variable: &'b naga::GlobalVariable,
    key: naga::ResourceBinding,
    own: TargetBinding,
}

fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

fn words_of(text: &str) -> FxHashSet<&str> {
    text.split(|c| !is_in_word(c)).collect()
}

/// Replaces whole words.
fn renamed<'t>(text: &'t str, rename: impl Fn(&'t str) -> Option<&'t str>) -> String {
    let pieces = text.split_inclusive(|c| !is_in_word(c)).flat_map(|piece| {
        let (word, rest) = piece.split_at(piece.trim_end_matches(|c| !is_in_word(c)).len());
        [rename(word).unwrap_or(word), rest]
    });
    pieces.collect()
}

impl Translator<'_> {
    pub(super) fn write(&mut self, interfaces: &[Interface]) -> Result<(Translated, Translation)> {
        self.span = interfaces.first().map_or(self.span, |first| first.entry.span);
        let info =
            Validator::new(ValidationFlags::all() - ValidationFlags::CONTROL_FLOW_UNIFORMITY, Capabilities::all())
                .validate(&self.module)
                .map_err(|fault| {
                    self.span =
                        fault.spans().map(|it| span_of(it.0)).filter(|it| it.is_users()).last().unwrap_or(self.span);
                    self.unwritable(fault.as_inner())
                })?;
        let entry_points = self.module.entry_points.iter().map(|it| it.name.clone()).collect();
        let mut translation = Translation { platform: self.platform, entry_points, buffer_sizes: None };
        let text = match self.platform {
            Platform::Wgsl => self.wgsl(&info, &mut translation)?,
            Platform::Metal => self.metal(&info, &mut translation)?,
            Platform::Hlsl => self.hlsl(&info, &mut translation)?,
            Platform::Glsl => self.glsl(&info, &mut translation)?,
            _ => return Ok((Translated { text: None, words: self.spirv(&info)? }, translation)),
        };
        Ok((Translated { text: Some(text), words: Vec::new() }, translation))
    }

    /// naga's words are about its own IR, so only a debug build shows them.
    fn unwritable(&self, why: &dyn Debug) -> Box<Report> {
        let mut report = Report::unsupported(self.span, format!("writing this code as {}", self.platform));
        report.note(if cfg!(debug_assertions) {
            format!("{why:?}")
        } else {
            "please report it, with the shader".into()
        });
        report.into()
    }

    fn bound(&self) -> impl Iterator<Item = Bound<'_>> {
        self.resources.iter().filter_map(|(&(id, position), root)| {
            let variable = &self.module.global_variables[root.variable];
            Some(Bound { id, variable, key: variable.binding?, own: *self.numbers[id.index()].get(position)? })
        })
    }

    /// A number that the platform's writer keeps in a byte.
    fn small(&self, it: &Bound<'_>, number: u32, limit: u32) -> Result<u8> {
        let field = &self.program[it.id].field;
        let what = format!("in {}, `{}` would have the number {number}", self.platform, field.name);
        u8::try_from(number)
            .ok()
            .filter(|_| number <= limit)
            .ok_or_else(|| Report::limit(field.span.or(self.span), &what, limit).into())
    }

    fn wgsl(&self, info: &ModuleInfo, translation: &mut Translation) -> Result<String> {
        let text =
            wgsl::write_string(&self.module, info, wgsl::WriterFlags::empty()).map_err(|it| self.unwritable(&it))?;
        // naga adds `_` to a name that ends in a digit, in case that is taken.
        let words = words_of(&text);
        let is_free = |name: &&str| name.ends_with(|c: char| c.is_ascii_digit()) && !words.contains(name);
        let text = renamed(&text, |word| word.strip_suffix('_').filter(is_free));

        let Directives { free_derivatives, subgroups, .. } = self.directives;
        let directives = [
            (subgroups, "enable subgroups;\ndiagnostic(off, subgroup_uniformity);\n"),
            (free_derivatives, "diagnostic(off, derivative_uniformity);\n"),
            (subgroups || free_derivatives, "\n"),
        ];
        let mut mended: String = directives.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        let (mut lines, mut index) = (text.lines().peekable(), 0);
        while let Some(line) = lines.next() {
            let is_stage = ["@vertex", "@fragment", "@compute"].iter().any(|stage| line.starts_with(stage));
            let name = lines.peek().and_then(|next| next.strip_prefix("fn ")?.split('(').next());
            match name.filter(|_| is_stage) {
                Some(name) => {
                    translation.entry_points[index] = name.into();
                    mended += &self.with_group_size(line, index, &text);
                    index += 1;
                }
                None => mended += line,
            }
            mended.push('\n');
        }
        Ok(mended)
    }

    fn with_group_size(&self, line: &str, entry_point: usize, text: &str) -> String {
        let Some((start, _)) = line.split_once("@workgroup_size(") else { return line.into() };
        let size = |axis: usize| {
            let id = self.directives.group_sizes.get(&(entry_point, axis))?;
            let (name, _) = text.split_once(&format!("@id({id}) override "))?.1.split_once(':')?;
            Some(format!("u32({name})"))
        };
        let fixed = self.module.entry_points[entry_point].workgroup_size;
        format!(
            "{start}@workgroup_size({})",
            [0, 1, 2].map(|axis| size(axis).unwrap_or(fixed[axis].to_string())).join(", ")
        )
    }

    fn metal(&self, info: &ModuleInfo, translation: &mut Translation) -> Result<String> {
        let mut resources = msl::EntryPointResources::default();
        let mut sized = Vec::new();
        for it in self.bound() {
            let mut target = msl::BindTarget::default();
            match it.own.range {
                BindingRange::Samplers => {
                    target.sampler = Some(msl::BindSamplerTarget::Resource(self.small(&it, it.own.binding, 15)?))
                }
                BindingRange::Textures => target.texture = Some(self.small(&it, it.own.binding, 127)?),
                _ => target.buffer = Some(self.small(&it, it.own.binding, 29)?),
            }
            target.mutable = matches!(
                it.own.kind,
                BindingKind::StorageBuffer { writes: true } | BindingKind::StorageTexture { writes: true, .. }
            );
            resources.resources.insert(it.key, target);
            if self.module.types[it.variable.ty].inner.is_dynamically_sized(&self.module.types) {
                sized.push(it.own.binding);
            }
        }
        let buffers: FxHashSet<_> =
            self.numbers.iter().flatten().filter(|it| it.range == BindingRange::Buffers).map(|it| it.binding).collect();
        let free = (0..30).find(|number| !buffers.contains(number)).unwrap_or(30);
        resources.sizes_buffer = Some(free as u8);
        translation.buffer_sizes =
            (!sized.is_empty()).then_some(crate::interface::BufferSizes { binding: free, buffers: sized });

        let options = msl::Options {
            lang_version: (2, 4),
            per_entry_point_map: self
                .module
                .entry_points
                .iter()
                .map(|it| (it.name.clone(), resources.clone()))
                .collect(),
            fake_missing_bindings: false,
            zero_initialize_workgroup_memory: false,
            force_loop_bounding: false,
            emit_int_div_checks: false,
            ..Default::default()
        };
        let is_size = |it: &crate::ir::Global| it.builtin() == Some(spirv::BuiltIn::PointSize);
        let pipeline = msl::PipelineOptions {
            allow_and_force_point_size: self.program.globals.iter().any(is_size),
            ..Default::default()
        };
        let (text, names) =
            msl::write_string(&self.module, info, &options, &pipeline).map_err(|it| self.unwritable(&it))?;
        translation.entry_points = self.names(names.entry_point_names)?;
        Ok(text)
    }

    fn names<E: Debug>(&self, written: Vec<std::result::Result<String, E>>) -> Result<Vec<String>> {
        written.into_iter().map(|name| name.map_err(|it| self.unwritable(&it))).collect()
    }

    fn hlsl(&self, info: &ModuleInfo, translation: &mut Translation) -> Result<String> {
        let mut options = hlsl::Options {
            shader_model: hlsl::ShaderModel::V6_6,
            zero_initialize_workgroup_memory: false,
            restrict_indexing: false,
            force_loop_bounding: false,
            ..Default::default()
        };
        for it in self.bound() {
            let target = hlsl::BindTarget {
                space: self.small(&it, it.own.set, 255)?,
                register: it.own.binding,
                ..Default::default()
            };
            options.binding_map.insert(it.key, target);
        }
        let (mut text, pipeline) = (String::new(), hlsl::PipelineOptions::default());
        let written = hlsl::Writer::new(&mut text, &options, &pipeline).write(&self.module, info, None);
        translation.entry_points = self.names(written.map_err(|it| self.unwritable(&it))?.entry_point_names)?;
        Ok(text.lines().filter_map(mended_hlsl).map(|line| line + "\n").collect())
    }

    fn glsl(&self, info: &ModuleInfo, translation: &mut Translation) -> Result<String> {
        let Some(entry) = self.module.entry_points.first() else { return Ok(String::new()) };
        let mut options = glsl::Options {
            version: glsl::Version::Desktop(460),
            writer_flags: glsl::WriterFlags::DRAW_PARAMETERS | glsl::WriterFlags::TEXTURE_SHADOW_LOD,
            zero_initialize_workgroup_memory: false,
            ..Default::default()
        };
        for it in self.bound() {
            options.binding_map.insert(it.key, self.small(&it, it.own.binding, 255)?);
        }
        let pipeline =
            glsl::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None };
        let mut text = String::new();
        let writer = glsl::Writer::new(&mut text, &self.module, info, &options, &pipeline, Default::default());
        writer.and_then(|mut writer| writer.write()).map_err(|it| self.unwritable(&it))?;
        translation.entry_points = vec!["main".into()];

        // naga names each resource after its binding. The suffix keeps the source's name off GLSL's own words.
        let stage = ["vs", "fs", "cs"][[naga::ShaderStage::Vertex, naga::ShaderStage::Fragment]
            .iter()
            .position(|&it| it == entry.stage)
            .unwrap_or(2)];
        let (words, mut names) = (words_of(&text), BTreeMap::<String, String>::new());
        for it in self.bound() {
            let parts: Vec<_> =
                it.variable.name.iter().flat_map(|name| name.split(|c: char| !c.is_ascii_alphanumeric())).collect();
            let name =
                parts.into_iter().filter(|it| !["", "gl"].contains(it)).chain([stage]).collect::<Vec<_>>().join("_");
            if !words.contains(name.as_str())
                && !name.starts_with(|c: char| c.is_ascii_digit())
                && !names.values().any(|it| *it == name)
            {
                names.insert(format!("_group_{}_binding_{}_{stage}", it.key.group, it.key.binding), name);
            }
        }
        // A name has at most 1,024 characters.
        let long: BTreeSet<_> = words.iter().filter(|word| word.len() > 1000).collect();
        names.extend(
            long.into_iter()
                .enumerate()
                .map(|(index, word)| (word.to_string(), format!("{}_cut{index}", &word[..64]).replace("__", "_"))),
        );
        // naga asks for it only if there is an operation across the wave.
        let basic = "#extension GL_KHR_shader_subgroup_basic : require\n";
        if self.directives.subgroups && !text.contains(basic) {
            text.insert_str(text.find('\n').map_or(0, |end| end + 1), basic);
        }
        // Since GLSL 4.60 it needs no extension.
        Ok(renamed(&text, |word| {
            names.get(word).map(String::as_str).or((word == "gl_BaseInstanceARB").then_some("gl_BaseInstance"))
        }))
    }

    fn spirv(&self, info: &ModuleInfo) -> Result<Vec<u32>> {
        let options = spv::Options {
            lang_version: (1, 3),
            flags: spv::WriterFlags::DEBUG | spv::WriterFlags::LABEL_VARYINGS,
            zero_initialize_workgroup_memory: spv::ZeroInitializeWorkgroupMemoryMode::None,
            force_loop_bounding: false,
            emit_int_div_checks: false,
            use_storage_input_output_16: false,
            ..Default::default()
        };
        spv::write_vec(&self.module, info, &options, None).map_err(|it| self.unwritable(&it))
    }
}

/// naga reads each sampler from a heap, by an index in a buffer. This gives it a register, and drops those two.
fn mended_hlsl(line: &str) -> Option<String> {
    let plain = || {
        let (declaration, source) = line.strip_prefix("static const ")?.split_once(" = naga")?;
        let (space, register) = source.split_once("SamplerHeap[nagaGroup")?.1.split_once("SamplerIndexArray[")?;
        Some(format!("{declaration} : register(s{}, space{space});", register.strip_suffix("]];")?))
    };
    let is_heap = line.contains("SamplerHeap[2048]: register(") || line.starts_with("StructuredBuffer<uint> nagaGroup");
    // slangc takes no call in a constant's value.
    let is_table =
        line.starts_with("static const ") && (line.contains(" = Construct") || line.contains(" = ZeroValue"));
    (!is_heap).then(|| plain().unwrap_or_else(|| if is_table { line.replacen("const ", "", 1) } else { line.into() }))
}
