# What the prebuilt package and a source checkout share: choosing an archive, and the targets.

set(TEXLET_ARCHIVE "" CACHE STRING
    "The texlet archive to link, such as thumbv7em-none-eabihf. Empty: ask the compiler")

# Sets `language` to the one that the project compiles, and `is_gnu_style` to whether its compiler
# and linker take gcc's flags. IAR's, Arm's and Microsoft's linkers do not.
macro(texlet_describe_compiler)
    if(CMAKE_C_COMPILER_LOADED)
        set(language C)
    else()
        set(language CXX)
    endif()
    set(is_gnu_style FALSE)
    if(CMAKE_${language}_COMPILER_ID MATCHES "^(GNU|Clang|AppleClang)$" AND NOT MSVC)
        set(is_gnu_style TRUE)
    endif()
endmacro()

# Sets `result` to the name of the archive that suits the compiler's CPU and float flags. Further
# arguments are flags that an SDK keeps elsewhere.
function(texlet_choose_archive result)
    if(TEXLET_ARCHIVE)
        set(${result} "${TEXLET_ARCHIVE}" PARENT_SCOPE)
        return()
    endif()

    texlet_describe_compiler()
    set(work "${CMAKE_CURRENT_BINARY_DIR}/texlet-which-archive")
    string(TOLOWER "probe.${language}" probe)
    set(probe "${work}/${probe}")
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/which_archive.c" "${probe}" COPYONLY)

    # try_compile passes on CMAKE_<LANG>_FLAGS, but not what add_compile_options has added.
    get_directory_property(options COMPILE_OPTIONS)
    list(APPEND options ${ARGN})
    string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
    string(TOLOWER "${CMAKE_${language}_COMPILER_ARG1} ${CMAKE_${language}_FLAGS}
        ${CMAKE_${language}_FLAGS_${build_type}} ${options}" all_flags)
    string(REGEX MATCHALL "-m(cpu|arch|fpu|float-abi|abi)=[a-z0-9.+_-]+|-mthumb|-mbig-endian"
        options "${options}")
    # The compiler's macros do not always show these two.
    if(all_flags MATCHES "cortex-m7|no[-_]unaligned[-_]access")
        list(APPEND options -DTEXLET_STRICT_ALIGN)
    endif()
    # The answer is read from the object, so it must hold plain data.
    if(is_gnu_style OR CMAKE_${language}_COMPILER_ID STREQUAL "ARMClang")
        list(APPEND options -fno-lto)
    endif()
    set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
    set(CMAKE_TRY_COMPILE_CONFIGURATION "${CMAKE_BUILD_TYPE}")
    try_compile(compiled "${work}" "${probe}"
        COMPILE_DEFINITIONS ${options} COPY_FILE "${work}/probe.a" OUTPUT_VARIABLE log)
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
            "  Xtensa with the windowed ABI: the ESP32, S2 and S3\n"
            "  x86-64 and AArch64 Linux and macOS\n"
            "Put -mcpu or -march in CMAKE_C_FLAGS or in add_compile_options before adding texlet, "
            "or set TEXLET_ARCHIVE to the name of an archive.")
    endif()
    message(STATUS "texlet: using the ${archive} archive")
    set(${result} "${archive}" PARENT_SCOPE)
endfunction()

# Sets `result` to the path of the chosen archive in a folder of prebuilt ones.
function(texlet_find_archive result folder)
    texlet_choose_archive(archive ${ARGN})
    set(library "${folder}/${archive}/libtexlet.a")
    if(NOT EXISTS "${library}")
        file(GLOB held RELATIVE "${folder}" "${folder}/*/libtexlet.a")
        string(REPLACE "/libtexlet.a" "" held "${held}")
        string(REPLACE ";" "\n  " held "${held}")
        message(FATAL_ERROR "This texlet bundle has no ${archive} archive. It has:\n  ${held}")
    endif()
    set(${result} "${library}" PARENT_SCOPE)
endfunction()

function(texlet_define_targets library include_dir lvgl_dir)
    add_library(texlet::texlet STATIC IMPORTED GLOBAL)
    set_target_properties(texlet::texlet PROPERTIES
        IMPORTED_LOCATION "${library}"
        INTERFACE_INCLUDE_DIRECTORIES "${include_dir}")
    # The archive is one object, so only this drops the code that a program does not name.
    texlet_describe_compiler()
    if(is_gnu_style)
        target_link_options(texlet::texlet INTERFACE
            "LINKER:$<IF:$<PLATFORM_ID:Darwin>,-dead_strip,--gc-sections>")
    endif()

    # The LVGL adapter depends on lv_conf.h, so whatever links it compiles it.
    file(GLOB lvgl_sources "${lvgl_dir}/*.c")
    add_library(texlet::lvgl INTERFACE IMPORTED GLOBAL)
    target_sources(texlet::lvgl INTERFACE ${lvgl_sources})
    target_link_libraries(texlet::lvgl INTERFACE texlet::texlet)
endfunction()

include("${CMAKE_CURRENT_LIST_DIR}/TexletAssets.cmake")
