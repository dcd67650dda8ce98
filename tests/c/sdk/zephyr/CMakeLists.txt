# Stands in for Zephyr's build system: as much of it as the module in PACKAGE and its sample use.
cmake_minimum_required(VERSION 3.20)
project(zephyr C)

set(CONFIG_TEXLET y)
if(CMAKE_C_COMPILER MATCHES "/xtensa-")
    set(CONFIG_XTENSA y)
elseif(CMAKE_C_COMPILER MATCHES "/arm-")
    set(CONFIG_ARM y)
endif()

add_library(zephyr_interface INTERFACE)
target_compile_options(zephyr_interface INTERFACE -Wall -Werror ${FLAGS})
add_executable(needle "${PACKAGE}/samples/needle/src/main.c" "${PACKAGE}/samples/needle/src/needle.c")
target_include_directories(needle PRIVATE .)
target_link_libraries(needle PRIVATE zephyr_interface)

include(../import.cmake)
if(CONFIG_LVGL)
    import_lvgl(lvgl needle)
    target_link_libraries(zephyr_interface INTERFACE lvgl)
endif()

function(zephyr_include_directories)
    target_include_directories(zephyr_interface INTERFACE ${ARGN})
endfunction()

function(zephyr_library_import name path)
    import_archive(${name} "${path}")
    target_link_libraries(zephyr_interface INTERFACE ${name})
endfunction()

macro(zephyr_library_named name)
    set(ZEPHYR_CURRENT_LIBRARY ${name})
    add_library(${name} STATIC)
    target_link_libraries(${name} PRIVATE zephyr_interface)
    target_link_libraries(needle PRIVATE ${name})
endmacro()

function(zephyr_library_sources)
    target_sources(${ZEPHYR_CURRENT_LIBRARY} PRIVATE ${ARGN})
endfunction()

add_subdirectory("${PACKAGE}/zephyr" texlet)
