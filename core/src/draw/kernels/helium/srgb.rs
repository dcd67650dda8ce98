//! The fine kernels for `Srgb`, four pixels at a time. Lights are looked up two to a lane, and
//! summed by the halves of their weights into `q0` to `q2`, in the order of a texel's bytes.

use core::arch::naked_asm;
use core::mem::offset_of;

use crate::color::{FULL_LIGHT, SRGB, SrgbTables};
use crate::draw::kernels::Feed;
use crate::draw::kernels::portable::Quads;
use crate::draw::walk::Path;
use crate::format::FormatId;

/// A whole kernel. `$sum` gets the upper left texels' offsets in `q7`, and the fractions in the low
/// halves of `q2` and `q3`. `r4` is the texels, `r7` their stride, `r9` their lights, and `r10` the
/// lights of 5-bit fields. It has `r1`, and 48 bytes from `sp + 32`, to itself.
#[rustfmt::skip]
macro_rules! srgb_asm {
    ($texel_log:literal, $lights:literal, [$($sum:expr),* $(,)?], $($operands:tt)*) => {
        naked_asm!(
            enter!(),
            four_places!(),
            "
            vpush {{d8-d15}}
            sub sp, #80
            mov r7, r5
            ldr r10, ={tables} + {field_light}
            ldr r11, ={tables} + {byte}
            ",
            concat!("add r9, r10, #", $lights),
            "
            mov r5, #249 << 20          @ these narrow bytes to five bits and to six
            mov r12, #253 << 21
            mov r0, #{full}
            ldr r8, ={spare}
            dlstp.32 lr, lr
        2:  vshr.u32 q7, q0, #16
            ",
            concat!("vshl.i32 q7, q7, #", $texel_log),
            "
            vshr.u32 q2, q1, #16
            vmla.u32 q7, q2, r7
            vmovlt.u8 q2, q0
            vadd.i32 q0, q0, r2
            vstrw.32 q0, [sp]
            vmovlt.u8 q3, q1
            vadd.i32 q1, q1, r3
            vstrw.32 q1, [sp, #16]
            ",
            $($sum,)*
            "
            .irp sum, q0, q1, q2
            vshr.u32 q6, \\sum, #20
            vldrb.u32 \\sum, [r11, q6]
            .endr
            vqrdmulh.s32 q0, q0, r5
            vqrdmulh.s32 q1, q1, r12
            vqrdmulh.s32 q2, q2, r5
            .if {blue_first}
            ",
            store!("q2", "q0"),
            ".else",
            store!("q0", "q2"),
            ".endif",
            leave_fine!(),
            tables = sym SRGB,
            field_light = const offset_of!(SrgbTables, field_light),
            byte = const offset_of!(SrgbTables, byte),
            full = const FULL_LIGHT,
            blue_first = const matches!(Q::ID, FormatId::Bgra8) as u8,
            to_big = const TO_BIG as u8,
            $($operands)*
        )
    };
}

/// Adds a product of halves to a sum, or starts the sum with it. It uses `q4`.
#[rustfmt::skip]
macro_rules! add_product {
    ($starts:literal, $sum:literal, $multiply:literal, $lights:literal, $weights:literal) => {
        concat!("
            .if ", $starts, "
            ", $multiply, ".u16 ", $sum, ", ", $lights, ", ", $weights, "
            .else
            ", $multiply, ".u16 q4, ", $lights, ", ", $weights, "
            vadd.i32 ", $sum, ", ", $sum, ", q4
            .endif
        ")
    };
}

/// For texels of four bytes. Weights by alpha are totalled in `q6`.
#[unsafe(naked)]
pub(super) unsafe extern "C" fn words<Q: Quads, const OVER: bool, const TO_BIG: bool>(
    _: &Path,
    _: &Feed,
    _: *mut u8,
    _: usize,
) {
    /// Sums the texels at offsets from `r1`, by the shares in `q5`.
    #[rustfmt::skip]
    macro_rules! sum_texel {
        ($starts:literal) => {
            concat!("
                vldrw.u32 q3, [r1, q7]
                .if {over}
                vshr.u32 q4, q3, #24
                vmul.i32 q5, q5, q4
                .endif
                vshr.u32 q5, q5, #8
                .if {over} & ", $starts, "
                vmov q6, q5
                .elseif {over}
                vadd.i32 q6, q6, q5
                .endif
                vsli.32 q5, q5, #16
                vmovlb.u8 q4, q3
                vldrh.u16 q3, [r9, q4, uxtw #1]
                ",
                add_product!($starts, "q0", "vmullb", "q3", "q5"),
                add_product!($starts, "q2", "vmullt", "q3", "q5"),
                "
                adds r1, #1
                vldrb.u32 q4, [r1, q7]
                vldrh.u32 q3, [r9, q4, uxtw #1]
                ",
                add_product!($starts, "q1", "vmullb", "q3", "q5"),
            )
        };
    }
    /// Adds what shows through of the field of the target's pixel that is in `q4`.
    #[rustfmt::skip]
    macro_rules! show_through {
        ($sum:literal, $table:literal) => {
            concat!(
                "vldrh.u32 q5, [", $table, ", q4, uxtw #1]",
                add_product!(0, $sum, "vmullb", "q5", "q6"),
            )
        };
    }
    srgb_asm!(2, "{light}", [
        "
        vmov.i16 q4, #256
        vsub.i16 q0, q4, q2
        vsub.i16 q1, q4, q3
        .if {over} == 0
        vmul.i16 q1, q1, r8
        vmul.i16 q3, q3, r8
        .endif
        vmullb.u16 q4, q2, q1
        vstrw.32 q4, [sp, #32]
        vmullb.u16 q4, q0, q3
        vstrw.32 q4, [sp, #48]
        vmullb.u16 q4, q2, q3
        vstrw.32 q4, [sp, #64]
        vmullb.u16 q5, q0, q1
        mov r1, r4
        ",
        sum_texel!(1),
        "adds r1, #3",
        "vldrw.u32 q5, [sp, #32]",
        sum_texel!(0),
        "adds r1, r4, r7",
        "vldrw.u32 q5, [sp, #48]",
        sum_texel!(0),
        "adds r1, #3",
        "vldrw.u32 q5, [sp, #64]",
        sum_texel!(0),
        "
        .if {over}
        vdup.32 q4, r0
        vsub.i32 q6, q4, q6
        vpt.s32 le, q6, r8              @ opaque
        veort q6, q6, q6
        vldrh.u32 q3, [r6]
        .if {to_big}
        vrev16.8 q3, q3
        .endif
        vshl.i16 q4, q3, #5
        vshr.u16 q4, q4, #10
        add r1, r10, #64
        ",
        show_through!("q1", "r1"),
        "
        vshl.i16 q7, q3, #11
        .if {blue_first}
        vshr.u16 q4, q7, #11
        .else
        vshr.u16 q4, q3, #11
        .endif
        ",
        show_through!("q0", "r10"),
        "
        .if {blue_first}
        vshr.u16 q4, q3, #11
        .else
        vshr.u16 q4, q7, #11
        .endif
        ",
        show_through!("q2", "r10"),
        ".endif",
        ],
        light = const offset_of!(SrgbTables, light) - offset_of!(SrgbTables, field_light),
        over = const OVER as u8,
        // How far short of whole an opaque total may fall, or else the alpha of every texel.
        spare = const if OVER { 3 } else { 255 },
    )
}

/// For opaque RGB565. A lane holds a row's two texels, and their two weights.
#[unsafe(naked)]
pub(super) unsafe extern "C" fn halfwords<Q: Quads, const TO_BIG: bool>(
    _: &Path,
    _: &Feed,
    _: *mut u8,
    _: usize,
) {
    #[rustfmt::skip]
    macro_rules! gather_row {
        ($row:literal) => {
            concat!("
                vldrh.u32 ", $row, ", [r1, q7]
                adds r1, #2
                vldrh.u32 q4, [r1, q7]
                vsli.32 ", $row, ", q4, #16
                .if {from_big}
                vrev16.8 ", $row, ", ", $row, "
                .endif
            ")
        };
    }
    /// Sums the fields in `q4` by the weights in `q5`.
    #[rustfmt::skip]
    macro_rules! sum_fields {
        ($starts:literal, $sum:literal, $table:literal) => {
            concat!(
                "vldrh.u16 q7, [", $table, ", q4, uxtw #1]",
                add_product!($starts, $sum, "vmullb", "q7", "q5"),
                add_product!(0, $sum, "vmullt", "q7", "q5"),
            )
        };
    }
    #[rustfmt::skip]
    macro_rules! sum_row {
        ($starts:literal, $row:literal) => {
            concat!("
                vshr.u16 q4, ", $row, ", #11
                ",
                sum_fields!($starts, "q0", "r10"),
                "
                vshl.i16 q4, ", $row, ", #5
                vshr.u16 q4, q4, #10
                ",
                sum_fields!($starts, "q1", "r9"),
                "
                vshl.i16 q4, ", $row, ", #11
                vshr.u16 q4, q4, #11
                ",
                sum_fields!($starts, "q2", "r10"),
            )
        };
    }
    srgb_asm!(1, "64", [
        "
        vmovlb.u16 q2, q2
        vmul.i32 q2, q2, r8
        vadd.i32 q2, q2, r0             @ 255 times 256 - x, then 255 times x
        vsli.32 q3, q3, #16
        vshl.i16 q4, q3, #8
        vmulh.u16 q4, q2, q4            @ the lower row's weights
        vstrw.32 q4, [sp, #32]
        vmov.i16 q4, #256
        vsub.i16 q3, q4, q3
        vmullb.u16 q4, q2, q3
        vshrnb.i32 q5, q4, #8
        vmullt.u16 q4, q2, q3
        vshrnt.i32 q5, q4, #8           @ the upper row's
        mov r1, r4
        ",
        gather_row!("q3"),
        "adds r1, r4, r7",
        gather_row!("q6"),
        sum_row!(1, "q3"),
        "vldrw.u32 q5, [sp, #32]",
        sum_row!(0, "q6"),
        ],
        from_big = const matches!(Q::ID, FormatId::Rgb565Be) as u8,
        spare = const (255 << 16) - 255,
    )
}
