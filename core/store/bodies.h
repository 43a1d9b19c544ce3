#pragma once

#include <QByteArray>
#include <QString>

#include <memory>
#include <optional>

namespace hl {

class Database;
class Transaction;

// Compresses requests with zstd. The first request of each source and event type becomes the dictionary for the
// rest, so that there is nothing to train.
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
