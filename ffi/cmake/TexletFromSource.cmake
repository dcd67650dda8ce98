# In a source checkout, the build makes the one archive that it needs with cargo.

if(NOT CMAKE_SCRIPT_MODE_FILE)
    include("${CMAKE_CURRENT_LIST_DIR}/TexletTargets.cmake")
    find_program(TEXLET_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin"
        NO_CMAKE_FIND_ROOT_PATH)
    if(NOT TEXLET_CARGO)
        message(FATAL_ERROR "Building texlet from source needs Rust, and cargo was not found. "
            "Install it with rustup, or use the prebuilt bundle, which needs no Rust.")
    endif()
    find_program(TEXLET_RUSTUP rustup HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin"
        NO_CMAKE_FIND_ROOT_PATH)
    set(TEXLET_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds texlet")

    texlet_choose_archive(archive)
    string(REGEX MATCH "^(.*-eabi(hf)?)-(.*)$" has_extension "${archive}")
    if(has_extension)
        set(rust_target "${CMAKE_MATCH_1}")
        set(extension "${CMAKE_MATCH_3}")
    else()
        set(rust_target "${archive}")
        set(extension "")
    endif()
    if(TEXLET_RUSTUP)
        execute_process(COMMAND "${TEXLET_RUSTUP}" --quiet target add "${rust_target}"
            WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    endif()

    set(for_speed "")
    if(NOT rust_target MATCHES "-none-")
        set(for_speed "--config=profile.firmware.opt-level=3")
    endif()

    set(library "${PROJECT_BINARY_DIR}/libtexlet.a")
    add_custom_target(texlet_archive
        COMMAND "${TEXLET_CARGO}" build --locked --package texlet-archive --profile firmware ${for_speed}
            "--target=${rust_target}" "--features=${extension}" "--target-dir=${TEXLET_CARGO_TARGET_DIR}"
        COMMAND "${CMAKE_COMMAND}" "-DAR=${CMAKE_AR}" "-DOBJCOPY=${CMAKE_OBJCOPY}"
            "-DSEALED=${library}"
            "-DSTATICLIB=${TEXLET_CARGO_TARGET_DIR}/${rust_target}/firmware/libtexlet_archive.a"
            -P "${CMAKE_CURRENT_LIST_FILE}"
        BYPRODUCTS "${library}"
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
        USES_TERMINAL VERBATIM)
    texlet_define_targets("${library}" "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/ffi/lvgl")
    add_dependencies(texlet::texlet texlet_archive)
    return()
endif()

# As a script it seals the archive, as `cargo xtask dist` does: it keeps texlet's own member and
# leaves out Rust's memcpy, libm and libgcc.
get_filename_component(work "${SEALED}" DIRECTORY)
macro(run_ar)
    execute_process(COMMAND "${AR}" ${ARGN} WORKING_DIRECTORY "${work}"
        OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
endmacro()
run_ar(t "${STATICLIB}")
string(REGEX MATCH "texlet_archive[^\r\n]*" member "${output}")
run_ar(x "${STATICLIB}" "${member}")
file(RENAME "${work}/${member}" "${work}/texlet.o")
if(STATICLIB MATCHES "-none-[^/]*/firmware/")
    execute_process(COMMAND "${OBJCOPY}" --wildcard --keep-global-symbol=texlet_*
        --remove-section=.note.GNU-stack "${work}/texlet.o" COMMAND_ERROR_IS_FATAL ANY)
endif()
run_ar(crs sealed.a texlet.o)
configure_file("${work}/sealed.a" "${SEALED}" COPYONLY)
