#include "sim/sample_report.h"

#include "files/writers.h"

namespace hl {

QByteArray SampleReport::csv() const {
    const Zone utc;
    const Currency euro = Currency::of("EUR");
    // Stripe's days are UTC days, so the report ends with one.
    const Instant end = utc.startOf(utc.date(m_end + std::chrono::hours(12)));
    std::map<Currency, qint64> balances;
    QByteArray rows;
    for (const auto& [order, event] : m_events) {
        if (event.at >= end)
            break;
        const bool isPayment = event.type == "payment";
        const bool isConverted = event.amount.currency.code() == "GBP";
        const Money settled = isConverted ? Money{event.amount.minor * 117 / 100, euro} : event.amount;
        const Money gross = isPayment ? settled : -settled;
        const Money fee{(isPayment ? 25 + (gross.minor * 15 / 1000) : 0) + (event.type == "dispute" ? 1500 : 0),
                        gross.currency};
        const QString type = QString(event.type).replace("payment", "charge").replace("dispute", "adjustment");
        balances[gross.currency] += gross.minor - fee.minor;
        rows.prepend(csvLine({asText(QByteArray("txn_" + event.movement.mid(event.type == "dispute" ? 0 : 3))),
                              type, asText(event.movement), gross, fee,
                              Money{gross.minor - fee.minor, gross.currency}, gross.currency.code().toLower(),
                              utc.format(event.at, "yyyy-MM-dd HH:mm"), event.description,
                              isConverted ? event.amount : Cell(), isConverted ? QString("gbp") : QString()},
                             utc));
    }
    QStringList closing;
    for (const auto& [currency, minor] : balances)
        closing << Money{minor, currency}.plain() + u' ' + currency.code();
    return csvLine({"Made-up balance history of the sample shop. Closing balance: " + closing.join("; ")},
                   utc) +
           "id,Type,Source,Amount,Fee,Net,Currency,Created (UTC),Description,Customer Facing Amount,Customer "
           "Facing Currency\n" +
           rows;
}

} // namespace hl
