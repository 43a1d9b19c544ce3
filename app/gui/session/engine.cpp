#include "gui/session/engine.h"

#include "gui/session/query.h"

#include <QSettings>

namespace hl::gui {

namespace {
// No source can have these names. The address goes with the secrets, since it may hold a password.
constexpr const char* urlSlot = "(destination)";
constexpr const char* secretSlot = "(destination secret)";
} // namespace

Consent Consent::of(const QString& localName) {
    QSettings settings;
    settings.beginGroup("ledger-" + localName);
    return {settings.value("address", Consent().address).toString(), settings.value("listens").toBool(),
            settings.value("publishes").toBool(), asText(savedSecrets(localName, urlSlot).value(0)),
            savedSecrets(localName, secretSlot).value(0)};
}

void Consent::save(const QString& localName) const {
    if (const Consent saved = of(localName);
        saved.destinationUrl != destinationUrl || saved.destinationSecret != destinationSecret) {
        saveSecrets(localName, urlSlot, {destinationUrl.toUtf8()});
        saveSecrets(localName, secretSlot, {destinationSecret});
    }
    QSettings settings;
    settings.beginGroup("ledger-" + localName);
    settings.setValue("address", address);
    settings.setValue("listens", listens);
    settings.setValue("publishes", publishes);
}

Engine::~Engine() {
    m_control.call([this] { m_service.reset(); });
}

Service& Engine::service() {
    if (m_isReadOnly)
        throw Refusal(Text::tr("This ledger is open read-only, so nothing was changed."));
    if (!m_service) {
        m_service = std::make_unique<Service>(m_path, secretsFor(m_localName));
        m_running = m_service.get();
    }
    return *m_service;
}

Service& Engine::awaitService() {
    m_control.call([this] { service(); });
    return *m_service;
}

void Engine::post(std::function<void(Service&)> work, QObject* guard, Finished finished) {
    m_control.post([this, work = std::move(work), finished = std::move(finished),
                    self = QPointer<QObject>(this), waiter = QPointer<QObject>(guard)] {
        QString error;
        try {
            work(service());
        } catch (const std::exception& thrown) {
            error = asText(thrown.what());
        }
        onWindowThread(self, [=, this] {
            emit wrote();
            if (finished && waiter)
                finished(error);
            else if (!error.isEmpty())
                emit notice(Tone::Bad, error);
        });
    });
}

void Engine::write(std::function<void(Transaction&)> work, QObject* guard, Finished finished) {
    post([work = std::move(work)](Service& running) { running.writer().wait(work); }, guard,
         std::move(finished));
}

void Engine::saveConsent() {
    try {
        m_consent.save(m_localName);
    } catch (const Error& error) {
        emit notice(Tone::Bad, error.message());
    }
    emit stateChanged();
}

void Engine::resume(const QString& localName) {
    m_localName = localName;
    if (m_isReadOnly)
        return;
    m_consent = Consent::of(localName);
    if (m_consent.listens)
        listen(m_consent.address);
    if (m_consent.publishes)
        setPublishing(true, m_consent.destinationUrl, m_consent.destinationSecret);
    connect(&m_watch, &QTimer::timeout, this, [this] {
        const QString trouble = m_running != nullptr ? m_running.load()->trouble() : QString();
        if (std::exchange(m_trouble, trouble) != trouble)
            emit notice(trouble.isEmpty() ? Tone::Good : Tone::Bad,
                        trouble.isEmpty() ? Text::tr("All is well again.") : trouble);
    });
    m_watch.start(250);
}

void Engine::listen(const QString& address, bool orAnyPort) {
    const auto bound = std::make_shared<http::Address>();
    const auto start = [=](Service& running) {
        running.stopListening();
        const http::Address wanted = http::Address::parse(address);
        try {
            *bound = running.listen(wanted);
        } catch (const Failure&) {
            if (!orAnyPort)
                throw;
            *bound = running.listen({wanted.host, 0});
        }
    };
    post(start, this, [=, this](const QString& error) {
        m_consent.listens = error.isEmpty();
        m_listeningOn = error.isEmpty() ? std::optional(*bound) : std::nullopt;
        if (error.isEmpty())
            m_consent.address = bound->text();
        else
            emit notice(Tone::Bad, fill(Text::tr("%1 Choose another address under Sources."), error));
        saveConsent();
    });
}

void Engine::stopListening() {
    post([](Service& running) { running.stopListening(); }, this,
         [this](const QString&) {
             m_listeningOn.reset();
             m_consent.listens = false;
             saveConsent();
         });
}

void Engine::setPublishing(bool isOn, const QString& url, const QByteArray& secret) {
    m_consent.publishes = isOn;
    m_consent.destinationUrl = url;
    m_consent.destinationSecret = secret;
    post([=](Service& running) {
        if (isOn)
            running.publish({url.isEmpty() ? QUrl() : http::parseUrl(url), secret, {}});
        else
            running.stopPublishing();
    });
    saveConsent();
}

void Engine::forward(const QString& source, const Forwarding& to) {
    if (to.url.isEmpty())
        m_forwarding.remove(source);
    else
        m_forwarding[source] = to;
    const auto replied = [this, self = QPointer<QObject>(this)](const QString& from, bool isSuccess,
                                                                const QString& line) {
        onWindowThread(self, [=, this] {
            emit forwarded(from, printable(line));
            if (!isSuccess)
                emit notice(Tone::Caution, printable(line));
        });
    };
    post([plan = ForwardingPlan{m_forwarding, replied}](Service& running) { running.forward(plan); });
    emit stateChanged();
}

void Engine::reloadSecrets() {
    post([](Service& running) { running.reloadSecrets(); });
    emit stateChanged();
}

} // namespace hl::gui
