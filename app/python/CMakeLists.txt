find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 REQUIRED CONFIG)

find_package(PkgConfig REQUIRED)
pkg_check_modules(Graphviz REQUIRED IMPORTED_TARGET libcgraph libgvc)
find_library(dotLayout gvplugin_dot_layout HINTS ${Graphviz_libgvc_LIBDIR} PATH_SUFFIXES graphviz REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
# The extras would optimise the whole library once more, at link time.
pybind11_add_module(icr-python MODULE NO_EXTRAS ${sources})
target_link_libraries(icr-python PRIVATE icr_commands PkgConfig::Graphviz ${dotLayout})
icr_compile_by_folder(icr-python)
# The macros of Graphviz must not reach other files.
set_source_files_properties(LinkedLayout.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
icr_optimise_lightly(icr-python)
# A RUNPATH would hide the interpreter's own libraries, and load an older libstdc++ than its packages need.
target_link_options(icr-python PRIVATE LINKER:--disable-new-dtags)
# The library's symbols, and those of Eigen in it, must not meet another module's.
target_link_options(icr-python PRIVATE LINKER:--exclude-libs,ALL)

# The build folder holds the whole package, so that it can be imported from there.
set(package ${PROJECT_BINARY_DIR}/python/icr)
set_target_properties(icr-python PROPERTIES
    OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package} INSTALL_RPATH_USE_LINK_PATH ON)
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/icr icr/*.py icr/*.pyi icr/py.typed)
file(MAKE_DIRECTORY ${package})
foreach(module IN LISTS modules)
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/icr/${module} ${package}/${module} SYMBOLIC COPY_ON_ERROR)
endforeach()

install(TARGETS icr-python DESTINATION icr COMPONENT python EXCLUDE_FROM_ALL)

if(ICR_TESTS)
    add_test(NAME PythonTest
        COMMAND Python::Interpreter -m pytest -q ${PROJECT_SOURCE_DIR}/tests/python)
    set_tests_properties(PythonTest PROPERTIES TIMEOUT 900 ENVIRONMENT
        "PYTHONPATH=${PROJECT_BINARY_DIR}/python;PYTHONDONTWRITEBYTECODE=1;ICR_PROGRAM=$<TARGET_FILE:icr>")
endif()
