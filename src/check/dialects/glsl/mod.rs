//! What GLSL has that Slang doesn't. Its types and functions are in `stdlib/glsl`.

mod declarations;
mod expressions;
mod memory;
mod names;
mod orders;
mod requalified;
mod stages;

pub use names::{is_shared_function, slang_spelling};
pub use orders::MatrixOrders;
