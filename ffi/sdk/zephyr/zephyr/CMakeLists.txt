if(NOT CONFIG_TEXLET)
    return()
endif()
get_filename_component(package "${CMAKE_CURRENT_LIST_DIR}/.." ABSOLUTE)
include("${package}/cmake/TexletTargets.cmake")

# Zephyr turns its settings into flags on this target, where CMake's own probes do not look.
get_property(flags TARGET zephyr_interface PROPERTY INTERFACE_COMPILE_OPTIONS)
if(CONFIG_ARM AND CONFIG_TRAP_UNALIGNED_ACCESS)
    list(APPEND flags -mno-unaligned-access)
endif()
# Other makers configure their Xtensa cores differently.
if(CONFIG_XTENSA AND NOT CONFIG_SOC MATCHES "^esp32")
    message(FATAL_ERROR "texlet has no archive for ${CONFIG_SOC}. Of Xtensa chips, it has one for "
        "the ESP32, S2 and S3.")
endif()
texlet_find_archive(library "${package}/lib" ${flags})

zephyr_include_directories("${package}/include")
zephyr_library_import(texlet "${library}")
if(CONFIG_LVGL)
    zephyr_library_named(texlet_lvgl)
    zephyr_library_sources("${package}/src/texlet_lvgl.c")
endif()
