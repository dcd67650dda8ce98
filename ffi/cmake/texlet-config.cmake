# find_package(texlet), in the prebuilt bundle. Gives the targets texlet::texlet and texlet::lvgl.
if(CMAKE_VERSION VERSION_LESS 3.19)
    message(FATAL_ERROR "texlet needs CMake 3.19 or later")
endif()
if(TARGET texlet::texlet)
    return()
endif()
cmake_policy(VERSION 3.19)

include("${CMAKE_CURRENT_LIST_DIR}/TexletTargets.cmake")
get_filename_component(texlet_bundle "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
texlet_find_archive(texlet_library "${texlet_bundle}/lib")
texlet_define_targets("${texlet_library}" "${texlet_bundle}/include" "${texlet_bundle}/src")
