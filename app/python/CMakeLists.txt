find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 REQUIRED CONFIG)

file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
# The extras would optimise the whole library once more, at link time.
pybind11_add_module(icr-python MODULE NO_EXTRAS ${sources})
target_link_libraries(icr-python PRIVATE icr_commands)
icr_compile_by_folder(icr-python)
icr_optimise_lightly(icr-python)

# The build folder holds the whole package, so that it can be imported from there.
set(package ${PROJECT_BINARY_DIR}/python/icr)
set_target_properties(icr-python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package})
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
