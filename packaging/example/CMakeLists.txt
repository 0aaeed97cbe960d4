cmake_minimum_required(VERSION 3.25)
project(IcrExample LANGUAGES CXX)

find_package(Icr 0.1 REQUIRED)
add_executable(example Main.cpp)
target_link_libraries(example PRIVATE Icr::core)
