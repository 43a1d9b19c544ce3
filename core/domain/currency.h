#pragma once

#include <QStringList>

#include <array>
#include <optional>
#include <string_view>

namespace hl {

// An ISO 4217 currency and the digits of its minor unit.
class Currency {
public:
    Currency() = default;

    // Any letter case. Empty for unknown codes and for those with no minor unit, such as XAU.
    static std::optional<Currency> find(const QString& code);
    static Currency of(const QString& code); // Throws BadInput.
    static QStringList allCodes();

    [[nodiscard]] std::string_view letters() const { return {m_code.data(), m_code.size()}; }
    [[nodiscard]] QString code() const { return QString::fromLatin1(m_code.data(), 3); }
    [[nodiscard]] int digits() const { return m_digits; }
    auto operator<=>(const Currency&) const = default;

private:
    std::array<char, 3> m_code{'X', 'X', 'X'};
    qint8 m_digits = 0;
};

} // namespace hl
