//! What must hold of every case.

pub mod drawing;
pub mod reading;
pub mod viewing;
