/* Every emulated machine has 4 MB at `board_memory`, which the link command defines. */
ENTRY(board_reset)

SECTIONS {
    .vectors 0 : { KEEP(*(.vectors)) }

    .text board_memory : { KEEP(*(.entry)) *(.text .text.*) }
    .rodata : {
        *(.rodata .rodata.* .srodata .srodata.*)
        . = ALIGN(4);
        board_init_start = .;
        KEEP(*(SORT(.init_array.*) .init_array))
        board_init_end = .;
    }
    .ARM.exidx : { *(.ARM.exidx .ARM.exidx.*) }

    /* QEMU slows down badly on writes to a page that also holds code. */
    .data ALIGN(4096) : { *(.data .data.* .sdata .sdata.*) }
    .bss (NOLOAD) : { *(.bss .bss.* .sbss .sbss.* COMMON) }

    end = ALIGN(8);
    board_stack_top = board_memory + 4M;
    ASSERT(end + 128K <= board_stack_top, "no room is left for the stack")
}
