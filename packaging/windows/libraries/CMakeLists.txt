# Builds a library whose own build does not serve, by the recipe NAME.cmake, from the folder SOURCE.
cmake_minimum_required(VERSION 3.25)
project(Library C CXX ASM)

set(CMAKE_CXX_STANDARD 17)
add_compile_options(-w)
include_directories(SYSTEM ${CMAKE_INSTALL_PREFIX}/include)
include(${NAME}.cmake)
