//! The twin of [`coarse`](crate::draw::pixel::filter::coarse).

/// Takes the place in `r0` and `r1` to the
/// [`coarse_sums`](crate::draw::pixel::filter::coarse_sums), in the top halves of `r0` to `r2`. It
/// uses `r3` to `r5`, and leaves the low six bits of `r6` set.
#[rustfmt::skip]
macro_rules! coarse_sums {
    () => {
        concat!(
            find_quad!(),
            fraction!("r0", "r0", 5),
            fraction!("r4", "r1", 5),
            "
            lsls r3, r0, #16
            subs r0, #32
            subs r3, r3, r0             @ x above 32 - x
            muls r4, r3, r4             @ the lower row's weights
            lsls r3, r3, #5
            subs r3, r3, r4             @ the upper row's
            ldrh r1, [r5]
            ldrh r0, [r5, #2]
            lsls r1, r1, #16
            orrs r1, r0                 @ the upper row, with its left texel above its right
            ldrh r5, [r2]
            ldrh r0, [r2, #2]
            lsls r5, r5, #16
            orrs r5, r0                 @ the lower row
            .if {from_big}
            rev16 r1, r1
            rev16 r5, r5
            .endif

            ldr r6, =0x001f001f
            lsrs r0, r1, #11
            ands r0, r6
            muls r0, r3, r0
            lsrs r2, r5, #11
            ands r2, r6
            muls r2, r4, r2
            adds r0, r0, r2

            movs r2, r1
            ands r2, r6
            muls r2, r3, r2
            ands r6, r5
            muls r6, r4, r6
            adds r2, r2, r6

            ldr r6, =0x003f003f
            lsrs r1, r1, #5
            ands r1, r6
            muls r1, r3, r1
            lsrs r5, r5, #5
            ands r5, r6
            muls r5, r4, r5
            adds r1, r1, r5
            "
        )
    };
}
pub(crate) use coarse_sums;

/// Adds the texel in a column of the row at `r5`, times `r4`: its red to `r0`, its whole value to
/// `r1` and its blue to `r2`. Uses `r3` and `r6`.
#[rustfmt::skip]
macro_rules! add_fields {
    ($column:literal) => {
        concat!("
            ldrh r6, [r5, #2 * ", $column, "]
            lsrs r3, r6, #11
            muls r3, r4, r3
            adds r0, r0, r3
            movs r3, #31
            ands r3, r6
            muls r3, r4, r3
            adds r2, r2, r3
            muls r6, r4, r6
            adds r1, r1, r6
        ")
    };
}
pub(crate) use add_fields;

/// Takes a quad's rows and narrowed weights to a coarse pixel's colour in `r0` to `r2`.
#[rustfmt::skip]
macro_rules! translucent_sums {
    () => {
        concat!("
            push {{r1-r3}}
            push {{r6}}
            ldrh r1, [r5]
            lsrs r0, r1, #11
            muls r0, r4, r0
            movs r2, #31
            ands r2, r1
            muls r2, r4, r2
            muls r1, r4, r1
            pop {{r4}}
            ", add_fields!(1), "
            pop {{r4, r5}}
            ", add_fields!(0), "
            pop {{r4}}
            ", add_fields!(1), "
            lsls r3, r0, #11
            subs r1, r1, r3
            subs r1, r1, r2             @ green is what remains of the whole
            lsls r0, r0, #10
            lsls r1, r1, #5
            lsls r2, r2, #10
        ")
    };
}
pub(crate) use translucent_sums;

/// A whole sampler. Only little-endian texels have an alpha plane.
#[rustfmt::skip]
macro_rules! coarse_sampler {
    ($name:expr, $from_big:literal, $alpha:literal) => {
        sample_loop!(
            $name,
            [
                enter!(),
                each_place!(4, 0, [
                    ".if {alpha}",
                    // Out here, the sums leave the rest within a conditional branch's reach.
                    "\n43:", translucent_sums!(), "
                    stm r7!, {{r0-r2}}
                    adds r7, #4
                    ", next_place!(),
                    not_opaque!(
                        [weigh_by_alpha!(5), narrow_weights!(4112), find_colors!(), "b 43b\n"],
                        []
                    ),
                    ".endif"
                ], [
                    "
                    .if {alpha}
                    ", expect_opaque!(), "
                40:
                41:
                    .endif
                    ", coarse_sums!(), r"
                    .irp sum, r0, r1, r2
                    lsrs \sum, \sum, #16
                    lsls \sum, \sum, #14
                    .endr
                    ldr r3, ={full_alpha}
                    stm r7!, {{r0-r3}}
                    "
                ]),
            ],
            bytes = const 2,
            palette = const 0,
            from_big = const $from_big,
            alpha = const $alpha,
        )
    };
}
pub(crate) use coarse_sampler;
