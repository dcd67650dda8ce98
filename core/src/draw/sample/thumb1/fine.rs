//! The twin of [`bilinear`](crate::draw::pixel::filter::bilinear), for texels that have colour.

/// Gives `$to` the light of red, green or blue (0 to 2) of the RGB565 value in `$value`, from the
/// table in `r6`.
#[rustfmt::skip]
macro_rules! field_light {
    ($to:literal, $value:literal, $channel:literal) => {
        concat!("
            .if ", $channel, " == 0
            lsrs ", $to, ", ", $value, ", #11
            lsls ", $to, ", ", $to, ", #1
            .elseif ", $channel, " == 1
            lsls ", $to, ", ", $value, ", #21
            lsrs ", $to, ", ", $to, ", #26
            adds ", $to, ", #32
            lsls ", $to, ", ", $to, ", #1
            .else
            lsls ", $to, ", ", $value, ", #27
            lsrs ", $to, ", ", $to, ", #26
            .endif
            ldrh ", $to, ", [r6, ", $to, "]
        ")
    };
}
pub(crate) use field_light;

/// Gives `$to` one channel's light times `$weight`. `r5` is the texel's RGB565 value, or else the
/// texel is `$offset` bytes past it.
#[rustfmt::skip]
macro_rules! weighted_light {
    ($to:literal, $channel:literal, $offset:literal, $weight:literal) => {
        concat!("
            .if {bytes} == 2
            ", field_light!($to, "r5", $channel), "
            .else
            ldrb ", $to, ", [r5, #", $offset, " + {red} + ", $channel, " * (1 - {red})]
            .if {srgb}
            lsls ", $to, ", ", $to, ", #1
            ldrh ", $to, ", [r6, ", $to, "]
            .endif
            .endif
            muls ", $to, ", ", $weight, ", ", $to, "
        ")
    };
}
pub(crate) use weighted_light;

/// Starts the sums in `r0` to `r2` with a texel, or adds it to them by way of `r3`.
#[rustfmt::skip]
macro_rules! sum_texel {
    (start, $offset:literal, $weight:literal) => {
        concat!(
            weighted_light!("r0", 0, $offset, $weight),
            weighted_light!("r1", 1, $offset, $weight),
            weighted_light!("r2", 2, $offset, $weight),
        )
    };
    (add, $offset:literal, $weight:literal) => {
        concat!(
            weighted_light!("r3", 0, $offset, $weight),
            "adds r0, r0, r3",
            weighted_light!("r3", 1, $offset, $weight),
            "adds r1, r1, r3",
            weighted_light!("r3", 2, $offset, $weight),
            "adds r2, r2, r3\n",
        )
    };
}
pub(crate) use sum_texel;

/// Makes the index or halfword in `r5` what [`weighted_light!`] takes.
macro_rules! decode_texel {
    () => {
        "
        .if {palette}
        lsls r5, r5, #2
        add r5, r12
        .elseif {from_big}
        rev16 r5, r5
        .endif
        "
    };
}
pub(crate) use decode_texel;

/// Sums the row at `r5`. Its left weight is in `r4`. Its right one is in `r6`, or on top of the
/// stack if `{has_table}`.
#[rustfmt::skip]
macro_rules! sum_row {
    ($first:ident) => {
        concat!("
            .if {bytes} > 2
            ", sum_texel!($first, 0, "r4"), "
            .if {has_table}
            pop {{r4}}
            ", sum_texel!(add, "{bytes}", "r4"), "
            .else
            ", sum_texel!(add, "{bytes}", "r6"), "
            .endif

            .else
            .if {palette}
            ldrb r3, [r5, #1]
            ldrb r5, [r5]
            .else
            ldrh r3, [r5, #2]
            ldrh r5, [r5]
            .endif
            push {{r3}}
            ", decode_texel!(), sum_texel!($first, 0, "r4"), "
            pop {{r5}}
            ", decode_texel!(), "
            .if {has_table}
            pop {{r4}}
            ", sum_texel!(add, 0, "r4"), "
            .else
            ", sum_texel!(add, 0, "r6"), "
            .endif
            .endif
        ")
    };
}
pub(crate) use sum_row;

/// Takes a quad's rows and weights to the sums of red, green and blue in `r0` to `r2`.
#[rustfmt::skip]
macro_rules! sum_quad {
    () => {
        concat!("
            push {{r1-r3}}
            .if {has_table}
            push {{r6}}
            ldr r6, [sp, #{table} + 16]
            .endif
            ", sum_row!(start), "
            .if {has_table}
            pop {{r4, r5}}
            .else
            pop {{r4-r6}}
            .endif
            ", sum_row!(add)
        )
    };
}
pub(crate) use sum_quad;

/// A whole sampler. In `Srgb` with alpha, every sum is made four times too large, since those with
/// narrowed weights must be.
#[rustfmt::skip]
macro_rules! fine_sampler {
    ($name:expr, $srgb:literal, $bytes:literal, $red:literal, $from_big:literal, $alpha:literal) => {
        sample_loop!(
            $name,
            [
                enter!("
                    .if {palette}
                    mov r0, r12
                    mov r12, r4
                    movs r4, r0
                    .endif
                    .if {srgb} && {bytes} != 2
                    adds r2, #{byte_light}
                    .elseif !{srgb} && {bytes} == 2
                    ldr r2, ={widened}
                    .endif
                "),
                each_place!(4, "{alpha} && {has_table} && {bytes} <= 2", [
                    ".if {alpha}",
                    not_opaque!(
                        [
                            weigh_by_alpha!(7),
                            ".if {srgb}", narrow_weights!(1028), ".endif",
                            find_colors!(),
                            "b 42f\n",
                        ],
                        [skip_if_clear_and_black!(), weigh_by_alpha!(7), reload_place!(), "b 41f"]
                    ),
                    ".endif"
                ], [
                    "
                    .if {alpha}
                    ", expect_opaque!(), "
                40: ldr r3, ={full_alpha}
                    str r3, [r7, #12]
                41:
                    .endif
                    .if !{alpha} || {bytes} == 2
                    ", find_quad!(), "
                    .endif
                    ", weights!(7, "{scale}"), "
                42: ", sum_quad!(), r"
                    .if {alpha}
                    .if {srgb}
                    .irp sum, r0, r1, r2
                    lsrs \sum, \sum, #2
                    .endr
                    .endif
                    stm r7!, {{r0-r2}}
                    adds r7, #4
                    .else
                    ldr r3, ={full_alpha}
                    stm r7!, {{r0-r3}}
                    .endif
                    "
                ]),
            ],
            srgb = const $srgb,
            bytes = const $bytes,
            red = const $red,
            from_big = const $from_big,
            alpha = const $alpha,
            palette = const ($bytes == 1) as u8,
            has_table = const ($srgb == 1 || $bytes == 2) as u8,
            scale = const [[255, 255], [1, 4]][$srgb][$alpha],
            byte_light = const core::mem::offset_of!($crate::color::SrgbTables, byte_light),
            widened = sym $crate::color::WIDENED,
        )
    };
}
pub(crate) use fine_sampler;
