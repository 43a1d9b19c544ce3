#pragma once

#include <QByteArray>
#include <QString>

#include <functional>
#include <memory>
#include <optional>

namespace hl {

class Database;
class Transaction;

// Compresses requests with zstd. The first request of each source and event type becomes the dictionary for the
// rest. Once a few more have come, a second dictionary adds how often their bytes and matches occur.
class Bodies {
public:
    struct Packed {
        qint64 dictionary = 0;
        QByteArray bytes;
    };

    explicit Bodies(Database* database);
    Q_DISABLE_COPY_MOVE(Bodies)
    ~Bodies();

    Packed pack(Transaction& transaction, const QString& label, const QByteArray& body);
    // After a request of this label was packed. `sample` gives it, and is seldom called.
    void learn(Transaction& transaction, const QString& label, const std::function<QByteArray()>& sample);
    // For another thread than the writer's. Empty until the label's dictionary is committed.
    std::optional<Packed> packIfKnown(const QString& label, const QByteArray& body);
    QByteArray unpack(const Packed& packed); // Throws Failure.
    void forget();

private:
    struct State;
    Database* m_database;
    std::unique_ptr<State> m_state;
};

} // namespace hl
