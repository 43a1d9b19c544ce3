#include "intake/secrets.h"

#include "domain/digest.h"
#include "senders/sender.h"
#include "store/chain.h"

#include <QDir>
#include <QSaveFile>
#include <QStandardPaths>

namespace hl {

namespace {
QString secretsFile(const QString& localName, const QString& slot) {
    return fill("%1/hookledger/secrets/%2-%3",
                QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation), localName,
                slot.toUtf8().toPercentEncoding());
}
} // namespace

QString localName(Store& store) {
    return asText(sha256({recordAt(store, 1).hash, store.path().toUtf8()}).toHex().left(24));
}

QByteArrayList savedSecrets(const QString& localName, const QString& slot) {
    QFile file(secretsFile(localName, slot));
    QByteArrayList secrets = file.open(QFile::ReadOnly) ? file.readAll().split('\n') : QByteArrayList();
    secrets.removeAll(QByteArray());
    return secrets;
}

void saveSecrets(const QString& localName, const QString& slot, const QByteArrayList& secrets) {
    QSaveFile file(secretsFile(localName, slot));
    const QString folder = QFileInfo(file.fileName()).absolutePath();
    constexpr auto ownerOnly = QFile::ReadOwner | QFile::WriteOwner;
    if (!QDir().mkpath(folder) || !QFile::setPermissions(folder, ownerOnly | QFile::ExeOwner) ||
        !file.open(QFile::WriteOnly) || !file.setPermissions(ownerOnly) || file.write(secrets.join('\n')) < 0 ||
        !file.commit())
        throw Failure(fill(Text::tr("Cannot save the secret in %1."), folder));
}

SecretLookup secretsFor(const QString& localName) {
    return [localName](const Source& source) {
        QByteArrayList secrets;
        for (const QString& variable : source.secretVariables)
            if (const QByteArray secret = qgetenv(variable.toLatin1()).trimmed(); !secret.isEmpty())
                secrets << secret;
        return secrets + savedSecrets(localName, source.name);
    };
}

QByteArrayList usableSecrets(const Source& source, const SecretLookup& lookup) {
    QString advice =
        source.secretVariables.isEmpty()
            ? Text::tr("Give it one in the window, or with \"source set\".")
            : fill(Text::tr("Set %1 in the environment."), source.secretVariables.join(Text::tr(" or ")));
    QByteArrayList usable;
    for (const QByteArray& secret : lookup(source)) {
        try {
            senderOf(source.kind).checkSecret(secret);
            usable << secret;
        } catch (const BadInput& error) {
            advice = error.message();
        }
    }
    if (usable.isEmpty())
        throw Refusal(fill(Text::tr("The source %1 has no secret. %2"), source.name, advice));
    return usable;
}

} // namespace hl
