find_package(Boost 1.74 REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(FastFloat REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(TBB REQUIRED)
find_package(tl-expected REQUIRED)
pkg_check_modules(Graphviz REQUIRED IMPORTED_TARGET libcgraph libgvc)
pkg_check_modules(Utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
include(${PROJECT_SOURCE_DIR}/cmake/EmbedProjects.cmake)
icr_embed_projects(${PROJECT_SOURCE_DIR}/datasets ${CMAKE_CURRENT_BINARY_DIR}/Datasets.cpp)
include(${PROJECT_SOURCE_DIR}/cmake/EmbedPublished.cmake)
icr_embed_published(${PROJECT_SOURCE_DIR}/datasets/reference/published.csv
                    ${CMAKE_CURRENT_BINARY_DIR}/Published.cpp)
list(APPEND sources ${CMAKE_CURRENT_BINARY_DIR}/Published.cpp)
add_library(icr_core STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/Datasets.cpp)
target_compile_definitions(icr_core PRIVATE ICR_VERSION="${PROJECT_VERSION}")
icr_compile_by_folder(icr_core)
# Highway includes this file once for each instruction set.
set_source_files_properties(model/VectorKernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(icr_core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(icr_core
    PUBLIC fmt::fmt tl::expected
    PRIVATE Boost::headers Eigen3::Eigen FastFloat::fast_float hwy::hwy
            nlohmann_json::nlohmann_json PkgConfig::Graphviz PkgConfig::Utf8proc TBB::tbb)
target_precompile_headers(icr_core PRIVATE
    <algorithm> <cmath> <functional> <map> <memory> <optional> <span> <stop_token> <string>
    <unordered_map> <vector> <fmt/format.h> <tl/expected.hpp>)
