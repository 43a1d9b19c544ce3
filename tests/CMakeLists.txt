find_package(Qt6 REQUIRED COMPONENTS Test)

# One binary holds every suite, since linking is slow. CTest runs each suite in a process of its own.
add_executable(hookledger-tests support/main.cpp)
hookledger_target(hookledger-tests)
set_target_properties(hookledger-tests PROPERTIES AUTOMOC ON)
target_include_directories(hookledger-tests PRIVATE .)
target_link_libraries(hookledger-tests PRIVATE hookledger_gui Qt6::Test SQLite::SQLite3)
target_compile_definitions(hookledger-tests PRIVATE TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
target_precompile_headers(hookledger-tests PRIVATE <QtWidgets> <QTest> <QTcpServer> <future> <random>)
if(NOT MSVC)
    target_compile_options(hookledger-tests PRIVATE -O0)
endif()
add_dependencies(hookledger-tests hookledger-cli)

file(GLOB_RECURSE suites CONFIGURE_DEPENDS *_test.cpp)
foreach(file IN LISTS suites)
    get_filename_component(suite ${file} NAME_WE)
    add_test(NAME ${suite} COMMAND hookledger-tests ${suite})
    set_tests_properties(${suite} PROPERTIES TIMEOUT 900)
endforeach()

file(GLOB bench_sources CONFIGURE_DEPENDS bench/*.cpp)
add_executable(hookledger-bench EXCLUDE_FROM_ALL ${bench_sources})
target_link_libraries(hookledger-bench PRIVATE hookledger_gui)

# Needs Clang. tests/soak builds and runs it.
add_executable(hookledger-fuzz EXCLUDE_FROM_ALL fuzz/main.cpp)
target_link_libraries(hookledger-fuzz PRIVATE hookledger_core)
target_link_options(hookledger-fuzz PRIVATE -fsanitize=fuzzer)
