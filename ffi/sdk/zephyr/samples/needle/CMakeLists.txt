cmake_minimum_required(VERSION 3.20)
list(APPEND EXTRA_ZEPHYR_MODULES "${CMAKE_CURRENT_LIST_DIR}/../..")
find_package(Zephyr REQUIRED HINTS "$ENV{ZEPHYR_BASE}")
project(needle C)

target_sources(app PRIVATE src/main.c src/needle.c)
