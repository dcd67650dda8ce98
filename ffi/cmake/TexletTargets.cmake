# What the prebuilt package and a source checkout share: choosing an archive, and the targets.

set(TEXLET_ARCHIVE "" CACHE STRING
    "The texlet archive to link, such as thumbv7em-none-eabihf. Empty: ask the compiler")

# Sets `result` to the name of the archive that suits the compiler's CPU and float flags.
function(texlet_choose_archive result)
    if(TEXLET_ARCHIVE)
        set(${result} "${TEXLET_ARCHIVE}" PARENT_SCOPE)
        return()
    endif()

    set(work "${CMAKE_CURRENT_BINARY_DIR}/texlet-which-archive")
    if(CMAKE_C_COMPILER_LOADED)
        set(probe "${work}/probe.c")
    else()
        set(probe "${work}/probe.cpp")
    endif()
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/which_archive.c" "${probe}" COPYONLY)

    # try_compile passes on CMAKE_<LANG>_FLAGS, but not what add_compile_options has added.
    get_directory_property(options COMPILE_OPTIONS)
    string(REGEX MATCHALL "-m(cpu|arch|fpu|float-abi|abi)=[a-z0-9.+_-]+|-mthumb" options "${options}")
    set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
    set(CMAKE_TRY_COMPILE_CONFIGURATION "${CMAKE_BUILD_TYPE}")
    try_compile(compiled "${work}" "${probe}"
        COMPILE_DEFINITIONS ${options} -fno-lto COPY_FILE "${work}/probe.a" OUTPUT_VARIABLE log)
    if(NOT compiled)
        message(FATAL_ERROR "texlet: the compiler fails with this project's flags:\n${log}")
    endif()
    file(STRINGS "${work}/probe.a" answer REGEX "texlet archive:" LIMIT_COUNT 1)
    string(REGEX REPLACE ".*texlet archive:([^:]*):.*" "\\1" archive "${answer}")

    if(archive STREQUAL "none")
        message(FATAL_ERROR
            "texlet has no archive for the CPU that the compiler's flags select. These have one:\n"
            "  Cortex-M0, M0+, M1, M23 and M3\n"
            "  Cortex-M4, M7, M33, M35P, M55 and M85, with -mfloat-abi=soft, softfp or hard\n"
            "  RV32IMC and RV32IMAC with -mabi=ilp32; RV32IMAFC with -mabi=ilp32 or ilp32f\n"
            "  x86-64 and AArch64 Linux and macOS\n"
            "Put -mcpu or -march in CMAKE_C_FLAGS or in add_compile_options before adding texlet, "
            "or set TEXLET_ARCHIVE to the name of an archive.")
    endif()
    message(STATUS "texlet: using the ${archive} archive")
    set(${result} "${archive}" PARENT_SCOPE)
endfunction()

function(texlet_define_targets library include_dir lvgl_dir)
    add_library(texlet::texlet STATIC IMPORTED GLOBAL)
    set_target_properties(texlet::texlet PROPERTIES
        IMPORTED_LOCATION "${library}"
        INTERFACE_INCLUDE_DIRECTORIES "${include_dir}")
    # The archive is one object, so only this drops the code that a program does not name.
    target_link_options(texlet::texlet INTERFACE
        "LINKER:$<IF:$<PLATFORM_ID:Darwin>,-dead_strip,--gc-sections>")

    # The LVGL adapter depends on lv_conf.h, so whatever links it compiles it.
    file(GLOB lvgl_sources "${lvgl_dir}/*.c")
    add_library(texlet::lvgl INTERFACE IMPORTED GLOBAL)
    target_sources(texlet::lvgl INTERFACE ${lvgl_sources})
    target_link_libraries(texlet::lvgl INTERFACE texlet::texlet)
endfunction()

include("${CMAKE_CURRENT_LIST_DIR}/TexletAssets.cmake")
