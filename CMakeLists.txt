# For add_subdirectory and FetchContent. Gives the targets texlet::texlet and texlet::lvgl.
# The prebuilt bundle holds this file too, and there it needs no Rust.
cmake_minimum_required(VERSION 3.19)
project(texlet LANGUAGES C)

if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/lib/cmake/texlet")
    include(lib/cmake/texlet/texlet-config.cmake)
else()
    include(ffi/cmake/TexletFromSource.cmake)
endif()
