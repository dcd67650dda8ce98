# On the host this builds the screenshot test, which `ctest` runs. With cortex-m4f.cmake as the
# toolchain it builds the firmware examples.
cmake_minimum_required(VERSION 3.19)
project(texlet_examples C CXX)

# Three ways to get texlet::texlet. Your project needs only one.
if(TEXLET_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(texlet GIT_REPOSITORY "${TEXLET_GIT_URL}" GIT_TAG main)
    FetchContent_MakeAvailable(texlet)
elseif(TEXLET_FOLDER)
    add_subdirectory("${TEXLET_FOLDER}" texlet)
else()
    find_package(texlet 0.2 REQUIRED)
endif()

if(CMAKE_CROSSCOMPILING)
    # Stands in for your start-up code and linker script.
    set(BOARD "${PROJECT_SOURCE_DIR}/../../boards/bare" CACHE PATH "The emulated board")
    add_subdirectory("${BOARD}" board)

    add_executable(rotate rotate.c)
    target_link_libraries(rotate PRIVATE texlet::texlet board)

    add_executable(floor floor.cpp)
    target_compile_features(floor PRIVATE cxx_std_17)
    target_compile_options(floor PRIVATE -fno-exceptions -fno-rtti)
    target_link_libraries(floor PRIVATE texlet::texlet board)

    # Your project has its own `lvgl` target. This one is an archive and the flags that built it.
    if(LVGL_ARCHIVE)
        add_library(lvgl INTERFACE)
        target_compile_options(lvgl INTERFACE ${LVGL_FLAGS})
        target_link_libraries(lvgl INTERFACE "${LVGL_ARCHIVE}")

        add_executable(watch watch.c)
        target_link_libraries(watch PRIVATE texlet::lvgl lvgl board)
    endif()
else()
    add_executable(screenshot_test screenshot_test.c)
    target_link_libraries(screenshot_test PRIVATE texlet::texlet)

    enable_testing()
    add_test(NAME gauge COMMAND screenshot_test "${PROJECT_SOURCE_DIR}/gauge.ppm")
endif()
