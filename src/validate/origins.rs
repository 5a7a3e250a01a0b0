//! Judges what is gone once the interface has its variables: uses of builtins and streams, operations on an input
//! itself, and changes to ray queries and hit objects.

use rustc_hash::FxHashSet;

use super::{Checked, Findings, Site, Subject, objects, refuse, unsupported};
use crate::diagnostics::Code;
use crate::interface::{Leaf, Tree, reads_an_input_itself};
use crate::ir::{Instruction, Op, Value};
use crate::lang::Flags;
use crate::source::Span;

pub fn origins(subject: Subject<'_>) -> Findings {
    let program = subject.program;
    let mut findings = Findings::default();
    let mut reads = Vec::new();
    let mut changes_objects = false;
    subject.for_each_instruction(|site| {
        findings.note(Some(site), subject.check_stand_ins(site.value));
        findings.doubts.extend(subject.chosen_descriptor(site.value));
        changes_objects |= matches!(program[site.value].op, Op::Changed | Op::Lent);
        reads.extend(reads_an_input_itself(program, site.value).then_some(site));
    });
    subject.check_input_reads(&reads, &mut findings);
    if changes_objects {
        objects::check(subject, &mut findings);
    }
    findings.with_routes(subject)
}

impl Subject<'_> {
    fn check_stand_ins(&self, value: Value) -> Checked {
        let program = self.program;
        let Instruction { op, ref args, span, .. } = program[value];
        if op == Op::WorkgroupSize && self.interface.entry.workgroup.is_none() {
            return refuse(Code::Stage, span, format!("{} has no workgroup", self.stage().a_shader()));
        }
        args.iter().try_for_each(|&arg| match program[arg].op {
            Op::Builtin(builtin) => self.require_builtin(builtin, span),
            Op::StreamVertex if self.interface.varyings.place_of(program, arg).is_none() => {
                refuse(Code::Stage, span, "this is not the output stream of the geometry shader that reaches it")
            }
            _ => Ok(()),
        })
    }

    /// An operand whose resource is chosen at run time, which costs a switch.
    fn chosen_descriptor(&self, value: Value) -> Option<Value> {
        let program = self.program;
        let is_chosen = |&arg: &Value| {
            matches!(program[arg].op, Op::Parameter | Op::Load | Op::Extract) && program.is_descriptor(arg)
        };
        program[value].args.iter().copied().find(is_chosen)
    }

    fn check_input_reads(&self, reads: &[Site], findings: &mut Findings) {
        let program = self.program;
        let at_vertices = || reads.iter().filter(|site| program[site.value].op == Op::AtVertex);
        let inputs = at_vertices().filter_map(|site| self.interface.varyings.input_behind(program, site.value));
        let kept_at_vertices: FxHashSet<_> = inputs.flat_map(|input| input.tree.leaves()).collect();
        for &site in reads {
            findings.note(Some(site), self.check_input_read(site.value, &kept_at_vertices));
        }
        for &site in at_vertices() {
            let vertex = program[site.value].args[1];
            match program.constant_of(vertex).map(|it| it.integer()) {
                Some(0..3) => {}
                Some(_) => {
                    let span = program[site.value].span;
                    findings.note(Some(site), refuse(Code::Bounds, span, "a primitive's vertices are 0, 1 and 2"));
                }
                None => findings.doubts.push(vertex),
            }
        }
    }

    fn check_input_read(&self, value: Value, kept_at_vertices: &FxHashSet<usize>) -> Checked {
        let varyings = &self.interface.varyings;
        let span = self.program[value].span;
        let is_at_vertex = self.program[value].op == Op::AtVertex;
        let name = if is_at_vertex { "GetAttributeAtVertex" } else { "EvaluateAttribute" };
        let Some(input) = varyings.input_behind(self.program, value) else {
            let message = format!("`{name}` needs an input of a fragment shader, not a value computed from one");
            return refuse(Code::Origin, span, message);
        };
        if !is_at_vertex && matches!(input.tree, Tree::Parts(_) | Tree::Array(_)) {
            return refuse(Code::Origin, span, format!("`{name}` needs a scalar or a vector"));
        }
        for index in input.tree.leaves() {
            let leaf = &varyings.leaves[index];
            check_has_variable(leaf, name, span)?;
            if !is_at_vertex && (leaf.flags.contains(Flags::PERVERTEX) || kept_at_vertices.contains(&index)) {
                return unsupported(span, "interpolating an input again that is also read at its vertices");
            }
        }
        Ok(())
    }
}

fn check_has_variable(leaf: &Leaf, name: &str, span: Span) -> Checked {
    if let Some(system) = leaf.systems.first() {
        return Err(system.refusal_per_vertex(name, span).into());
    }
    if !leaf.is_user {
        return refuse(Code::Origin, span, format!("`{name}` can't read a value that no fragment shader receives"));
    }
    if leaf.flags.contains(Flags::PER_PRIMITIVE) {
        return refuse(Code::Origin, span, format!("`{name}` can't read an input that is per primitive"));
    }
    Ok(())
}
