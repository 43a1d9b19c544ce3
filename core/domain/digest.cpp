#include "domain/digest.h"

#include "domain/error.h"

#include <QtEndian>

#include <memory>
#include <openssl/core_names.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>

namespace hl {

namespace {

constexpr qsizetype digestSize = 32;

void checkOpenSsl(int result) {
    if (result != 1)
        throw Failure("OpenSSL could not compute SHA-256.");
}

const unsigned char* octets(QByteArrayView bytes) {
    // OpenSSL reads a null key as "keep the last one".
    return reinterpret_cast<const unsigned char*>(bytes.isEmpty() ? "" : bytes.data());
}

} // namespace

// Fetching an algorithm costs more than hashing a webhook, so each thread keeps its contexts.
QByteArray sha256(std::initializer_list<QByteArrayView> parts) {
    static const EVP_MD* const algorithm = EVP_MD_fetch(nullptr, "SHA256", nullptr);
    thread_local const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(),
                                                                                       EVP_MD_CTX_free);
    checkOpenSsl(EVP_DigestInit_ex2(context.get(), algorithm, nullptr));
    for (const QByteArrayView part : parts)
        checkOpenSsl(EVP_DigestUpdate(context.get(), part.data(), size_t(part.size())));
    QByteArray digest(digestSize, Qt::Uninitialized);
    checkOpenSsl(EVP_DigestFinal_ex(context.get(), reinterpret_cast<unsigned char*>(digest.data()), nullptr));
    return digest;
}

QByteArray hmacSha256(QByteArrayView key, std::initializer_list<QByteArrayView> parts) {
    static EVP_MAC* const algorithm = EVP_MAC_fetch(nullptr, "HMAC", nullptr);
    thread_local const auto context = [] {
        std::unique_ptr<EVP_MAC_CTX, decltype(&EVP_MAC_CTX_free)> made(EVP_MAC_CTX_new(algorithm),
                                                                       EVP_MAC_CTX_free);
        std::string name = "SHA256";
        const std::array parameters{OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, name.data(), 0),
                                    OSSL_PARAM_construct_end()};
        checkOpenSsl(EVP_MAC_CTX_set_params(made.get(), parameters.data()));
        return made;
    }();
    checkOpenSsl(EVP_MAC_init(context.get(), octets(key), size_t(key.size()), nullptr));
    for (const QByteArrayView part : parts)
        checkOpenSsl(EVP_MAC_update(context.get(), octets(part), size_t(part.size())));
    QByteArray digest(digestSize, Qt::Uninitialized);
    size_t written = 0;
    checkOpenSsl(
        EVP_MAC_final(context.get(), reinterpret_cast<unsigned char*>(digest.data()), &written, digestSize));
    return digest;
}

bool equalInConstantTime(QByteArrayView a, QByteArrayView b) {
    return a.size() == b.size() && CRYPTO_memcmp(a.data(), b.data(), size_t(a.size())) == 0;
}

Token tokenFor(const QString& source, QByteArrayView scope, QByteArrayView id) {
    return qFromBigEndian<qint64>(sha256({source.toUtf8(), "\n", scope, "\n", id}).constData());
}

} // namespace hl
