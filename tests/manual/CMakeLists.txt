# A project that the manual's CMake examples complete. `cargo xtask test manual` gathers them in
# the file that EXAMPLES names.
cmake_minimum_required(VERSION 3.19)
project(manual C)

add_executable(firmware main.c)
add_library(lvgl INTERFACE)
target_compile_options(lvgl INTERFACE ${LVGL_FLAGS})
target_link_libraries(lvgl INTERFACE "${LVGL_ARCHIVE}" -pthread)

include("${EXAMPLES}")
