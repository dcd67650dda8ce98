//! Finding a place's 2×2 texels, and their weights.
//!
//! A quad's upper row is at `r5` and its lower row at `r2`. Its weights are `r4` and `r6` for the
//! upper row, and `r1` and `r3` for the lower.

/// Gives the rows of the quad at place (`$u`, `$v`), for texels of `{bytes}`. Uses `$spare`.
///
/// With a `{palette}`, that has taken `r12`, and the texels are in its slot.
#[rustfmt::skip]
macro_rules! find_quad {
    () => {
        find_quad!("r0", "r1", "r3")
    };
    ($u:literal, $v:literal, $spare:literal) => {
        concat!("
            asrs r5, ", $v, ", #16
            ldr r2, [sp, #{stride}]
            muls r5, r2, r5
            asrs ", $spare, ", ", $u, ", #16
            .if {bytes} == 3
            adds r5, r5, ", $spare, "
            .endif
            .if {bytes} > 1
            lsls ", $spare, ", ", $spare, ", #{bytes} / 2
            .endif
            adds r5, r5, ", $spare, "
            .if {palette}
            ldr ", $spare, ", [sp, #{extra}]
            adds r5, r5, ", $spare, "
            .else
            add r5, r12
            .endif
            adds r2, r2, r5
        ")
    };
}
pub(crate) use find_quad;

/// Makes one axis of a place the fraction of so many bits that
/// [`fractions`](crate::draw::pixel::filter::fractions) gives.
#[rustfmt::skip]
macro_rules! fraction {
    ($to:literal, $axis:literal, $bits:literal) => {
        concat!("
            uxth ", $to, ", ", $axis, "
            adds ", $to, ", #1
            lsrs ", $to, ", ", $to, ", #16 - ", $bits, "
        ")
    };
}
pub(crate) use fraction;

/// Takes the place in `r0` and `r1` to weights that sum to `$scale · 2^(2 * $bits)`.
#[rustfmt::skip]
macro_rules! weights {
    ($bits:literal, $scale:literal) => {
        concat!(
            fraction!("r0", "r0", $bits),
            fraction!("r1", "r1", $bits),
            "
            movs r6, #1 << ", $bits, "
            subs r4, r6, r0
            .if ", $scale, " > 1
            movs r6, #", $scale, "
            muls r1, r6, r1
            lsls r6, r6, #", $bits, "
            .endif
            subs r6, r6, r1
            movs r3, r0
            muls r3, r1, r3
            muls r1, r4, r1
            muls r4, r6, r4
            muls r6, r0, r6
            "
        )
    };
}
pub(crate) use weights;
