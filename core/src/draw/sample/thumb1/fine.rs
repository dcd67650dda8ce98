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

/// Gives `$to` the index or halfword in a column of the row at `$row`.
#[rustfmt::skip]
macro_rules! load_texel {
    ($to:literal, $row:literal, $column:literal) => {
        concat!("
            .if {palette}
            ldrb ", $to, ", [", $row, ", #", $column, "]
            .else
            ldrh ", $to, ", [", $row, ", #2 * ", $column, "]
            .endif
        ")
    };
}
pub(crate) use load_texel;

/// Takes one of those in `$texel` to what [`weighted_light!`] needs in `r5`.
#[rustfmt::skip]
macro_rules! decode_texel {
    ($texel:literal) => {
        concat!("
            .if {palette}
            lsls r5, ", $texel, ", #2
            add r5, r12
            .elseif {from_big}
            rev16 r5, ", $texel, "
            .else
            .ifnc ", $texel, ",r5
            movs r5, ", $texel, "
            .endif
            .endif
        ")
    };
}
pub(crate) use decode_texel;

/// Adds a row's right texel, whose weight is in `r6` unless the table is.
#[rustfmt::skip]
macro_rules! add_right_texel {
    ($offset:literal) => {
        concat!("
            .if {has_table}
            pop {{r4}}
            ", sum_texel!(add, $offset, "r4"), "
            .else
            ", sum_texel!(add, $offset, "r6"), "
            .endif
        ")
    };
}
pub(crate) use add_right_texel;

/// Takes a quad's rows and weights to the sums of red, green and blue in `r0` to `r2`. What the
/// later texels need waits on the stack.
#[rustfmt::skip]
macro_rules! sum_quad {
    () => {
        concat!("
            .if {bytes} > 2
            push {{r1-r3}}
            .if {has_table}
            push {{r6}}
            ldr r6, [sp, #{table} + 16]
            .endif
            ", sum_texel!(start, 0, "r4"), add_right_texel!("{bytes}"), "
            .if {has_table}
            pop {{r4, r5}}
            .else
            pop {{r4-r6}}
            .endif
            ", sum_texel!(add, 0, "r4"), add_right_texel!("{bytes}"), "

            .else
            movs r0, r5
            ", load_texel!("r5", "r2", 1), load_texel!("r2", "r2", 0), "
            push {{r1-r3, r5}}
            .if {has_table}
            push {{r6}}
            ldr r6, [sp, #{table} + 20]
            .endif
            ", load_texel!("r5", "r0", 0), load_texel!("r3", "r0", 1),
            decode_texel!("r5"), sum_texel!(start, 0, "r4"),
            decode_texel!("r3"), add_right_texel!(0), "
            .rept 2
            pop {{r4, r5}}
            ", decode_texel!("r5"), sum_texel!(add, 0, "r4"), "
            .endr
            .endif
        ")
    };
}
pub(crate) use sum_quad;

/// A loop aside for quads that are weighted by alpha, entered at label 43 with the place and the
/// alphas' rows. Translucent texels come in stretches, so it goes on while a quad's first is one.
#[rustfmt::skip]
macro_rules! translucent_stretch {
    () => {
        concat!("
        45: b 38f
        44: ", step_place!(), find_alphas!(), load_alpha!("r3", "r5", 0), "
            subs r4, r3, #1
            cmp r4, #254
            bhs 45b
        43: ", weigh_by_alpha!(7), "
            .if {srgb}
            ", narrow_weights!(1028), "
            .endif
            ", find_colors!(), sum_quad!(), r"
            .if {srgb}
            .irp sum, r0, r1, r2
            lsrs \sum, \sum, #2
            .endr
            .endif
            stm r7!, {{r0-r2}}
            adds r7, #4
            cmp r7, lr
            .if {has_table}
            beq 46f
            b 44b
            .else
            bne 44b
            .endif
        46: b 23f
        ")
    };
}
pub(crate) use translucent_stretch;

/// A whole sampler.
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
                    translucent_stretch!(),
                    not_opaque!(
                        ["b 43b\n"],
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
                    ", weights!(7, "{scale}"), sum_quad!(), "
                    .if {alpha}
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
            scale = const if $srgb == 1 { 1 } else { 255 },
            byte_light = const core::mem::offset_of!($crate::color::SrgbTables, byte_light),
            widened = sym $crate::color::WIDENED,
        )
    };
}
pub(crate) use fine_sampler;
