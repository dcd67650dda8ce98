# A C++-only project that `cargo xtask test c-builds` configures with many flags.
cmake_minimum_required(VERSION 3.19)
project(options CXX)
if(POSE_AS)
    set(CMAKE_CXX_COMPILER_ID "${POSE_AS}")
endif()

add_compile_options(${OPTIONS})
find_package(texlet 0.1 REQUIRED)
add_executable(floor ../../../ffi/examples/floor.cpp)
target_link_libraries(floor PRIVATE texlet::texlet)
