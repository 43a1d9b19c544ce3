cmake_minimum_required(VERSION 3.22)
project(Hookledger VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(HOOKLEDGER_WERROR "Treat compiler warnings as errors" OFF)
include(CTest)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui Network Widgets Svg)
find_package(SQLite3 3.38 REQUIRED)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
find_package(simdjson REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
find_library(csv_library csv REQUIRED)
find_library(xlsx_library xlsxwriter REQUIRED)

# A webhook is allocated on one thread and freed on another, which glibc's allocator does slowly.
option(HOOKLEDGER_MIMALLOC "Link mimalloc, if it is installed. Turn it off for sanitizers." ON)
find_library(mimalloc_library mimalloc)

# Adds every source file below the calling folder to `target`, with the project's warnings.
function(hookledger_target target)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$|/tests/(bench|fuzz)/")
    target_sources(${target} PRIVATE ${sources})
    target_compile_definitions(${target} PRIVATE HOOKLEDGER_VERSION="${PROJECT_VERSION}")
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wno-missing-field-initializers
                               $<$<BOOL:${HOOKLEDGER_WERROR}>:-Werror>
                               # GCC raises this inside Qt's strings, wrongly, when a variant is inlined.
                               $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
    endif()
endfunction()

add_subdirectory(core)
add_subdirectory(app/cli)
add_subdirectory(app/gui)
add_subdirectory(resources/packaging)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
