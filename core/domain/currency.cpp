#include "domain/currency.h"

#include "domain/error.h"
#include "domain/text.h"

#include <QHash>

namespace hl {

namespace {

// Recently withdrawn codes stay, since history may be in them. A stored amount depends on these digits.
const QHash<QString, qint8>& digitsByCode() {
    static const QHash<QString, qint8> table = [] {
        QHash<QString, qint8> digits;
        const auto add = [&](qint8 count, const QString& codes) {
            for (const QString& code : codes.split(u' '))
                digits.insert(code, count);
        };
        add(0, "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF");
        add(2, "AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BMD BND BOB BOV BRL BSD BTN BWP BYN "
               "BZD CAD CDF CHE CHF CHW CNY COP COU CRC CUC CUP CVE CZK DKK DOP DZD EGP ERN ETB EUR FJD FKP "
               "GBP GEL GHS GIP GMD GTQ GYD HKD HNL HRK HTG HUF IDR ILS INR IRR JMD KES KGS KHR KPW KYD KZT "
               "LAK LBP LKR LRD LSL MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MXV MYR MZN NAD NGN NIO "
               "NOK NPR NZD PAB PEN PGK PHP PKR PLN QAR RON RSD RUB SAR SBD SCR SDG SEK SGD SHP SLE SLL SOS "
               "SRD SSP STN SVC SYP SZL THB TJS TMT TOP TRY TTD TWD TZS UAH USD USN UYU UZS VED VES WST XAD "
               "XCD XCG YER ZAR ZMW ZWG ZWL");
        add(3, "BHD IQD JOD KWD LYD OMR TND");
        add(4, "CLF UYW");
        return digits;
    }();
    return table;
}

} // namespace

std::optional<Currency> Currency::find(const QString& code) {
    const auto found = digitsByCode().constFind(code.toUpper());
    if (found == digitsByCode().cend())
        return std::nullopt;
    Currency currency;
    for (size_t i = 0; i < currency.m_code.size(); ++i)
        currency.m_code.at(i) = found.key()[qsizetype(i)].toLatin1();
    currency.m_digits = found.value();
    return currency;
}

Currency Currency::of(const QString& code) {
    if (const auto currency = find(code))
        return *currency;
    throw BadInput(fill("\"%1\" is not an ISO 4217 currency with a minor unit.", shortened(code)));
}

QStringList Currency::allCodes() {
    QStringList codes = digitsByCode().keys();
    codes.sort();
    return codes;
}

} // namespace hl
