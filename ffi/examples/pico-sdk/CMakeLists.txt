# A turning needle on a Pico with Waveshare's Pico-LCD-1.3. Set PICO_SDK_PATH to your pico-sdk, and
# give CMake -Dtexlet_DIR=BUNDLE/lib/cmake/texlet.
cmake_minimum_required(VERSION 3.19)
include("$ENV{PICO_SDK_PATH}/pico_sdk_init.cmake")
project(needle C CXX ASM)
pico_sdk_init()

find_package(texlet 0.2 REQUIRED)
add_executable(needle main.c st7789.c ../needle/needle.c)
target_include_directories(needle PRIVATE ../needle)
target_link_libraries(needle PRIVATE texlet::texlet pico_stdlib hardware_spi)
# A draw takes up to 2 kB, which is all of the default stack.
target_compile_definitions(needle PRIVATE PICO_STACK_SIZE=4096)
pico_add_extra_outputs(needle)
