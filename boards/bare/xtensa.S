/* Reset, register windows and traps on QEMU's dc233c, a windowed Xtensa core like the ESP32's. */

/* System instructions that the assembler lacks. `encode` is in ffi/archive/xtensa/opcodes.s. */
.macro s32e t, s, offset
    encode 0x490000, (\offset+64)/4, .L\s, .L\t
.endm
.macro l32e t, s, offset
    encode 0x090000, (\offset+64)/4, .L\s, .L\t
.endm
.macro write_special t, number
    encode 0x130000|\number<<8, 0, 0, .L\t
.endm
#define RFWO encode 0x003400
#define RFWU encode 0x003500
#define SIMCALL encode 0x005100
#define CALLX4_A4 encode 0x0004d0

#define WINDOWSTART 73
#define PTEVADDR 83
/* Values of PS: windows on and the user vector, with interrupts let in or held. */
#define RUNNING 0x40020
#define IN_HANDLER 0x40021

/* A frame's a0 to a3 lie just under its callee's stack pointer. */
.macro first_four move, callee_sp
    .irp number, 0, 1, 2, 3
        \move a\number, \callee_sp, 4*\number-16
    .endr
.endm
/* Its a4 to a7 lie under those of its caller, whose stack pointer is fetched into `scratch`. */
.macro second_four move, scratch
    l32e \scratch, a1, -12
    .irp number, 4, 5, 6, 7
        \move a\number, \scratch, 4*\number-48
    .endr
.endm

    .section .entry, "ax"
    .balign 1024
vectors:
    first_four s32e, a5
    RFWO
    .org 0x40
    first_four l32e, a5
    RFWU
    .org 0x80
    first_four s32e, a9
    second_four s32e, a0
    RFWO
    .org 0xc0
    first_four l32e, a9
    second_four l32e, a7
    RFWU
    .org 0x340
    wsr a0, excsave1
    j trap

    .text
    .literal_position
    .global board_reset
    .balign 4
board_reset:
    movi a0, 1
    write_special a0, WINDOWSTART
    movi a0, vectors
    wsr a0, vecbase
    movi a0, RUNNING
    wsr a0, ps
    rsync
    movi a1, board_stack_top - 16
    movi a4, board_start
    CALLX4_A4

/* Calls board_trap(cause, address) as the interrupted function might have. Traps do not nest. */
trap:
    movi a0, interrupted
    s32i a2, a0, 8
    rsr a2, excsave1
    s32i a2, a0, 0
    rsr a2, ps
    s32i a2, a0, 64
    rsr a2, epc1
    s32i a2, a0, 68
    rsr a2, sar
    s32i a2, a0, 72
    movi a2, IN_HANDLER
    wsr a2, ps
    rsync
    .irp number, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        s32i a\number, a0, 4*\number
    .endr
    rsr a6, exccause
    l32i a7, a0, 68
    movi a4, board_trap
    CALLX4_A4
    movi a0, interrupted
    .irp number, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        l32i a\number, a0, 4*\number
    .endr
    l32i a2, a0, 72
    wsr a2, sar
    l32i a2, a0, 64
    wsr a2, ps
    l32i a2, a0, 68
    wsr a2, epc1
    rsync
    l32i a2, a0, 8
    l32i a0, a0, 0
    rfe

/* intptr_t board_simcall(operation, first, second, third): a call to the host. */
    .global board_simcall
    .balign 4
board_simcall:
    entry a1, 32
    SIMCALL
    retw.n

/* uint32_t *board_free_stack(void): where the free stack ends for the caller, which is 16 bytes
 * under its pointer. Rust has no inline assembly for Xtensa. */
    .global board_free_stack
    .balign 4
board_free_stack:
    entry a1, 32
    addi a2, a1, 32 - 16
    retw.n

/* void board_start_paging(void): data goes through the page table at address 0 from now on.
 * At reset, way 6 of the TLB maps all memory in eight pieces. The second becomes a view of the
 * first, to reach the table by, and the first is dropped. */
    .literal_position
    .global board_start_paging
    .balign 4
board_start_paging:
    entry a1, 32
    movi a2, 0x20000000
    write_special a2, PTEVADDR
    addi a2, a2, 6
    movi a3, 3
    wdtlb a3, a2
    movi a2, 6
    idtlb a2
    dsync
    retw.n

    .bss
    .balign 4
/* a0 to a15, then PS, EPC1 and SAR. */
interrupted:
    .space 76
