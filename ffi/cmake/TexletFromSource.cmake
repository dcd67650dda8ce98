# In a source checkout, the build makes the one archive that it needs with cargo.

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
if(archive MATCHES "^xtensa")
    message(FATAL_ERROR "texlet: cargo alone cannot build the Xtensa archive. Run "
        "`cargo xtask dist ${archive}` in the checkout, and add the bundle in target/dist instead.")
endif()
if(archive MATCHES "^(.*-eabi(hf)?)-(.*)$")
    set(rust_target "${CMAKE_MATCH_1}")
    set(feature "${CMAKE_MATCH_3}")
else()
    set(rust_target "${archive}")
    set(feature "")
endif()
if(TEXLET_RUSTUP)
    execute_process(COMMAND "${TEXLET_RUSTUP}" --quiet target add "${rust_target}"
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
    execute_process(COMMAND "${TEXLET_RUSTUP}" --quiet component add llvm-tools
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endif()

set(for_speed "")
if(NOT rust_target MATCHES "-none-")
    set(for_speed "--config=profile.firmware.opt-level=3")
endif()
set(environment "")
if(feature STREQUAL "strict-align")
    set(environment "RUSTFLAGS=-Ctarget-feature=+strict-align")
endif()

set(library "${PROJECT_BINARY_DIR}/libtexlet.a")
add_custom_target(texlet_archive
    COMMAND "${CMAKE_COMMAND}" -E env ${environment}
        "${TEXLET_CARGO}" build --locked --package texlet-archive --profile firmware ${for_speed}
        "--target=${rust_target}" "--features=${feature}" "--target-dir=${TEXLET_CARGO_TARGET_DIR}"
    COMMAND "${CMAKE_COMMAND}"
        "-DSTATICLIB=${TEXLET_CARGO_TARGET_DIR}/${rust_target}/firmware/libtexlet_archive.a"
        "-DSEALED=${library}" "-DRUST_TARGET=${rust_target}" "-DWORK=${PROJECT_BINARY_DIR}/seal"
        -P ffi/archive/seal.cmake
    BYPRODUCTS "${library}"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM)
texlet_define_targets("${library}" "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/ffi/lvgl")
add_dependencies(texlet::texlet texlet_archive)
