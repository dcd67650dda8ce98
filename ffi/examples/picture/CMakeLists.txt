# A PNG in Cortex-M4F firmware. The target `run` boots it in QEMU and saves the panel as panel.bmp.
cmake_minimum_required(VERSION 3.19)
get_filename_component(checkout "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(CMAKE_TOOLCHAIN_FILE "${checkout}/ffi/examples/cortex-m4f.cmake")
project(picture C)
set(PICTURE "${PROJECT_SOURCE_DIR}/picture.png" CACHE FILEPATH "The image to show")

# Optional: share what cargo has already built in the checkout.
set(TEXLET_CARGO_TARGET_DIR "${checkout}/target" CACHE PATH "Where cargo builds texlet")

# These four lines are all that your own project needs.
add_subdirectory("${checkout}" texlet)
add_executable(firmware main.c)
texlet_add_asset(firmware picture "${PICTURE}" FORMAT bc3 OPTIONS --resize 160x)
target_link_libraries(firmware PRIVATE texlet::texlet)

# The rest stands in for your start-up code, linker script, panel driver and probe.
add_subdirectory("${checkout}/boards/bare" board)
target_sources(firmware PRIVATE panel.c)
target_link_libraries(firmware PRIVATE board)
find_program(QEMU qemu-system-arm REQUIRED)
add_custom_target(run
    COMMAND "${QEMU}" -M mps2-an386 -display none -monitor none -serial none -semihosting
        -kernel "$<TARGET_FILE:firmware>"
    COMMAND "${CMAKE_COMMAND}" -E rename output panel.bmp
    COMMAND "${CMAKE_COMMAND}" -E echo "Saved ${PROJECT_BINARY_DIR}/panel.bmp"
    VERBATIM)
