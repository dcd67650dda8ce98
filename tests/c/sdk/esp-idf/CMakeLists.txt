# Stands in for ESP-IDF's build system: as much of it as the component in PACKAGE and its example use.
cmake_minimum_required(VERSION 3.19)
project(esp_idf C)

set(BUILD_COMPONENTS texlet main ${LVGL_NAME})

function(idf_build_get_property result property)
    set(${result} "${${property}}" PARENT_SCOPE)
endfunction()

function(idf_component_get_property result component property)
    set(${result} "__idf_${component}" PARENT_SCOPE)
endfunction()

macro(idf_component_register)
    cmake_parse_arguments(given "" "" "SRCS;INCLUDE_DIRS;PRIV_REQUIRES" ${ARGN})
    get_filename_component(COMPONENT_NAME "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
    set(COMPONENT_LIB "__idf_${COMPONENT_NAME}")
    add_library(${COMPONENT_LIB} STATIC ${given_SRCS})
    target_include_directories(${COMPONENT_LIB} PUBLIC ${given_INCLUDE_DIRS})
    list(TRANSFORM given_PRIV_REQUIRES PREPEND __idf_)
    target_link_libraries(${COMPONENT_LIB} PRIVATE ${given_PRIV_REQUIRES})
endmacro()

include(../import.cmake)
function(add_prebuilt_library name path)
    import_archive(${name} "${path}")
endfunction()

add_subdirectory("${PACKAGE}" texlet)
add_subdirectory("${PACKAGE}/examples/needle/main" main)
add_executable(needle start.c)
target_link_libraries(needle PRIVATE __idf_main)

if(LVGL_NAME)
    import_lvgl(__idf_${LVGL_NAME} needle)
endif()
