#pragma once

#include "domain/typed_time.h"

#include <QLineEdit>

namespace hl::gui {

// Takes a typed time or a day from a calendar, and asks which is meant when a time has two readings.
class TimeField : public QLineEdit {
    Q_OBJECT
public:
    TimeField(const char* name, const QString& purpose, const QString& whenEmpty, Zone zone,
              bool takesEntries = false);

    // Shows a time without emitting anything, unless the user is typing.
    void showTime(std::optional<Instant> at);

    // What is in the field now; empty if it is. Throws BadInput.
    [[nodiscard]] std::optional<Instant> time() const;
    [[nodiscard]] QSize sizeHint() const override;

signals:
    void picked(const hl::KnownAt& value); // Latest when the field was emptied.
    void refused(const QString& message);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] KnownAt parsed() const;
    void commit();
    void choose(const KnownAt& value);
    void openCalendar();

    Zone m_zone;
    bool m_takesEntries;
    std::optional<Instant> m_shown;
};

} // namespace hl::gui
