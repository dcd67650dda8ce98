//! What the assembly kernels of every instruction set share.

/// The body of a fine kernel whose parameters are `Q`, `S`, `OVER` and `TO_BIG`, with the operands
/// that say what those are. `packed` texels are RGB565, and `red` is a 4-byte texel's red byte.
macro_rules! fine_asm {
    ([$($template:expr),* $(,)?], $($operands:tt)*) => {
        core::arch::naked_asm!(
            $($template,)*
            packed = const (Q::TEXEL_BYTES == 2) as u8,
            from_big = const matches!(Q::ID, crate::FormatId::Rgb565Be) as u8,
            red = const if matches!(Q::ID, crate::FormatId::Bgra8) { 2 } else { 0 },
            srgb = const matches!(S::NAME, crate::ColorSpace::Srgb) as u8,
            over = const OVER as u8,
            to_big = const TO_BIG as u8,
            widened = sym crate::color::WIDENED,
            tables = sym crate::color::SRGB,
            field_light = const core::mem::offset_of!(crate::color::SrgbTables, field_light),
            light = const core::mem::offset_of!(crate::color::SrgbTables, light),
            byte = const core::mem::offset_of!(crate::color::SrgbTables, byte),
            to_5_bits = const crate::draw::formula::Linear::TO_5_BITS,
            to_6_bits = const crate::draw::formula::Linear::TO_6_BITS,
            $($operands)*
        )
    };
}
pub(super) use fine_asm;

/// Points `$table` to the light of each 5-bit field, which that of each 6-bit one follows.
#[rustfmt::skip]
macro_rules! load_fields {
    ($table:literal) => {
        concat!("
            .if {srgb}
            ldr ", $table, ", ={tables} + {field_light}
            .else
            ldr ", $table, ", ={widened}
            .endif
        ")
    };
}
pub(super) use load_fields;
