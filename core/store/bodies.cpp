#include "store/bodies.h"

#include "domain/request.h"
#include "domain/text.h"
#include "store/transaction.h"

#include <zdict.h>
#include <zstd.h>

namespace hl {

namespace {

constexpr int compressionLevel = 1;
constexpr qsizetype maxDictionarySize = 32 << 10;
constexpr qsizetype maxDictionaries = 256;
constexpr size_t samplesToLearnFrom = 32;
constexpr qsizetype maxSampleSize = 8 << 10;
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
        std::unique_ptr<ZSTD_CDict, FreeWith<ZSTD_freeCDict>> forPacking;
        std::unique_ptr<ZSTD_DDict, FreeWith<ZSTD_freeDDict>> forUnpacking;
        QByteArray samples;
        std::vector<size_t> sampleSizes;
    };
    std::unique_ptr<ZSTD_CCtx, FreeWith<ZSTD_freeCCtx>> compressor{ZSTD_createCCtx()};
    std::unique_ptr<ZSTD_DCtx, FreeWith<ZSTD_freeDCtx>> decompressor{ZSTD_createDCtx()};
    std::map<qint64, Dictionary> byId;
    QHash<QString, qint64> idByLabel;

    [[nodiscard]] qint64 lastId() const { return byId.empty() ? 0 : byId.rbegin()->first; }

    // Whether the label can still get a dictionary, or a better one.
    [[nodiscard]] bool isLearning(const QString& label) const {
        const auto found = byId.find(idByLabel.value(label));
        return lastId() < maxDictionaries &&
               (found == byId.end() ||
                ZDICT_getDictID(found->second.content.constData(), size_t(found->second.content.size())) == 0);
    }

    void add(qint64 id, const QString& label, QByteArray content) {
        byId[id].content = std::move(content);
        idByLabel[label] = id;
    }

    void append(Transaction& transaction, const QString& label, const QByteArray& content) {
        add(lastId() + 1, label, content);
        transaction.append(Fact::Dictionary, {lastId(), label, Blob{content}});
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
    m_state->append(transaction, label, body.left(maxDictionarySize));
    return pack(transaction, label, body);
}

void Bodies::learn(Transaction& transaction, const QString& label, const std::function<QByteArray()>& sample) {
    State& state = *m_state;
    if (state.isLearning(label))
        state.catchUp(*m_database);
    if (!state.isLearning(label))
        return;
    State::Dictionary& first = state.byId.at(state.idByLabel.value(label));
    const QByteArray start = sample().left(maxSampleSize);
    first.samples += start;
    first.sampleSizes.push_back(size_t(start.size()));
    if (first.sampleSizes.size() < samplesToLearnFrom)
        return;
    QByteArray tuned(first.content.size() + 1024, Qt::Uninitialized);
    const size_t size = ZDICT_finalizeDictionary(
        tuned.data(), size_t(tuned.size()), first.content.constData(), size_t(first.content.size()),
        std::exchange(first.samples, {}).constData(), std::exchange(first.sampleSizes, {}).data(),
        samplesToLearnFrom, {.compressionLevel = compressionLevel, .dictID = 1});
    if (ZDICT_isError(size) == 0)
        state.append(transaction, label, tuned.first(qsizetype(size)));
}

std::optional<Bodies::Packed> Bodies::packIfKnown(const QString& label, const QByteArray& body) {
    State& state = *m_state;
    if (state.isLearning(label))
        state.catchUp(*m_database);
    if (state.isLearning(label) && !state.idByLabel.contains(label))
        return std::nullopt;
    Packed packed{state.idByLabel.value(label, state.lastId()),
                  QByteArray(qsizetype(ZSTD_compressBound(size_t(body.size()))), Qt::Uninitialized)};
    State::Dictionary& dictionary = state.byId[packed.dictionary];
    if (!dictionary.forPacking)
        dictionary.forPacking.reset(ZSTD_createCDict(dictionary.content.constData(),
                                                     size_t(dictionary.content.size()), compressionLevel));
    const size_t size =
        ZSTD_compress_usingCDict(state.compressor.get(), packed.bytes.data(), size_t(packed.bytes.size()),
                                 body.constData(), size_t(body.size()), dictionary.forPacking.get());
    if (ZSTD_isError(size) != 0)
        throw Failure(fill(Text::tr("Cannot compress a body: %1."), ZSTD_getErrorName(size)));
    packed.bytes.truncate(qsizetype(size));
    return packed;
}

QByteArray Bodies::unpack(const Packed& packed) {
    if (!m_state->byId.contains(packed.dictionary))
        m_state->catchUp(*m_database);
    const auto size = ZSTD_getFrameContentSize(packed.bytes.constData(), size_t(packed.bytes.size()));
    if (size > mostUnpacked || !m_state->byId.contains(packed.dictionary))
        throw damagedBody();
    State::Dictionary& dictionary = m_state->byId[packed.dictionary];
    if (!dictionary.forUnpacking)
        dictionary.forUnpacking.reset(
            ZSTD_createDDict(dictionary.content.constData(), size_t(dictionary.content.size())));
    QByteArray body(qsizetype(size), Qt::Uninitialized);
    if (ZSTD_decompress_usingDDict(m_state->decompressor.get(), body.data(), size, packed.bytes.constData(),
                                   size_t(packed.bytes.size()), dictionary.forUnpacking.get()) != size)
        throw damagedBody();
    return body;
}

} // namespace hl
