#include "store/bodies.h"

#include "domain/request.h"
#include "domain/text.h"
#include "store/transaction.h"

#include <zstd.h>

namespace hl {

namespace {

constexpr int compressionLevel = 1;
constexpr qsizetype maxDictionarySize = 32 << 10;
constexpr qsizetype maxDictionaries = 256;
constexpr quint64 mostUnpacked = 32 << 20; // Room for the largest body under the longest imported headers.

template <auto Free>
struct FreeWith {
    void operator()(auto* pointer) const { Free(pointer); }
};

Failure damagedBody() {
    return Failure(Text::tr("The ledger is damaged: a stored body cannot be read. Run verify."));
}

} // namespace

struct Bodies::State {
    struct Dictionary {
        QByteArray content;
        std::unique_ptr<ZSTD_CDict, FreeWith<ZSTD_freeCDict>> prepared;
    };
    std::unique_ptr<ZSTD_CCtx, FreeWith<ZSTD_freeCCtx>> compressor{ZSTD_createCCtx()};
    std::unique_ptr<ZSTD_DCtx, FreeWith<ZSTD_freeDCtx>> decompressor{ZSTD_createDCtx()};
    std::map<qint64, Dictionary> byId;
    QHash<QString, qint64> idByLabel;

    [[nodiscard]] qint64 lastId() const { return byId.empty() ? 0 : byId.rbegin()->first; }

    void add(qint64 id, const QString& label, QByteArray content) {
        byId[id].content = std::move(content);
        idByLabel[label] = id;
    }

    void catchUp(Database& database) {
        for (Rows rows = database.query("SELECT id, label, content FROM dictionary WHERE id > ?", {lastId()});
             rows.next();)
            add(rows.integer(0), rows.text(1), rows.bytes(2));
    }
};

Bodies::Bodies(Database* database) : m_database(database), m_state(std::make_unique<State>()) {}

Bodies::~Bodies() = default;

void Bodies::forget() {
    m_state->byId.clear();
    m_state->idByLabel.clear();
}

Bodies::Packed Bodies::pack(Transaction& transaction, const QString& label, const QByteArray& body) {
    if (std::optional<Packed> packed = packIfKnown(label, body))
        return std::move(*packed);
    m_state->add(m_state->lastId() + 1, label, body.left(maxDictionarySize));
    transaction.append(Fact::Dictionary, {m_state->lastId(), label, Blob{body.left(maxDictionarySize)}});
    return pack(transaction, label, body);
}

std::optional<Bodies::Packed> Bodies::packIfKnown(const QString& label, const QByteArray& body) {
    State& state = *m_state;
    const auto isWanting = [&] { return !state.idByLabel.contains(label) && state.lastId() < maxDictionaries; };
    if (isWanting())
        state.catchUp(*m_database);
    if (isWanting())
        return std::nullopt;
    Packed packed{state.idByLabel.value(label, state.lastId()),
                  QByteArray(qsizetype(ZSTD_compressBound(size_t(body.size()))), Qt::Uninitialized)};
    auto& [content, prepared] = state.byId[packed.dictionary];
    if (!prepared)
        prepared.reset(ZSTD_createCDict(content.constData(), size_t(content.size()), compressionLevel));
    const size_t size =
        ZSTD_compress_usingCDict(state.compressor.get(), packed.bytes.data(), size_t(packed.bytes.size()),
                                 body.constData(), size_t(body.size()), prepared.get());
    if (ZSTD_isError(size) != 0)
        throw Failure(fill(Text::tr("Cannot compress a body: %1."), ZSTD_getErrorName(size)));
    packed.bytes.truncate(qsizetype(size));
    return packed;
}

QByteArray Bodies::unpack(const Packed& packed) {
    if (!m_state->byId.contains(packed.dictionary))
        m_state->catchUp(*m_database);
    const auto size = ZSTD_getFrameContentSize(packed.bytes.constData(), size_t(packed.bytes.size()));
    const auto dictionary = m_state->byId.find(packed.dictionary);
    if (size > mostUnpacked || dictionary == m_state->byId.end())
        throw damagedBody();
    const QByteArray& content = dictionary->second.content;
    QByteArray body(qsizetype(size), Qt::Uninitialized);
    if (ZSTD_decompress_usingDict(m_state->decompressor.get(), body.data(), size, packed.bytes.constData(),
                                  size_t(packed.bytes.size()), content.constData(),
                                  size_t(content.size())) != size)
        throw damagedBody();
    return body;
}

} // namespace hl
