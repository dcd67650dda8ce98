# texlet_add_asset(<target> <name> <input>... [FORMAT <format>] [OPTIONS <option>...])
#
# Runs `texlet convert` during the build, and again whenever an input changes. <name>.c is compiled
# into <target>, whose sources can include <name>.h. Call it in the directory that defines <target>.
#
# The command is TEXLET_COMMAND if that is set, else `texlet` on the path. Failing both, a bundle
# has its own, and a source checkout builds it with cargo.
function(texlet_add_asset target name)
    cmake_parse_arguments(PARSE_ARGV 2 asset "" "FORMAT" "OPTIONS")
    if(NOT asset_UNPARSED_ARGUMENTS)
        message(FATAL_ERROR "texlet_add_asset(${target} ${name}) names no input")
    endif()
    set(inputs "")
    foreach(input IN LISTS asset_UNPARSED_ARGUMENTS)
        get_filename_component(input "${input}" ABSOLUTE)
        list(APPEND inputs "${input}")
    endforeach()
    if(asset_FORMAT)
        list(APPEND asset_OPTIONS --format "${asset_FORMAT}")
    endif()

    texlet_find_command(command "${target}")
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/texlet-assets/${target}")
    add_custom_command(OUTPUT "${folder}/${name}.c" "${folder}/${name}.h"
        COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
        COMMAND "${command}" convert ${inputs} "${folder}/${name}.c" ${asset_OPTIONS}
        DEPENDS ${inputs} "${command}"
        COMMENT "Converting the texlet asset ${name}"
        VERBATIM)
    target_sources("${target}" PRIVATE "${folder}/${name}.c" "${folder}/${name}.h")
    target_include_directories("${target}" PUBLIC "$<BUILD_INTERFACE:${folder}>")
endfunction()

# Sets `out` to the path of the command, which will exist by the time `target` is built.
function(texlet_find_command out target)
    # It runs on this machine, whatever the firmware is built for. The bundle's comes last, since
    # the bundle may have been made on another kind of machine.
    find_program(TEXLET_COMMAND texlet HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin"
        PATHS "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../../../bin"
        DOC "The texlet command" NO_CMAKE_FIND_ROOT_PATH)
    if(TEXLET_COMMAND)
        set("${out}" "${TEXLET_COMMAND}" PARENT_SCOPE)
        return()
    endif()

    get_filename_component(checkout "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../.." ABSOLUTE)
    if(NOT TEXLET_CARGO OR NOT EXISTS "${checkout}/Cargo.toml")
        message(FATAL_ERROR "texlet_add_asset needs the texlet command. "
            "Install its wheel with pip, or set TEXLET_COMMAND to where it is.")
    endif()
    set(command "${TEXLET_CARGO_TARGET_DIR}/release/texlet")
    if(CMAKE_HOST_WIN32)
        string(APPEND command ".exe")
    endif()
    if(NOT TARGET texlet_command)
        add_custom_target(texlet_command
            COMMAND "${TEXLET_CARGO}" build --locked --release --package texlet-cli
                "--target-dir=${TEXLET_CARGO_TARGET_DIR}"
            BYPRODUCTS "${command}"
            WORKING_DIRECTORY "${checkout}"
            USES_TERMINAL VERBATIM)
    endif()
    add_dependencies("${target}" texlet_command)
    set("${out}" "${command}" PARENT_SCOPE)
endfunction()
