add_library(hookledger_gui STATIC)
hookledger_target(hookledger_gui)
set_target_properties(hookledger_gui PROPERTIES AUTOMOC ON)
target_include_directories(hookledger_gui PUBLIC ..)
target_link_libraries(hookledger_gui PUBLIC hookledger_core Qt6::Widgets Qt6::Svg)
target_precompile_headers(hookledger_gui PRIVATE <QtWidgets> <QTcpServer> <future> <span> <variant>)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB files CONFIGURE_DEPENDS ${resources}/icons/*.svg ${resources}/docs/*.md)
qt_add_resources(hookledger_gui gui_files PREFIX / BASE ${resources} FILES ${files})

add_executable(hookledger main.cpp)
target_link_libraries(hookledger PRIVATE hookledger_gui)
target_compile_definitions(hookledger PRIVATE HOOKLEDGER_VERSION="${PROJECT_VERSION}")
