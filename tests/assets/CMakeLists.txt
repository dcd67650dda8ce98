# Converts art during a cross build, as a firmware project would. `cargo xtask test assets` gives
# ART, an image; FACES, six more; and ASSETS, a list of NAME=OPTIONS.
cmake_minimum_required(VERSION 3.19)
project(assets LANGUAGES C)
include(../../ffi/cmake/TexletAssets.cmake)

add_library(assets STATIC draw.c)
set_target_properties(assets PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_compile_options(assets PRIVATE -Wall -Wextra -pedantic -Werror)
target_include_directories(assets PRIVATE ../../include ../../boards/bare "${CMAKE_BINARY_DIR}")

set(includes "")
set(inits "")
foreach(asset IN LISTS ASSETS)
    string(REGEX MATCH "^([^=]*)=(.*)$" matched "${asset}")
    set(name "${CMAKE_MATCH_1}")
    separate_arguments(options UNIX_COMMAND "${CMAKE_MATCH_2}")
    texlet_add_asset(assets "${name}" "${ART}" OPTIONS ${options})
    string(APPEND includes "#include \"${name}.h\"\n")
    string(APPEND inits "${name}_texture_init, ")
endforeach()
texlet_add_asset(assets sky ${FACES} FORMAT bgr8)
file(CONFIGURE OUTPUT all_assets.h CONTENT "${includes}#include \"sky.h\"\n#define ALL_INITS ${inits}\n")
