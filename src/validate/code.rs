//! Refuses what Vulkan would, in the code that is left after the passes.

use spirv::{ExecutionMode as Mode, Op as Opcode, Scope, StorageClass};

use crate::diagnostics::{Code, Report, Reports};
use crate::ir::*;
use crate::lang::Stage::{self, *};
use crate::source::Span;

struct Rules<'r> {
    b: &'r Builder,
    entry: &'r Entry,
    version: crate::lang::Version,
    modes: &'r mut Vec<(Mode, Option<u32>)>,
    push_constants: Option<ResourceId>,
    /// The variable of each storage class that an entry point may have only one of.
    singles: Vec<GlobalId>,
    /// A value that can't be copied has been refused. One mistake leaves many instructions that copy it.
    has_refused_a_copy: bool,
}

type Checked = Result<(), Box<Report>>;

fn refuse(code: Code, span: Span, message: impl Into<String>) -> Checked {
    Err(Report::new(code, span, message).into())
}

pub fn wrong_stage(span: Span, message: String, allowed: impl Iterator<Item = Stage>) -> Report {
    let (mut report, names): (_, Vec<_>) =
        (Report::new(Code::Stage, span, message), allowed.map(|it| it.to_string()).collect());
    report.notes.extend((!names.is_empty()).then(|| format!("it needs one of these stages: {}", names.join(", "))));
    report
}

pub fn check(
    b: &Builder,
    entry: &Entry,
    version: crate::lang::Version,
    functions: &[FunctionId],
    modes: &mut Vec<(Mode, Option<u32>)>,
    reports: &mut Reports,
) {
    let mut rules =
        Rules { b, entry, version, modes, push_constants: None, singles: Vec::new(), has_refused_a_copy: false };
    let mut calls: Vec<(FunctionId, FunctionId, Span)> = Vec::new();
    for &function in functions {
        let body = &b.functions[function.index()].body;
        let mut faults = Vec::new();
        body.for_each_instruction(&mut |value| {
            if let Op::Call(callee) = b[value].op {
                calls.push((callee, function, b[value].span));
            }
            faults.extend(rules.instruction(value).err());
        });
        body.for_each_block(&mut |block| {
            let carried = block
                .regions()
                .flat_map(Region::joins)
                .flat_map(|join| &join.params)
                .filter(|&&param| b.types.holds(b[param].ty).intersects(Holds::OBJECT | Holds::UNSIZED));
            faults.extend(carried.map(|&param| {
                Report::unsupported(b[param].span, format!("choosing a `{}` at run time", b.types.show(b[param].ty)))
                    .into()
            }));
        });
        for mut report in faults {
            report.labels[0].0 = report.labels[0].0.or(entry.span);
            let path = std::iter::successors(calls.iter().find(|call| call.0 == function), |inner| {
                calls.iter().find(|call| call.0 == inner.1)
            });
            report.labels.extend(path.take(8).map(|call| (call.2, "by way of this call".to_owned())));
            if report.code == Code::Stage {
                report.label(entry.span, format!("reached from this {} shader", entry.stage));
            }
            reports.push(*report);
        }
    }
}

/// What the instruction is, in words, and the stages that have it.
fn stages_of(template: &Template) -> Option<(&'static str, &'static [Stage])> {
    Some(match template.opcode {
        Opcode::Kill | Opcode::TerminateInvocation | Opcode::DemoteToHelperInvocation => ("`discard`", &[Fragment]),
        Opcode::IsHelperInvocationEXT | Opcode::BeginInvocationInterlockEXT | Opcode::EndInvocationInterlockEXT => {
            ("this", &[Fragment])
        }
        Opcode::EmitVertex | Opcode::EndPrimitive => ("a stream", &[Geometry]),
        Opcode::SetMeshOutputsEXT => ("`SetMeshOutputCounts`", &[Mesh]),
        Opcode::EmitMeshTasksEXT => ("`DispatchMesh`", &[Amplification]),
        Opcode::TraceRayKHR | Opcode::TraceRayMotionNV => ("`TraceRay`", &[RayGeneration, ClosestHit, Miss]),
        Opcode::ExecuteCallableKHR => ("`CallShader`", &[RayGeneration, ClosestHit, Miss, Callable]),
        Opcode::ReorderThreadWithHintEXT | Opcode::ReorderThreadWithHitObjectEXT => {
            ("`ReorderThread`", &[RayGeneration])
        }
        Opcode::ReportIntersectionKHR => ("`ReportHit`", &[Intersection]),
        Opcode::IgnoreIntersectionKHR | Opcode::TerminateRayKHR => ("ending the search for a hit", &[AnyHit]),
        _ if template.samples_implicitly() => {
            ("sampling without a level of detail", &[Fragment, Compute, Mesh, Amplification])
        }
        _ if template.takes_derivatives() => ("a derivative", &[Fragment, Compute, Mesh, Amplification]),
        _ => return None,
    })
}

fn stages_of_scope(template: &Template, scope: u32) -> Option<(&'static str, &'static [Stage])> {
    Some(match Scope::from_u32(scope)? {
        Scope::Workgroup if template.is_barrier() => ("a barrier for the group", &[Compute, Mesh, Amplification, Hull]),
        Scope::Workgroup => ("an atomic operation for the group", &[Compute, Mesh, Amplification]),
        Scope::ShaderCallKHR => ("the scope of a shader call", Stage::TRACING),
        _ => return None,
    })
}

fn stages_of_class(class: StorageClass) -> Option<(&'static str, &'static [Stage])> {
    Some(match class {
        StorageClass::Workgroup => ("`groupshared` memory", &[Compute, Mesh, Amplification]),
        StorageClass::TaskPayloadWorkgroupEXT => ("a mesh payload", &[Mesh, Amplification]),
        StorageClass::RayPayloadKHR => ("a ray's payload", &[RayGeneration, ClosestHit, Miss]),
        StorageClass::HitAttributeKHR => ("a hit's attributes", &[Intersection, AnyHit, ClosestHit]),
        _ => return None,
    })
}

impl Rules<'_> {
    fn require_stage(&self, span: Span, rule: Option<(&str, &[Stage])>) -> Checked {
        let Some((what, stages)) = rule.filter(|rule| !rule.1.contains(&self.entry.stage)) else { return Ok(()) };
        let message = format!("{what} is not possible in {}", self.entry.stage.a_shader());
        Err(wrong_stage(span, message, stages.iter().copied()).into())
    }

    fn instruction(&mut self, value: Value) -> Checked {
        let b = self.b;
        let Instruction { op, ty, ref args, span } = b[value];
        for &arg in args {
            if let Op::Global(global) = b[arg].op {
                self.global(global, span)?;
            }
        }
        let is_unsized = |&arg: &Value| !b.is_address(arg) && b.types.holds(b[arg].ty).contains(Holds::UNSIZED);
        match op {
            Op::Spirv(_) | Op::Call(_) | Op::Extract | Op::Insert if args.iter().any(is_unsized) => {
                refuse(Code::Origin, span, "a value that holds an array without a size can't be passed whole")
            }
            Op::Spirv(index) => self.spirv(value, &b.templates[index as usize]),
            Op::Load
                if self.entry.stage == Mesh
                    && matches!(b[b.root_of(args[0])].op, Op::Global(it) if b.globals[it.index()].class == StorageClass::Output) =>
            {
                refuse(Code::Stage, span, "a mesh shader can't read its outputs; keep the value in a variable")
            }
            Op::Load | Op::Store if b[b.root_of(args[0])].op == Op::Texel => {
                refuse(Code::Origin, span, "only an atomic operation can use a texel by reference")
            }
            Op::Variable if b.types.holds(b.types.pointee(ty)).contains(Holds::UNSIZED) => refuse(
                Code::Placement,
                span,
                "an array without a size can only end a storage buffer, not be in a variable",
            ),
            Op::Assert(text) if b[args[0]].op.is_constant() => refuse(Code::Assertion, span, &b.texts[text as usize]),
            Op::Assert(_) => refuse(Code::Constant, span, "this assertion's condition is not known at compile time"),
            Op::Handle(resource) => self.resource(resource, span),
            Op::Contents | Op::Texel | Op::Combine | Op::Recast => {
                args.iter().try_for_each(|&arg| self.descriptor(arg, span))
            }
            Op::AddressOf if b[b.root_of(args[0])].op != Op::Pointee => refuse(
                Code::Origin,
                span,
                "only device memory has an address that can be kept; a pointer to anything else must be used where it is taken",
            ),
            Op::AddressOf if b.is_inside_nothing(args[0]) => {
                refuse(Code::Bounds, span, "this is in an array of no elements, so it has no address")
            }
            Op::MarkedLoad(marks) | Op::MarkedStore(marks) if marks.scope == Some(Scope::Workgroup) => {
                self.require_stage(span, Some(("coherence with the group", &[Compute, Mesh, Amplification])))
            }
            Op::ArrayLength
                if b[b.root_of(args[0])].op != Op::Contents
                    || b.types.holds(b.types.pointee(b[args[0]].ty)).contains(Holds::HANDLE) =>
            {
                refuse(Code::Origin, span, "only an array that ends a storage buffer has a length to ask for")
            }
            Op::Load if b.types.holds(ty).contains(Holds::HANDLE) && b[b.root_of(args[0])].op == Op::Contents => {
                Err(Report::unsupported(span, "a resource inside a block that is itself chosen at run time").into())
            }
            Op::Load | Op::Store | Op::Select | Op::Construct | Op::Pointee
                if let Some(&stuck) = args.iter().find(|&&arg| self.is_stuck(op, arg)) =>
            {
                if std::mem::replace(&mut self.has_refused_a_copy, true) {
                    return Ok(());
                }
                let ty = if b.is_address(stuck) { b.types.pointee(b[stuck].ty) } else { b[stuck].ty };
                refuse(Code::Origin, span, format!("a `{}` can't be copied, or chosen at run time", b.types.show(ty)))
            }
            _ => Ok(()),
        }
    }

    fn is_stuck(&self, op: Op, arg: Value) -> bool {
        let ty = if self.b.is_address(arg) && op != Op::Pointee {
            self.b.types.pointee(self.b[arg].ty)
        } else {
            self.b[arg].ty
        };
        self.b.types.holds(ty).intersects(Holds::OBJECT | Holds::UNSIZED)
    }

    fn global(&mut self, id: GlobalId, span: Span) -> Checked {
        let class = self.b.globals[id.index()].class;
        if matches!(class, StorageClass::TaskPayloadWorkgroupEXT | StorageClass::HitAttributeKHR)
            && !self.singles.contains(&id)
        {
            if self.singles.iter().any(|other| self.b.globals[other.index()].class == class) {
                return refuse(
                    Code::Stage,
                    span,
                    "an entry point can use only one type for its payload or its attributes",
                );
            }
            self.singles.push(id);
        }
        self.require_stage(span, stages_of_class(class))
    }

    fn has_atomic_format(&self, texture: Value) -> bool {
        use spirv::ImageFormat::*;
        let Some(image) = self.b.types.image(self.b[texture].ty) else { return true };
        let written = self.b.named_resource(texture).and_then(|it| self.b.resources[it.0.index()].field.notes.format);
        image.texel.bits() >= 32
            && matches!(written.unwrap_or(image.format), Unknown | R32i | R32ui | R32f | R64i | R64ui)
    }

    fn descriptor(&self, value: Value, span: Span) -> Checked {
        match self.b[value].op {
            Op::NonUniform => self.descriptor(self.b[value].args[0], span),
            Op::Handle(_) | Op::Combine | Op::Recast | Op::Spirv(_) => Ok(()),
            _ if matches!(self.b.types.get(self.b[value].ty), Shape::Handle(_)) => {
                refuse(Code::Origin, span, "this resource is never set to one that the host binds")
            }
            // Any other way to come by an object is refused where it happens.
            Op::Undefined | Op::Zero if matches!(self.b.types.get(self.b[value].ty), Shape::Object(_)) => {
                refuse(Code::Origin, span, "this object is used before it is made")
            }
            _ => Ok(()),
        }
    }

    /// VUID-StandaloneSpirv-OpEntryPoint-06674.
    fn resource(&mut self, id: ResourceId, span: Span) -> Checked {
        let resource = &self.b.resources[id.index()];
        match resource.placement {
            Placement::PushConstant if *self.push_constants.get_or_insert(id) != id => {
                let first = &self.b.resources[self.push_constants.unwrap_or(id).index()].field;
                let mut report = Report::new(
                    Code::Binding,
                    resource.field.span.or(span),
                    format!("`{}` uses two blocks of push constants, and Vulkan allows one", self.entry.name),
                );
                report.label(first.span, "the other block").label(span, "used here");
                Err(report.into())
            }
            Placement::ShaderRecord => self.require_stage(span, Some(("a shader record", Stage::TRACING))),
            _ if self.b.types.image(resource.field.ty).is_some_and(|image| image.dim == spirv::Dim::DimSubpassData) => {
                self.require_stage(span, Some(("a subpass input", &[Fragment])))
            }
            _ => Ok(()),
        }
    }

    fn spirv(&mut self, value: Value, template: &Template) -> Checked {
        let b = self.b;
        let Instruction { ref args, span, .. } = b[value];
        self.require_stage(span, stages_of(template))?;
        args.iter().try_for_each(|&arg| self.descriptor(arg, span))?;
        self.modes.extend(
            template
                .needs
                .iter()
                .filter_map(|need| if let &Need::Mode(mode) = need { Some((mode, None)) } else { None }),
        );
        let waited = (template.opcode == Opcode::ControlBarrier).then_some(0);
        for scope in waited.into_iter().chain(template.memory_scope()).filter_map(|it| template.argument(it)) {
            self.require_stage(span, b.index_of(args[scope]).and_then(|scope| stages_of_scope(template, scope)))?;
        }
        if args.iter().any(|&arg| b.types.get(b[arg].ty) == Shape::Object(Opcode::TypeHitObjectEXT)) {
            self.require_stage(span, Some(("using a hit object", &[RayGeneration, ClosestHit, Miss])))?;
        }
        if template.takes_derivatives() && self.entry.stage != Fragment {
            let message =
                "a derivative, or sampling without a level of detail, needs a group with a multiple of four threads";
            let mode =
                crate::interface::derivative_mode(self.entry).ok_or_else(|| Report::new(Code::Stage, span, message))?;
            self.modes.push((mode, None));
        }
        if let Some(message) = super::operands::fault(b, self.version, self.modes, template, args) {
            return refuse(Code::Constant, span, message);
        }
        if let Some((code, message)) = super::textures::fault(b, template, args) {
            return refuse(code, span, message);
        }
        if template.is_atomic() { self.atomic(args[0], span) } else { Ok(()) }
    }

    /// VUID-StandaloneSpirv-None-04686 and OpImageTexelPointer-04658.
    fn atomic(&self, address: Value, span: Span) -> Checked {
        let b = self.b;
        let root = &b[b.root_of(address)];
        let scalar = b.types.scalar_of(b.types.pointee(b[address].ty));
        match root.op {
            _ if scalar.is_some_and(|scalar| scalar.is_integer() && scalar.bits() < 32) => {
                refuse(Code::InvalidType, span, "Vulkan has no atomic operations on 8- and 16-bit integers")
            }
            Op::Texel if b.types.lanes(b.types.pointee(root.ty)).is_some_and(|lanes| lanes.1 > 1) => refuse(
                Code::Origin,
                span,
                "an atomic operation needs a texture whose texels are scalars, not one channel of several",
            ),
            Op::Texel if b.types.part_count(b[root.args[1]].ty) == Some(4) => {
                refuse(Code::Origin, span, "an atomic operation can't address an array of cubes; bind it as a 2D array")
            }
            Op::Texel if !self.has_atomic_format(root.args[0]) => refuse(
                Code::Origin,
                span,
                "an atomic operation needs the format `r32i`, `r32ui`, `r32f`, `r64i` or `r64ui`",
            ),
            Op::Texel | Op::Pointee | Op::Contents => Ok(()),
            Op::Global(global)
                if matches!(
                    b.globals[global.index()].class,
                    StorageClass::Workgroup | StorageClass::TaskPayloadWorkgroupEXT
                ) =>
            {
                Ok(())
            }
            _ => refuse(
                Code::Origin,
                span,
                "an atomic operation needs memory that is shared: a buffer, a texture or `groupshared`",
            ),
        }
    }
}
