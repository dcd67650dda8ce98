//! A bilinear read of four pixels, in the [frame](super::frame) and with its constants.
//!
//! A lane holds a row's two texels, and their two weights, in its halves. `r8` is the lights of a
//! channel, `r9` any palette, `r11` one and `r12` the count of pixels read. `r5` counts in texels.
//! The stack's vectors are the lower alphas of a plane, the lower weights and a sum of alphas.

/// Sets the constant registers, from the `Texels` at `r0`.
macro_rules! prepare_filter {
    () => {
        "
        .if {srgb}
        ldr r8, [r0, #16]
        .if {size} != 2
        add r8, r8, #{byte_light}
        .endif
        .endif
        .if {size} > 1
        lsrs r5, r5, #{size} / 2
        .endif
        mov r11, #1
        "
    };
}
pub(crate) use prepare_filter;

/// Starts the run at `r10`. It is label 1, and its loop's body comes next.
#[rustfmt::skip]
macro_rules! start_run {
    () => {
        concat!("
        1:  ldr lr, [r10, #16]
            ", note_end!(), "
            .if {out_log} == 4
            lsrs r6, r6, #1             @ since `vidup` steps by 8 at most
            .endif
            mov r12, #0
            dlstp.32 lr, lr
        ")
    };
}
pub(crate) use start_run;

/// Gives the next four quads' offsets in `q7`, and the weights of their upper and lower rows, out
/// of 2^14, in `q6` and `q5`. With `$plane`, `r0` is an alpha plane, `r3` its stride and `q4` the
/// offsets in it. It is label 2.
#[rustfmt::skip]
macro_rules! locate {
    ($plane:literal) => {
        concat!("
            .set .Lbits, 7 - 2 * {coarse}
        2:  ldm r10, {{r0-r3}}
            vidup.u32 q0, r12, #1
            vmul.i32 q1, q0, r3
            vadd.i32 q1, q1, r1
            vmul.i32 q0, q0, r2
            vadd.i32 q0, q0, r0
            vshr.u32 q7, q0, #16
            vshr.u32 q3, q1, #16
            .if ", $plane, "
            ldr r0, [sp, #48]
            ldrd r0, r3, [r0, #8]
            vmul.i32 q4, q3, r3
            vadd.i32 q4, q4, q7
            .endif
            vmla.u32 q7, q3, r5
            vhadd.u16 q0, q0, r11
            vshr.u16 q0, q0, #15 - .Lbits
            vmov.i32 q6, #1 << .Lbits
            vsub.i16 q6, q6, q0
            vsli.32 q6, q0, #16
            .if {coarse}
            vshl.i32 q6, q6, #4
            .endif
            vmovlb.u16 q1, q1
            vadd.i32 q1, q1, r11
            vshr.u32 q1, q1, #16 - .Lbits
            vmul.i32 q5, q6, q1
            vshl.i32 q6, q6, #.Lbits
            vsub.i32 q6, q6, q5
        ")
    };
}
pub(crate) use locate;

/// Gathers the texels at `$base` and the offsets in `q7`. Indices use `$spare`.
#[rustfmt::skip]
macro_rules! gather {
    ($to:literal, $base:literal, $spare:literal) => {
        concat!("
            .if {size} == 1
            vldrb.u32 ", $spare, ", [", $base, ", q7]
            vldrw.u32 ", $to, ", [r9, ", $spare, ", uxtw #2]
            .elseif {size} == 2
            vldrh.u32 ", $to, ", [", $base, ", q7, uxtw #1]
            .else
            vldrw.u32 ", $to, ", [", $base, ", q7, uxtw #2]
            .endif
        ")
    };
}
pub(crate) use gather;

/// Gathers the upper and the lower pairs of a plane's alphas into `q0` and `q2`. It uses `q1`,
/// `r0` and `r1`.
#[rustfmt::skip]
macro_rules! gather_alphas {
    ($plane:literal, $stride:literal, $offsets:literal) => {
        concat!("
            vldrb.u32 q0, [", $plane, ", ", $offsets, "]
            adds r1, ", $plane, ", #1
            vldrb.u32 q1, [r1, ", $offsets, "]
            vsli.32 q0, q1, #16
            adds r0, ", $plane, ", ", $stride, "
            vldrb.u32 q2, [r0, ", $offsets, "]
            add r1, ", $stride, "
            vldrb.u32 q1, [r1, ", $offsets, "]
            vsli.32 q2, q1, #16
        ")
    };
}
pub(crate) use gather_alphas;

/// Gives each texel's weight times its alpha in `q0` to `q3`, and their sum in `q4`. The alphas of
/// a plane have been gathered.
#[rustfmt::skip]
macro_rules! weigh_by_alpha {
    () => {
        concat!("
            .if {size} == 0 || {size} == 2
            vmullt.u16 q1, q0, q6
            vmullb.u16 q0, q0, q6
            vmullt.u16 q3, q2, q5
            vmullb.u16 q2, q2, q5
            .else
            ", weigh_by_alpha!(@ "q0", "r4", "q1", "r0", "q6"),
            weigh_by_alpha!(@ "q2", "r1", "q3", "r2", "q5"), "
            .endif
            vadd.i32 q4, q0, q1
            vadd.i32 q4, q4, q2
            vadd.i32 q4, q4, q3
        ")
    };
    (@ $left:literal, $left_base:literal, $right:literal, $right_base:literal, $weights:literal) => {
        concat!(gather!($left, $left_base, "q4"), "
            vshr.u32 ", $left, ", ", $left, ", #24
            vmullb.u16 ", $left, ", ", $left, ", ", $weights,
            gather!($right, $right_base, "q4"), "
            vshr.u16 ", $right, ", ", $right, ", #8
            vmullt.u16 ", $right, ", ", $right, ", ", $weights, "
        ")
    };
}
pub(crate) use weigh_by_alpha;

/// Follows `weigh_by_alpha!`. It narrows those weights into `q6` and `q5` in the lanes that are not
/// opaque, which it leaves in the predicate. A sampler or a coarse loop leaves for label 4 if
/// all are clear.
macro_rules! narrow_weights {
    () => {
        "
        .if {out_log} == 4 || {coarse}
        movs r7, #0
        vmaxv.u32 r7, q4
        cmp r7, #0
        beq 4f
        .endif
        vstrw.32 q4, [sp, #32]
        mov r7, #255 << 14
        vcmp.i32 ne, q4, r7
        .if {out_log} == 4 || {coarse}
        vmrs r7, p0
        cbz r7, 21f
        .endif
        movw r7, #1028 >> (2 * {coarse})
        .irp weight, q0, q1, q2, q3
        vmul.i32 \\weight, \\weight, r7
        .endr
        vsri.32 q1, q0, #16
        vsri.32 q3, q2, #16
        vpsel q6, q1, q6
        vpsel q5, q3, q5
    21:
        "
    };
}
pub(crate) use narrow_weights;

/// Adds the `$pairs`, by the weights in `q6`, to `$sum`, or `$starts` it with them. It loses the
/// pairs and `$spare`.
#[rustfmt::skip]
macro_rules! sum_pairs {
    ($starts:literal, $sum:literal, $pairs:literal, $spare:literal) => {
        concat!("
            vmullb.u16 ", $spare, ", ", $pairs, ", q6
            .if ", $starts, "
            vmullt.u16 ", $pairs, ", ", $pairs, ", q6
            vadd.i32 ", $sum, ", ", $pairs, ", ", $spare, "
            .else
            vadd.i32 ", $sum, ", ", $sum, ", ", $spare, "
            vmullt.u16 ", $pairs, ", ", $pairs, ", q6
            vadd.i32 ", $sum, ", ", $sum, ", ", $pairs, "
            .endif
        ")
    };
}
pub(crate) use sum_pairs;

/// The same for the stored channel that `$take` puts in `q3`, whose lights are in `$table`.
#[rustfmt::skip]
macro_rules! sum_channel {
    ($starts:literal, $sum:literal, $spare:literal, $table:literal, $take:literal) => {
        concat!($take, "
            .if {srgb} || ({size} == 2 && !{coarse})
            vldrh.u16 ", $spare, ", [", $table, ", q3, uxtw #1]
            .if .Lpremultiplies
            vmul.i16 ", $spare, ", ", $spare, ", q5
            .endif
            ", sum_pairs!($starts, $sum, $spare, "q3"), "
            .else
            ", sum_pairs!($starts, $sum, "q3", $spare), "
            .endif
        ")
    };
}
pub(crate) use sum_channel;

/// The same for alphas, whose sum waits on the stack between the rows and ends in `q3`.
#[rustfmt::skip]
macro_rules! sum_alphas {
    ($starts:literal, $pairs:literal, $spare:literal) => {
        concat!(sum_pairs!(1, "q3", $pairs, $spare), "
            .if ", $starts, "
            vstrw.32 q3, [sp, #32]
            .else
            vldrw.u32 ", $spare, ", [sp, #32]
            vadd.i32 q3, q3, ", $spare, "
            .endif
        ")
    };
}
pub(crate) use sum_alphas;

/// Sums a row, from its `$left` and `$right` bases, into `q0` to `q2`. Each channel has a spare
/// vector. For RGB565, `q5` has any alphas and `r3` is green's lights.
#[rustfmt::skip]
macro_rules! sum_row {
    ($starts:literal, $left:literal, $right:literal, [$first:literal, $second:literal, $third:literal]) => {
        concat!(gather!("q4", $left, "q3"), "
            .if {size} == 2
            ", gather!("q3", $right, "q3"), "
            vsli.32 q4, q3, #16
            .if {from_big}
            vrev16.8 q4, q4
            .endif
            ",
            sum_channel!($starts, "q0", $first, "r8", "vshr.u16 q3, q4, #11"),
            sum_channel!($starts, "q1", $second, "r3", "vshl.i16 q3, q4, #5; vshr.u16 q3, q3, #10"),
            sum_channel!($starts, "q2", $third, "r8", "vmov.i16 q3, #31; vand q3, q3, q4"),
            "
            .if .Lsums_alpha
            ", sum_alphas!($starts, "q5", "q4"), "
            .endif

            .else
            ", gather!("q5", $right, "q3"), "
            vmov q3, q4
            vsli.32 q4, q5, #16         @ the first two bytes of both texels
            vsri.32 q5, q3, #16         @ and their last two
            .if .Lpremultiplies
            vmullt.u8 q3, q4, q5
            ", sum_pairs!($starts, "q1", "q3", $second), "
            vmovlt.u8 q3, q5
            vmullb.u8 q4, q4, q3
            vmullb.u8 q5, q5, q3
            ",
            sum_pairs!($starts, "q{red}", "q4", $first),
            sum_pairs!($starts, "q{blue}", "q5", $third),
            sum_alphas!($starts, "q3", "q4"),
            "
            .else
            ",
            sum_channel!($starts, "q{red}", $first, "r8", "vmovlb.u8 q3, q4"),
            sum_channel!($starts, "q1", $second, "r8", "vmovlt.u8 q3, q4"),
            sum_channel!($starts, "q{blue}", $third, "r8", "vmovlb.u8 q3, q5"),
            "
            .if .Lsums_alpha
            vmovlt.u8 q5, q5
            ", sum_alphas!($starts, "q5", "q4"), "
            .endif
            .endif
            .endif
        ")
    };
}
pub(crate) use sum_row;

/// The body of a loop: four pixels' red, green and blue in `q0` to `q2`. Unless they are `opaque`,
/// `q3` is their alpha without its low byte. It uses `r0` to `r3`, `r7` and every vector.
#[rustfmt::skip]
macro_rules! filter {
    (opaque) => { filter!(@ 0, 0) };
    (independent) => { filter!(@ 1, 0) };
    (by_alpha) => { filter!(@ 1, 1) };
    (@ $has_alpha:literal, $weighs:literal) => {
        concat!("
            .set .Lnarrows, ", $weighs, " & ({srgb} | {coarse})
            .set .Lpremultiplies, ", $weighs, " - .Lnarrows
            .set .Lsums_alpha, ", $has_alpha, " - .Lnarrows
            .set .Lhas_plane, ", $has_alpha, " && {size} == 2
            ", locate!(".Lhas_plane"), "
            .if .Lhas_plane
            ", gather_alphas!("r0", "r3", "q4"), "
            .endif
            adds r0, r4, #{size}
            add r1, r4, r5, lsl #{size} / 2
            adds r2, r1, #{size}
            .if {size} == 2 && !{coarse}
            add r3, r8, #64
            .endif
            .if .Lnarrows
            ", weigh_by_alpha!(), narrow_weights!(), "
            .endif
            vstrw.32 q5, [sp, #16]
            .if .Lhas_plane && .Lsums_alpha
            vmov q5, q0
            vstrw.32 q2, [sp]
            .endif
            ", sum_row!(1, "r4", "r0", ["q{red}", "q1", "q{blue}"]), "
            vldrw.u32 q6, [sp, #16]
            .if .Lhas_plane && .Lsums_alpha
            vldrw.u32 q5, [sp]
            .endif
            ", sum_row!(0, "r1", "r2", ["q7", "q7", "q7"]), "
            .if .Lnarrows
            vldrw.u32 q3, [sp, #32]
            .endif
            .if {coarse}
            .irp sum, q0, q1, q2
            vshl.i32 \\sum, \\sum, #10
            .endr
            .elseif .Lnarrows
            vpsttt
            .irp sum, q0, q1, q2
            vshrt.u32 \\sum, \\sum, #2
            .endr
            .elseif !{srgb} && !.Lpremultiplies
            movs r7, #255
            .irp sum, q0, q1, q2
            vmul.i32 \\sum, \\sum, r7
            .endr
            .endif
        ")
    };
}
pub(crate) use filter;
