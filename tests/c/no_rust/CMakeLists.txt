# The project of someone with the bundle and a PNG. `cargo xtask test wheel` builds it.
cmake_minimum_required(VERSION 3.19)
project(no_rust C)

find_package(texlet REQUIRED)
add_executable(show show.c)
texlet_add_asset(show picture picture.png FORMAT rgb565 OPTIONS --resize 48x)
target_link_libraries(show PRIVATE texlet::texlet)
