//! Where declared things go: byte offsets, sets and bindings, and what may live in each kind of memory.

mod attachments;
mod bindings;
pub mod bytes;
mod offsets;
mod options;
mod placement;
mod shifts;
mod unheeded;

pub use bindings::{Binder, Scope};
pub use offsets::{Copying, Layout, Layouts};
pub use options::{Binding, BindingShift, BufferLayout, LayoutOptions, RegisterClass};
pub use placement::{Place, check_buffer, check_place};
