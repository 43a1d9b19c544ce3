#include "gui/replay/sending.h"

#include "ledger/setup.h"

#include <QDir>
#include <QStandardPaths>

namespace hl::gui {

void send(Session& session, Query& query, const Volley& volley, bool signAfresh,
          const std::function<void(const Replies&)>& done) {
    query.run(
        [=, engine = &session.engine()](const Progress& progress) {
            return volley.url.isEmpty() ? engine->awaitService().sendToSelf(volley, signAfresh, progress)
                                        : fire(volley, progress);
        },
        [done, &session](const Replies& replies) {
            session.refresh();
            done(replies);
        });
}

void sendAndShow(Session& session, const Volley& volley, bool signAfresh) {
    auto* query = new Query(session.readers());
    query->setParent(&session);
    QObject::connect(query, &Query::failed, &session,
                     [&session](const QString& message) { emit session.notice(Tone::Bad, message); });
    send(session, *query, volley, signAfresh, [&session, query](const Replies& replies) {
        query->run(
            [](Store& store, const Progress&) { return momentAt(store, Latest{}, systemNow()).tally.requests; },
            [&session, query, replies](DeliveryId last) {
                const auto stopped = std::ranges::count_if(replies, [](const http::Response& reply) {
                    return reply.headers.count("Idempotent-Replayed") > 0;
                });
                const auto refused = std::ranges::find_if_not(replies, &http::Response::isSuccess);
                session.setKnownAt(Latest{});
                emit session.revealed({Link::Kind::Delivery, last});
                if (refused != replies.end())
                    emit session.notice(Tone::Caution, describeResponse(*refused));
                else
                    emit session.notice(
                        Tone::Good,
                        fill(Text::tr("Sent %1 in all. The unique key stopped %2 from booking again."),
                             replies.size(), stopped));
                query->deleteLater();
            });
    });
}

QString makePracticeCopy(Store& store) {
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation));
    folder.mkpath(".");
    QString path;
    for (int number = 1; path.isEmpty() || QFileInfo::exists(path); ++number)
        path =
            folder.filePath(fill("%1-practice-%2.ledger", QFileInfo(store.path()).completeBaseName(), number));
    store.copyTo(path);
    Ledger(path).write([](Transaction& transaction) { markAsPlayground(transaction, "practice"); });
    return path;
}

SecretLookup ownSecrets(const Session& session) {
    return [lookup = secretsFor(session.setup().localName)](const Source& source) {
        return source.isSigned ? lookup(source) : QByteArrayList();
    };
}

Draft freshDraft(const QString& type, Money amount, const QString& description) {
    const QByteArray id = World().newId().toHex().left(12);
    return {type,   "evt_" + id, (type == "payment" ? "ch" : type.left(2).toLatin1()) + '_' + id,
            amount, systemNow(), description};
}

} // namespace hl::gui
