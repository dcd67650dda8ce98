# What the stand-ins for ESP-IDF and Zephyr share.

# Makes a target of texlet's archive, and writes its path down for the test.
function(import_archive name path)
    add_library(${name} STATIC IMPORTED GLOBAL)
    set_target_properties(${name} PROPERTIES IMPORTED_LOCATION "${path}")
    file(WRITE "${CMAKE_BINARY_DIR}/archive.txt" "${path}")
endfunction()

# Makes a target of the tests' LVGL. From then on `program` links only with texlet's draw unit.
function(import_lvgl name program)
    add_library(${name} INTERFACE)
    target_compile_options(${name} INTERFACE ${LVGL_FLAGS})
    target_link_libraries(${name} INTERFACE "${LVGL_ARCHIVE}")
    target_link_options(${program} PRIVATE LINKER:--require-defined=texlet_lvgl_init)
endfunction()
