add_library(hookledger_core STATIC)
hookledger_target(hookledger_core)
target_include_directories(hookledger_core PUBLIC .)
target_link_libraries(hookledger_core
    PUBLIC Qt6::Core Qt6::Network
    PRIVATE Qt6::Gui SQLite::SQLite3 Boost::headers OpenSSL::Crypto simdjson::simdjson PkgConfig::zstd
            ${csv_library} ${xlsx_library})
if(HOOKLEDGER_MIMALLOC AND mimalloc_library)
    target_link_libraries(hookledger_core PUBLIC ${mimalloc_library})
endif()
target_precompile_headers(hookledger_core PRIVATE
    <QCoreApplication> <QDateTime> <QDir> <QHash> <QJsonDocument> <QJsonObject> <QMap> <QRegularExpression>
    <QTcpSocket> <QThread> <QTimeZone> <QTimer> <QUrl> <QVariant>
    <algorithm> <deque> <functional> <future> <map> <set> <span> <unordered_set> <variant>)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB files CONFIGURE_DEPENDS ${resources}/scenarios/*.json ${resources}/lessons/*.json)
qt_add_resources(hookledger_core core_files PREFIX / BASE ${resources} FILES ${files})
