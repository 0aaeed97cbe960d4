find_package(Boost 1.74 REQUIRED CONFIG)
find_package(Eigen3 REQUIRED CONFIG)
find_package(FastFloat REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(ICU REQUIRED COMPONENTS i18n uc)
find_package(nlohmann_json REQUIRED)
find_package(LibArchive REQUIRED)
# ONNX expects Protobuf to be found first. Debian 12's has no package of its own.
find_package(Protobuf QUIET CONFIG)
if(NOT Protobuf_FOUND)
    find_package(Protobuf REQUIRED MODULE)
endif()
find_package(ONNX REQUIRED)
set(onnxMessages onnx_proto)
if(TARGET ONNX::onnx_proto)
    set(onnxMessages ONNX::onnx_proto)
endif()
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(PkgConfig REQUIRED)
find_package(pugixml REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
find_package(tl-expected REQUIRED)
pkg_check_modules(Graphviz REQUIRED IMPORTED_TARGET libcgraph libgvc)
pkg_check_modules(Uchardet REQUIRED IMPORTED_TARGET uchardet)
# ReadStat has neither a CMake package nor a pkg-config file.
find_path(readStatHeaders readstat.h REQUIRED)
find_library(readStatLibrary readstat REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
string(COMPARE NOTEQUAL ${CMAKE_SYSTEM_NAME} Linux notLinux)
option(ICR_PORTABLE_FILES "Save files with standard C++ alone, without the calls of Linux" ${notLinux})
if(WIN32)
    list(FILTER sources EXCLUDE REGEX "SystemLinux|SystemPortable")
elseif(ICR_PORTABLE_FILES)
    list(FILTER sources EXCLUDE REGEX "SystemLinux")
else()
    list(FILTER sources EXCLUDE REGEX "SystemPortable")
endif()
include(${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
icr_embed_datasets(${PROJECT_SOURCE_DIR}/datasets ${CMAKE_CURRENT_BINARY_DIR}/Datasets.cpp)
add_library(icr_core STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/Datasets.cpp)
target_compile_definitions(icr_core PRIVATE ICR_VERSION="${PROJECT_VERSION}")
# nlohmann-json asserts that strtod took a whole number. We never use what strtod returns.
target_compile_options(icr_core PRIVATE "-DJSON_ASSERT(x)=")
icr_compile_by_folder(icr_core advice import lesson notebook paper plotdata report)
# Highway includes its file once for each instruction set, and Eigen is slow to compile.
set_source_files_properties(kernels/VectorKernels.cpp fit/Matrix.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The macros of windows.h must not reach other files.
set_source_files_properties(io/files/SystemWindows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION "${WIN32}")
# In a debug build, fmt's header leaves the compiler in a state that Eigen's prefetching fails in.
set_source_files_properties(fit/Matrix.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
target_include_directories(icr_core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(icr_core
    PUBLIC fmt::fmt tl::expected
    PRIVATE Boost::headers Eigen3::Eigen FastFloat::fast_float hwy::hwy ICU::i18n ICU::uc
            LibArchive::LibArchive nlohmann_json::nlohmann_json ${onnxMessages} protobuf::libprotobuf
            OpenSSL::Crypto PkgConfig::Graphviz PkgConfig::Uchardet pugixml::pugixml
            ${readStatLibrary} TBB::tbb)
target_include_directories(icr_core SYSTEM PRIVATE ${readStatHeaders})
target_precompile_headers(icr_core PRIVATE
    <algorithm> <cmath> <deque> <filesystem> <functional> <map> <memory> <mutex> <numeric> <optional>
    <set> <span> <stop_token> <string> <unordered_map> <variant> <vector> <fmt/ranges.h>
    <tl/expected.hpp>)
