# Turns cargo's static library into the archive that C links. `cargo xtask dist` and builds from
# source both run this:
#
#     cmake -DSTATICLIB=IN.a -DSEALED=OUT.a -DRUST_TARGET=TRIPLE -DWORK=FOLDER -P seal.cmake
cmake_minimum_required(VERSION 3.19)

file(MAKE_DIRECTORY "${WORK}")
macro(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${WORK}"
        OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
endmacro()

# Rust's own tools read every target's objects, whoever made the firmware's compiler.
find_program(rustc rustc HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" REQUIRED)
execute_process(COMMAND "${rustc}" --print target-libdir OUTPUT_VARIABLE libraries
    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_program(ar NAMES llvm-ar ar HINTS "${libraries}/../bin" REQUIRED)
find_program(objcopy NAMES rust-objcopy llvm-objcopy HINTS "${libraries}/../bin" REQUIRED)

# Link-time optimisation leaves all of texlet in one member. The others are Rust's own memcpy, libm
# and libgcc, which would displace the firmware's.
run("${ar}" t "${STATICLIB}")
string(REGEX MATCH "texlet_archive[^\r\n]*" member "${output}")
run("${ar}" x "${STATICLIB}" "${member}")
file(RENAME "${WORK}/${member}" "${WORK}/texlet.o")

if(RUST_TARGET MATCHES "-none-")
    run("${objcopy}" texlet.o --wildcard
        # The compiler leaves naked functions global.
        --keep-global-symbol=texlet_*
        # A firmware's C library lacks this note, and GNU ld warns if only some objects have it.
        --remove-section=.note.GNU-stack
        # Nothing unwinds, and an entry in flash cannot reach a function that was moved to RAM.
        --remove-section=*.ARM.exidx*
        # Older linkers reject the extensions that this names. The ELF header states the ABI.
        --remove-section=.riscv.attributes)
endif()

# Give each name the ending that the header gives it, so that no other header links.
file(READ "${CMAKE_CURRENT_LIST_DIR}/../../include/texlet.h" header)
string(REGEX MATCH " name##([a-z0-9_]+)" suffix "${header}")
set(suffix "${CMAKE_MATCH_1}")
string(REGEX MATCHALL "LINK_NAME\\(texlet_[a-z0-9_]+" names "${header}")
if(RUST_TARGET MATCHES "-apple-")
    set(prefix _)
endif()
list(TRANSFORM names REPLACE ".*\\((.+)" "${prefix}\\1 ${prefix}\\1${suffix}\n")
file(WRITE "${WORK}/names" ${names})
run("${objcopy}" texlet.o --redefine-syms=names)

run("${ar}" crs sealed.a texlet.o)
# This leaves an unchanged file's date alone, which spares its users a link.
configure_file("${WORK}/sealed.a" "${SEALED}" COPYONLY)
