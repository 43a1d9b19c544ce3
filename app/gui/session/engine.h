#pragma once

#include "domain/table.h"
#include "intake/service.h"

namespace hl::gui {

// What this user has allowed for this ledger, kept in their own settings. A file from someone else has none,
// so it neither listens nor publishes.
struct Consent {
    QString address = http::Address().text();
    bool listens = false;
    bool publishes = false;
    QString destinationUrl; // Empty for the mailbox.
    QByteArray destinationSecret;

    static Consent of(const QString& localName);
    void save(const QString& localName) const;
};

// The window's side of the running ledger. Every call returns at once; the work is done on another thread,
// and the file is not opened for writing until something needs it.
class Engine : public QObject {
    Q_OBJECT
public:
    using Finished = std::function<void(const QString& error)>;

    Engine(QString path, bool isReadOnly) : m_path(std::move(path)), m_isReadOnly(isReadOnly) {}
    Q_DISABLE_COPY_MOVE(Engine)
    ~Engine() override;

    // Starts whatever the user had running last time.
    void resume(const QString& localName);

    void listen(const QString& address, bool orAnyPort = false);
    void stopListening();
    void setPublishing(bool isOn, const QString& url = {}, const QByteArray& secret = {});
    void reloadSecrets();
    void forward(const QString& source, const Forwarding& to); // An empty address stops it.
    [[nodiscard]] const QMap<QString, Forwarding>& forwarding() const { return m_forwarding; }

    [[nodiscard]] const Consent& consent() const { return m_consent; }
    [[nodiscard]] const std::optional<http::Address>& listeningOn() const { return m_listeningOn; }

    // `finished` gets an empty error once the work is on disk. It is not called if `guard` is gone by then.
    // Without it, an error becomes a notice.
    void write(std::function<void(Transaction&)> work, QObject* guard = nullptr, Finished finished = {});

    // For slow work from a reader thread. Blocks while the service starts, and throws if it cannot.
    Service& awaitService();

signals:
    void stateChanged();
    void wrote();
    void forwarded(const QString& source, const QString& line);
    void notice(hl::Tone tone, const QString& text);

private:
    void post(std::function<void(Service&)> work, QObject* guard = nullptr, Finished finished = {});
    void saveConsent();
    Service& service();

    QString m_path;
    bool m_isReadOnly;
    QString m_localName;
    Consent m_consent;
    QMap<QString, Forwarding> m_forwarding;
    std::optional<http::Address> m_listeningOn;
    std::unique_ptr<Service> m_service;
    std::atomic<Service*> m_running = nullptr;
    QString m_trouble;
    QTimer m_watch;
    Worker m_control{"control"};
};

} // namespace hl::gui
