#include "domain/money.h"

#include "domain/error.h"
#include "domain/text.h"

#include <QRegularExpression>

#include <charconv>

namespace hl {

namespace {

struct Decimal {
    bool negative = false;
    std::string digits;
    qint64 exponent = 0;
};

std::optional<Decimal> readDecimal(std::string_view text) {
    const auto skip = [&](std::string_view anyOf) {
        const bool found = !text.empty() && anyOf.find(text.front()) != std::string_view::npos;
        text.remove_prefix(found ? 1 : 0);
        return found;
    };
    const auto takeDigits = [&] {
        const std::string_view run = text.substr(0, text.find_first_not_of("0123456789"));
        text.remove_prefix(run.size());
        return run;
    };
    Decimal number{.negative = skip("-"), .digits = std::string(takeDigits())};
    if (skip(".")) {
        const std::string_view decimals = takeDigits();
        number.digits += decimals;
        number.exponent = -std::ssize(decimals);
    }
    if (skip("eE")) {
        const int sign = !skip("+") && skip("-") ? -1 : 1;
        const std::string_view run = takeDigits();
        int power = 0;
        if (std::from_chars(run.data(), run.data() + run.size(), power).ec != std::errc())
            return std::nullopt;
        number.exponent += qint64(sign) * power;
    }
    return text.empty() && !number.digits.empty() ? std::optional(number) : std::nullopt;
}

QString decimalText(const Money& money, bool forDisplay) {
    const int decimals = money.currency.digits();
    const quint64 magnitude = money.minor < 0 ? 0 - quint64(money.minor) : quint64(money.minor);
    QString text = QString::number(magnitude).rightJustified(decimals + 1, u'0');
    const qsizetype whole = text.size() - decimals;
    if (decimals > 0)
        text.insert(whole, u'.');
    for (qsizetype at = whole - 3; forDisplay && at > 0; at -= 3)
        text.insert(at, u',');
    return money.minor < 0 ? text.prepend(forDisplay ? u'−' : u'-') : text;
}

} // namespace

Money Money::parse(std::string_view number, Currency currency, int scale) {
    const auto bad = [&](const char* cause) {
        const QString shown = shortened(QString::fromUtf8(number.data(), std::ssize(number)));
        return BadInput(fill("The amount \"%1\" in %2 %3.", shown, currency.code(), cause));
    };
    std::optional<Decimal> decimal = readDecimal(number);
    if (!decimal)
        throw bad("is not a plain decimal number");
    std::string& digits = decimal->digits;
    digits.erase(0, digits.find_first_not_of('0'));
    if (digits.empty())
        return {0, currency};
    const size_t significant = digits.find_last_not_of('0') + 1;
    const qint64 zeros = decimal->exponent + currency.digits() - scale + qint64(digits.size() - significant);
    if (zeros < 0)
        throw bad("has a fraction of the currency's smallest unit");
    if (qint64(significant) + zeros > maxDigits)
        throw bad("is too large: the limit is 18 digits");
    digits.resize(significant);
    digits.append(size_t(zeros), '0');
    const qint64 minor = std::stoll(digits);
    return {decimal->negative ? -minor : minor, currency};
}

Money Money::parseTyped(const QString& text, Currency currency) {
    static const QRegularExpression spacing(R"([\s'’\x{a0}\x{202f}])");
    static const QRegularExpression eitherWay(R"(^-?[1-9]\d{0,2}[.,]\d{3}$)");
    static const QRegularExpression commaGroups(R"(^-?[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d+)?$)");
    static const QRegularExpression pointGroups(R"(^-?[1-9]\d{0,2}(\.\d{3})+(,\d+)?$)");

    QString number = QString(text).remove(spacing).replace(u'−', u'-');
    const bool isOwnForm = currency.digits() == 3 && number.contains(u'.');
    if (eitherWay.match(number).hasMatch() && currency.digits() > 0) {
        if (!isOwnForm)
            throw BadInput(fill(Text::tr("\"%1\" could be thousands or decimals. Leave out the thousands "
                                         "separator, or add the decimals."),
                                text.trimmed()));
    } else if (commaGroups.match(number).hasMatch()) {
        number.remove(u',');
    } else if (pointGroups.match(number).hasMatch()) {
        number.remove(u'.');
    }
    return parse(number.replace(u',', u'.').toStdString(), currency);
}

qint64 Money::inUnitsOf(int decimals) const {
    return parse(std::to_string(minor), currency, (2 * currency.digits()) - decimals).minor;
}

QString Money::plain() const {
    return decimalText(*this, false);
}

QString Money::display() const {
    return decimalText(*this, true);
}

QString Money::withCode() const {
    return display() + u' ' + currency.code();
}

} // namespace hl
