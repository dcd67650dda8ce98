//! The fine kernel.

use crate::draw::kernels::Feed;
use crate::draw::kernels::assembly::{fine_asm, load_fields};
use crate::draw::kernels::portable::{self, Linked, Quads};
use crate::draw::walk::Path;

/// Turns the byte in `$value` into its light, by the table at `r12`.
#[rustfmt::skip]
macro_rules! light {
    ($value:literal) => {
        concat!("
            .if {srgb}
            lsls ", $value, ", ", $value, ", #1
            add ", $value, ", r12
            ldrh ", $value, ", [", $value, "]
            .endif
        ")
    };
}

/// Sums one byte of the four texels at `r4` and `r5` into `r6`, by the weights in `r0` to `r3`.
#[rustfmt::skip]
macro_rules! sum_byte {
    ($byte:literal) => {
        concat!(
            "ldrb r6, [r4, #", $byte, "]",
            light!("r6"),
            "muls r6, r0, r6\n",
            "ldrb r7, [r4, #4 + ", $byte, "]",
            light!("r7"),
            "muls r7, r1, r7\n adds r6, r6, r7\n",
            "ldrb r7, [r5, #", $byte, "]",
            light!("r7"),
            "muls r7, r2, r7\n adds r6, r6, r7\n",
            "ldrb r7, [r5, #4 + ", $byte, "]",
            light!("r7"),
            "muls r7, r3, r7\n adds r6, r6, r7\n",
        )
    };
}

/// Multiplies the light of each field of the RGB565 texel at `r4 + $offset` by the next weight on
/// the stack, into `$red`, `$green` and `$blue`, and runs `$add` after each. `r5` is the table.
#[rustfmt::skip]
macro_rules! weigh_texel {
    ($offset:literal, $red:literal, $green:literal, $blue:literal, $add:literal) => {
        concat!("
            ldrh r3, [r4, #", $offset, "]
            .if {from_big}
            rev16 r3, r3
            .endif
            pop {{r1}}
            lsrs r7, r3, #11
            lsls r7, r7, #1
            ", weigh_texel!(@ $red, "r2", $add), "
            lsls r7, r3, #21
            lsrs r7, r7, #26
            lsls r7, r7, #1
            adds r7, #64
            ", weigh_texel!(@ $green, "r0", $add), "
            lsls r7, r3, #27
            lsrs r7, r7, #26
            ", weigh_texel!(@ $blue, "r6", $add)
        )
    };
    (@ $product:literal, $sum:literal, $add:literal) => {
        concat!("
            ldrh ", $product, ", [r5, r7]
            muls ", $product, ", r1, ", $product, "
            .if ", $add, "
            adds ", $sum, ", ", $sum, ", r7
            .endif
        ")
    };
}

#[unsafe(naked)]
pub(in super::super) unsafe extern "C" fn fine<
    Q: Quads,
    S: Linked,
    const OVER: bool,
    const TO_BIG: bool,
>(
    _: &Path,
    _: &Feed,
    _: *mut u8,
    _: usize,
) {
    fine_asm!(
        [enter!("{packed}"),
        "movs r6, r1",
        load_path_high!(),
        "
        lsls r3, r3, #1
        adds r3, r3, r2
        ldr r7, [r6, #16]
        ldr r6, [r6, #12]
        push {{r3-r7}}                  @ the end, then each plane and its stride; lr is the output
        .if {packed}
        ",
        load_fields!("r0"),
        "
        .elseif {srgb}
        ldr r0, ={tables} + {light}
        .endif
        mov r12, r0
    2:  mov r1, r8
        mov r0, r9
        add r8, r10
        add r9, r11
        ldr r5, [sp, #8]
        lsrs r4, r0, #16
        muls r4, r5, r4
        lsrs r2, r1, #16
        lsls r2, r2, #2 - {packed}
        adds r4, r4, r2
        ldr r2, [sp, #4]
        adds r4, r4, r2
        .if {packed} & {over}
        ldr r7, [sp, #16]
        lsrs r6, r0, #16
        muls r6, r7, r6
        lsrs r2, r1, #16
        adds r6, r6, r2
        ldr r2, [sp, #12]
        adds r6, r6, r2                 @ the upper row of alphas
        .else
        adds r5, r5, r4                 @ the two rows
        .endif

        uxth r1, r1
        lsrs r1, r1, #8
        uxth r2, r0
        lsrs r2, r2, #8
        movs r3, r1
        .if {over}
        ldr r0, =1 << 16
        .else                           @ an alpha of 255 goes into the fractions
        movs r0, #255
        muls r1, r0, r1
        muls r2, r0, r2
        lsls r0, r0, #16
        .endif
        muls r3, r2, r3
        lsls r2, r2, #8
        subs r2, r2, r3
        lsls r1, r1, #8
        subs r0, r0, r1
        subs r0, r0, r2
        subs r1, r1, r3                 @ r0 to r3 are the weights
        .if {packed} & {over}
        ldrb r5, [r6]
        muls r0, r5, r0
        ldrb r5, [r6, #1]
        muls r1, r5, r1
        adds r6, r6, r7
        ldrb r5, [r6]
        muls r2, r5, r2
        ldrb r5, [r6, #1]
        muls r3, r5, r3
        ldr r5, [sp, #8]
        adds r5, r5, r4
        .elseif {over}
        ldrb r6, [r4, #3]
        muls r0, r6, r0
        ldrb r6, [r4, #7]
        muls r1, r6, r1
        ldrb r6, [r5, #3]
        muls r2, r6, r2
        ldrb r6, [r5, #7]
        muls r3, r6, r3
        .endif
        .if {srgb}
        .irp weight, r0, r1, r2, r3
        lsrs \\weight, \\weight, #8
        .endr
        .endif
        .if {over}
        adds r6, r0, r1
        adds r6, r6, r2
        adds r6, r6, r3
        bne 5f
        b 4f                            @ clear
    5:  push {{r6}}
        .endif

        .if {packed}
        push {{r2, r3}}
        push {{r0, r1, r5}}
        mov r5, r12
        ",
        weigh_texel!(0, "r2", "r0", "r6", 0),
        weigh_texel!(2, "r7", "r7", "r7", 1),
        "pop {{r4}}",
        weigh_texel!(0, "r7", "r7", "r7", 1),
        weigh_texel!(2, "r7", "r7", "r7", 1),
        ".else",
        sum_byte!("{red}"),
        "push {{r6}}",
        sum_byte!("1"),
        "push {{r6}}",
        sum_byte!("2 - {red}"),
        "
        pop {{r0, r2}}
        .endif

        .if {over}
        pop {{r3}}
        .if {srgb}
        ldr r7, =0xff00
        subs r7, r7, r3
        cmp r7, #3
        bls 3f                          @ opaque
        .else
        ldr r7, =0xff0000
        subs r7, r7, r3
        beq 3f
        .endif
        mov r3, lr
        ldrh r3, [r3]
        .if {to_big}
        rev16 r3, r3
        .endif
        ",
        load_fields!("r5"),
        "
        lsrs r4, r3, #11
        lsls r4, r4, #1
        ldrh r4, [r5, r4]
        muls r4, r7, r4
        adds r2, r2, r4
        lsls r4, r3, #27
        lsrs r4, r4, #26
        ldrh r4, [r5, r4]
        muls r4, r7, r4
        adds r6, r6, r4
        lsls r4, r3, #21
        lsrs r4, r4, #26
        lsls r4, r4, #1
        adds r4, #64
        ldrh r4, [r5, r4]
        muls r4, r7, r4
        adds r0, r0, r4
        .endif
    3:
        .if {srgb}
        ldr r5, ={tables} + {byte}
        .irp sum, r2, r0, r6
        lsrs \\sum, \\sum, #20
        ldrb \\sum, [r5, \\sum]
        .endr
        movs r3, #249
        movs r4, #253
        .else
        .irp sum, r2, r0, r6
        lsrs \\sum, \\sum, #16
        .endr
        ldr r3, ={to_5_bits}
        ldr r4, ={to_6_bits}
        .endif
        muls r2, r3, r2
        muls r0, r4, r0
        muls r6, r3, r6
        ",
        pack!("24 - 13 * {srgb}", "24 - 14 * {srgb}"),
        "
        mov r3, lr
        strh r2, [r3]
    4:  movs r3, #2
        add lr, r3
        ldr r3, [sp]
        cmp lr, r3
        beq 6f
        b 2b
    6:  add sp, #20
        ",
        leave_high!(),
        ],
        twin = sym portable::fine::<Q, S, OVER, TO_BIG>,
    )
}
