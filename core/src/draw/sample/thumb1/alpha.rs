//! What a quad's alphas leave to do, for texels that have colour too.
//!
//! Texels of two bytes keep their alphas in a plane of its own. Labels 30 to 39 are these macros',
//! and they leave for two in the sampler: 40 for an opaque quad, and 41 for a quad whose alpha has
//! been written but whose colour takes the plain weights.

/// Gives the rows that hold the alphas at the place in `r0` and `r1`. Uses `r3`.
#[rustfmt::skip]
macro_rules! find_alphas {
    () => {
        concat!("
            .if {bytes} == 2
            asrs r5, r1, #16
            ldr r2, [sp, #{extra_stride}]
            muls r5, r2, r5
            asrs r3, r0, #16
            adds r5, r5, r3
            ldr r3, [sp, #{extra}]
            adds r5, r5, r3
            adds r2, r2, r5
            .else
            ", find_quad!(), "
            .endif
        ")
    };
}
pub(crate) use find_alphas;

/// Gives `$to` the alpha in a column of the row at `$row`.
#[rustfmt::skip]
macro_rules! load_alpha {
    ($to:literal, $row:literal, $column:literal) => {
        concat!("
            .if {bytes} == 4
            ldrb ", $to, ", [", $row, ", #4 * ", $column, " + 3]
            .else
            ldrb ", $to, ", [", $row, ", #", $column, "]
            .endif
            .if {palette}
            lsls ", $to, ", ", $to, ", #2
            add ", $to, ", r12
            ldrb ", $to, ", [", $to, ", #3]
            .endif
        ")
    };
}
pub(crate) use load_alpha;

/// Goes on if the quad at the place in `r0` and `r1` is opaque, and otherwise to
/// [`not_opaque!`] with its first alpha in `r3`. It keeps the place and gives the alphas' rows.
/// Code that has those already may join at label 38.
#[rustfmt::skip]
macro_rules! expect_opaque {
    () => {
        concat!(
            find_alphas!(),
            load_alpha!("r3", "r5", 0),
            "
        38: cmp r3, #255
            bne 30b
            ",
            load_alpha!("r4", "r5", 1),
            load_alpha!("r6", "r2", 0),
            "ands r4, r6",
            load_alpha!("r6", "r2", 1),
            "
            ands r4, r6
            cmp r4, #255
            bne 30b
            "
        )
    };
}
pub(crate) use expect_opaque;

/// The code aside for a quad that is not opaque. It writes a clear pixel itself.
///
/// `$by_alpha` and `$independent` take the place and the alphas' rows, and end in a branch.
#[rustfmt::skip]
macro_rules! not_opaque {
    ([$($by_alpha:expr),* $(,)?], [$($independent:expr),* $(,)?]) => {
        concat!("
        35: b 40f
        34: cmp r6, #1
            bne 35b
            ", $($independent,)* "
        30: ldr r6, [sp, #{weighting}]
            orrs r3, r6
            bne 32f
            ",
            load_alpha!("r3", "r5", 1),
            load_alpha!("r4", "r2", 0),
            "orrs r3, r4",
            load_alpha!("r4", "r2", 1),
            "
            orrs r3, r4
            bne 33f
        31: movs r5, #0                 @ the other three are zero already
            stm r7!, {{r3-r6}}
            ", next_place!(), "
        32: cmp r6, #0
            bne 34b
        33: ", $($by_alpha,)*
        )
    };
}
pub(crate) use not_opaque;

/// Writes a clear pixel if the quad's four-byte texels are all zero. It tries only where they are
/// aligned, since the formula gives the same. Uses `r3`, `r4` and `r6`.
macro_rules! skip_if_clear_and_black {
    () => {
        "
        .if {bytes} == 4
        movs r3, r5
        orrs r3, r2
        lsls r3, r3, #30
        bne 36f
        ldr r3, [r5]
        ldr r4, [r5, #4]
        orrs r3, r4
        ldr r4, [r2]
        orrs r3, r4
        ldr r6, [r2, #4]
        orrs r3, r6
        beq 31f
    36:
        .endif
        "
    };
}
pub(crate) use skip_if_clear_and_black;

/// Takes the place in `r0` and `r1` to weights of so many bits, each times its texel's alpha. It
/// writes the pixel's alpha, and gives that in `r0` too.
#[rustfmt::skip]
macro_rules! weigh_by_alpha {
    ($bits:literal) => {
        concat!(
            weights!($bits, 1),
            load_alpha!("r0", "r5", 0),
            "muls r4, r0, r4",
            load_alpha!("r0", "r5", 1),
            "muls r6, r0, r6",
            load_alpha!("r0", "r2", 0),
            "muls r1, r0, r1",
            load_alpha!("r0", "r2", 1),
            "
            muls r3, r0, r3
            adds r0, r4, r6
            adds r0, r0, r1
            adds r0, r0, r3
            lsls r0, r0, #22 - 2 * ", $bits, "
            str r0, [r7, #12]
            "
        )
    };
}
pub(crate) use weigh_by_alpha;

/// Multiplies the weights by `$factor` out of 2^16, unless the alpha in `r0` is full after all.
#[rustfmt::skip]
macro_rules! narrow_weights {
    ($factor:literal) => {
        concat!("
            lsrs r0, r0, #22
            cmp r0, #255
            bne 37f
            ", reload_place!(), "
            b 41f
        37: ldr r0, =", $factor, r"
            .irp weight, r4, r6, r1, r3
            muls \weight, r0, \weight
            lsrs \weight, \weight, #16
            .endr
        ")
    };
}
pub(crate) use narrow_weights;

/// Goes from the alphas' rows to the colours', keeping the weights. Uses `r0`.
#[rustfmt::skip]
macro_rules! find_colors {
    () => {
        concat!("
            .if {bytes} == 2
            mov r0, r8
            mov r5, r9
            ", find_quad!("r0", "r5", "r0"), "
            .endif
        ")
    };
}
pub(crate) use find_colors;
