#include "evidence/pack.h"

#include "domain/digest.h"
#include "evidence/export.h"
#include "files/input_file.h"
#include "files/writers.h"
#include "senders/json.h"
#include "store/deliveries.h"
#include "store/entries.h"
#include "store/saving.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStringDecoder>

namespace hl {

namespace {
// In the form that import reads.
QByteArray requestLine(const Delivery& delivery, const Request& request) {
    QJsonObject byName;
    for (const auto& [name, value] : request.headers)
        byName[asText(name)] = byName.contains(asText(name))
                                   ? byName[asText(name)].toString() + ", " + asText(value)
                                   : asText(value);
    Json headers(nullptr);
    headers.text = QJsonDocument(byName).toJson(QJsonDocument::Compact);
    const QString body =
        QStringDecoder(QStringDecoder::Utf8, QStringDecoder::Flag::ConvertInitialBom)(request.body);
    return Json::object({{"delivery", delivery.id},
                         {"received_at", delivery.receivedAt},
                         {"source", delivery.source},
                         {"key", delivery.key},
                         {"outcome", nameOf(delivery.outcome)},
                         {"origin", nameOf(delivery.origin)},
                         {"entries", Json::array(delivery.entries)},
                         {"body_sha256", sha256({request.body}).toHex()},
                         {"headers", headers},
                         {"body", body}})
               .text +
           '\n';
}

// Those received in the period, and those behind its entries whenever they came.
qint64 writeRequests(QIODevice& out, Store& store, const Scope& scope, const Progress& progress) {
    std::vector<DeliveryId> ids =
        deliveriesReceived(store, {scope.from, scope.through}, scope.moment.tally.requests, {});
    entriesIn(store, scope).forEachPage([&](Listing::Ids page) {
        std::ranges::copy(deliveriesBehind(store, page), std::back_inserter(ids));
    });
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
    IdList(ids).forEachPage(
        [&](Listing::Ids page) {
            for (const Delivery& delivery : readDeliveries(store, page))
                out.write(requestLine(delivery, readRequest(store, delivery.id)));
        },
        progress);
    return std::ssize(ids);
}

Json factsJson(const Facts& facts) {
    return Json::array(facts, [](const auto& fact) { return fact.first + ": " + fact.second; });
}

class PackWriter {
public:
    PackWriter(Store& store, Scope scope, const QDir& folder)
        : m_store(&store), m_scope(std::move(scope)), m_folder(folder) {}

    void addReport(const ReportKind& kind, const Progress& progress) {
        const Document document = documentOf(*m_store, kind, {m_scope}, progress);
        addFile(fill("%1.csv", kind.name), [&](QIODevice& out) { return writeCsv(out, document); });
        if (kind.rowsAre == Link::Kind::Account && document.rowCount <= 10'000)
            addFile(fill("%1.pdf", kind.name), [&](QIODevice& out) { return writePdf(out, document); });
    }

    void addFile(const QString& name, const std::function<Facts(QIODevice&)>& write) {
        Facts facts;
        saveFile(m_folder.filePath(name), [&](QIODevice& out) { facts = write(out); });
        m_files.push_back(Json::object({{"name", name},
                                        {"sha256", sha256OfFile(m_folder.filePath(name)).toHex()},
                                        {"about", factsJson(facts)}}));
    }

    // Returns the manifest's own hash.
    [[nodiscard]] QByteArray finish(const Facts& facts) const {
        const Moment& moment = m_scope.moment;
        const QByteArray text =
            indentJson(Json::object({{"hookledger_evidence", 1},
                                     {"known_at", moment.knownAt},
                                     {"effective_from",
                                      m_scope.from == Instant::min() ? Json(nullptr) : Json(m_scope.from)},
                                     {"effective_through", std::optional(m_scope.through)},
                                     {"last_entry", moment.tally.entries},
                                     {"head", moment.hash.toHex()},
                                     {"about", factsJson(facts)},
                                     {"files", Json::array(m_files)}})
                           .text) +
            '\n';
        saveFile(m_folder.filePath(manifestName), text);
        return sha256({text});
    }

private:
    Store* m_store;
    Scope m_scope;
    QDir m_folder;
    std::vector<Json> m_files;
};
} // namespace

Facts writePack(Store& store, Scope scope, const QString& folder, const Progress& progress) {
    const QString target = QDir(folder).absolutePath();
    const auto exists = [&] {
        return Refusal(fill(Text::tr("%1 already exists, and is not overwritten."), folder));
    };
    if (QFileInfo(target).isFile() ||
        (QFileInfo::exists(target) &&
         !QDir(target).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot)))
        throw exists();
    const QTemporaryDir draft(target + ".XXXXXX");
    if (!draft.isValid())
        throw Failure(fill(Text::tr("Cannot create %1: %2."), folder, draft.errorString()));

    scope.isNet = false;
    PackWriter pack(store, scope, draft.path());
    pack.addReport(reportNamed("journal"), partOf(progress, 0, 400));
    for (const char* name : {"trial-balance", "roll-forward", "cut-off", "voids", "duplicates", "late-entries",
                             "closes", "reconciliations"})
        pack.addReport(reportNamed(name), [&](qint64, qint64) { progress(450, 1000); });
    pack.addFile("requests.jsonl", [&](QIODevice& out) {
        return Facts{{Text::tr("Rows"), asText(writeRequests(out, store, scope, partOf(progress, 500, 500)))}};
    });
    Facts facts = factsAbout(store, Text::tr("Evidence pack"), scope);
    pack.addFile("README.txt", [&](QIODevice& out) {
        out.write(factLines(facts) +
                  Text::tr("\nmanifest.json gives each file's SHA-256, row count and control totals.\n"
                           "requests.jsonl holds each request as it arrived, less its credentials. The "
                           "journal's Delivery column points into it.\n"
                           "To check this folder, with no ledger: hookledger-cli verify FOLDER\n")
                      .toUtf8());
        return Facts();
    });
    facts.emplace_back(Text::tr("Manifest SHA-256"), pack.finish(facts).toHex());

    QDir().rmdir(target);
    if (!QDir().rename(draft.path(), target))
        throw exists();
    return facts;
}

} // namespace hl
