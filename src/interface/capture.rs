//! Transform feedback: where in which buffer each output is captured (GLSL 4.60, section 4.4.2).

use std::ops::Range;

use spirv::{Decoration, ExecutionMode};

use super::leaves::{Leaf, Varyings};
use crate::diagnostics::{Code, Reports};
use crate::ir::{Decorated, Modes, Types};
use crate::lang::Stage;
use crate::lang::semantics::Direction;

fn alignment(types: &Types, leaf: &Leaf) -> u32 {
    leaf.footprint(types).scalar.bytes()
}

fn size(types: &Types, leaf: &Leaf) -> u32 {
    let footprint = leaf.footprint(types);
    let is_double_wide = footprint.scalar.bits() == 64 && footprint.components > 2;
    let vectors = footprint.locations / (1 + u32::from(is_double_wide));
    vectors.saturating_mul(footprint.components * footprint.scalar.bytes())
}

/// Puts the leaf at the first offset from `from` that suits it, and gives its end.
pub fn place(types: &Types, leaf: &mut Leaf, from: u32) -> u32 {
    let offset = from.checked_next_multiple_of(alignment(types, leaf)).unwrap_or(u32::MAX);
    leaf.decorations.push(Decorated::with(Decoration::Offset, offset));
    offset.saturating_add(size(types, leaf))
}

fn buffer_of(leaf: &Leaf) -> u32 {
    leaf.decorated(Decoration::XfbBuffer).unwrap_or(0)
}

fn bytes_of(types: &Types, leaf: &Leaf) -> Option<Range<u32>> {
    leaf.decorated(Decoration::Offset).map(|start| start..start.saturating_add(size(types, leaf)))
}

/// The one that is written, or else the least that holds all.
fn stride_of(types: &Types, leaves: &[Leaf], buffer: u32) -> u32 {
    let members = || leaves.iter().filter(|it| buffer_of(it) == buffer);
    members().find_map(|it| it.decorated(Decoration::XfbStride)).unwrap_or_else(|| {
        let captured = || members().filter_map(|it| Some((bytes_of(types, it)?.end, alignment(types, it))));
        let end = captured().map(|it| it.0).max().unwrap_or(0);
        end.checked_next_multiple_of(captured().map(|it| it.1).max().unwrap_or(1)).unwrap_or(u32::MAX)
    })
}

/// Leaves a buffer and a stride on the leaves that are captured, and on no others.
pub fn settle(types: &Types, varyings: &mut Varyings, modes: &mut Modes, reports: &mut Reports) {
    if varyings.leaves.iter().all(|leaf| leaf.decorations.is_empty()) {
        return;
    }
    let written = varyings.leaves.clone();
    for (index, leaf) in varyings.leaves.iter_mut().enumerate() {
        let (buffer, own_stride) = (buffer_of(leaf), leaf.decorated(Decoration::XfbStride));
        leaf.decorations.retain(|it| !matches!(it.decoration, Decoration::XfbBuffer | Decoration::XfbStride));
        if leaf.decorated(Decoration::Stream).is_some()
            && (varyings.stage, leaf.direction) != (Stage::Geometry, Direction::Output)
        {
            reports.add(Code::Modifier, leaf.span, "only a geometry shader's outputs have streams");
        }
        let Some(bytes) = bytes_of(types, leaf) else { continue };
        let stride = stride_of(types, &written, buffer);
        let overlaps = |other: &Leaf| {
            buffer_of(other) == buffer
                && bytes_of(types, other).is_some_and(|it| it.start < bytes.end && bytes.start < it.end)
        };
        let can_capture = matches!(varyings.stage, Stage::Vertex | Stage::Domain | Stage::Geometry);
        let fault = match () {
            _ if !can_capture || leaf.direction == Direction::Input => {
                Some("isn't an output that can be captured".into())
            }
            _ if own_stride.is_some_and(|own| own != stride) => Some(format!("gives buffer {buffer} a second stride")),
            _ if bytes.end > stride => Some(format!("ends at byte {}, past the stride of {stride}", bytes.end)),
            _ => written[..index].iter().find(|it| overlaps(it)).map(|it| format!("is captured over `{}`", it.path)),
        };
        if let Some(fault) = fault {
            reports.add(Code::Location, leaf.span, format!("`{}` {fault}", leaf.path));
        }
        leaf.decorations
            .extend([Decorated::with(Decoration::XfbBuffer, buffer), Decorated::with(Decoration::XfbStride, stride)]);
        modes.add(ExecutionMode::Xfb, None);
    }
}
