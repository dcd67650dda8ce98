idf_component_register(SRCS src/texlet_lvgl.c INCLUDE_DIRS include)

# lib/ has a folder for each chip.
idf_build_get_property(chip IDF_TARGET)
set(library "${CMAKE_CURRENT_LIST_DIR}/lib/${chip}/libtexlet.a")
if(NOT EXISTS "${library}")
    file(GLOB chips RELATIVE "${CMAKE_CURRENT_LIST_DIR}/lib" "${CMAKE_CURRENT_LIST_DIR}/lib/*")
    list(JOIN chips ", " chips)
    message(FATAL_ERROR "texlet has no archive for the target ${chip}. These have one: ${chips}.")
endif()
add_prebuilt_library(texlet_archive "${library}")
target_link_libraries(${COMPONENT_LIB} PUBLIC texlet_archive)

# LVGL has the first name in components/, and the second when the component manager fetches it.
idf_build_get_property(components BUILD_COMPONENTS)
foreach(name lvgl lvgl__lvgl)
    if(name IN_LIST components)
        idf_component_get_property(lvgl ${name} COMPONENT_LIB)
        target_link_libraries(${COMPONENT_LIB} PUBLIC ${lvgl})
    endif()
endforeach()

include("${CMAKE_CURRENT_LIST_DIR}/cmake/TexletAssets.cmake")
