# The target `board`: start-up code and a linker script for QEMU's Arm machines.
add_library(board OBJECT board.c)
target_include_directories(board PUBLIC .)
target_link_options(board PUBLIC -nostartfiles "-T${CMAKE_CURRENT_SOURCE_DIR}/board.ld"
    LINKER:--defsym=board_memory=0x21000000,--no-warn-rwx-segments)
