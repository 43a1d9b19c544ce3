#include "intake/secrets.h"

#include "senders/sender.h"

namespace hl {

QByteArrayList secretsFromEnvironment(const Source& source) {
    QByteArrayList secrets;
    for (const QString& variable : source.secretVariables)
        if (const QByteArray secret = qgetenv(variable.toLatin1()).trimmed(); !secret.isEmpty())
            secrets << secret;
    return secrets;
}

QByteArrayList usableSecrets(const Source& source, const SecretLookup& lookup) {
    QString advice = source.secretVariables.isEmpty()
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
