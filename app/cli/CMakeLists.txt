add_executable(hookledger-cli main.cpp)
hookledger_target(hookledger-cli)
target_include_directories(hookledger-cli PRIVATE ..)
target_link_libraries(hookledger-cli PRIVATE hookledger_core Qt6::Gui)
target_precompile_headers(hookledger-cli PRIVATE <QCommandLineParser> <QDir> <QProcess> <QTcpServer> <QTimer>
                          <store/transaction.h> <future>)
