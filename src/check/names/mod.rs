//! What a name means, alone or after a dot.

pub mod lookup;
pub mod members;
pub mod namesakes;
