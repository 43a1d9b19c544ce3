#include "reconcile/report_words.h"

#include "files/time_reader.h"
#include "ledger/reported.h"

#include <QRegularExpression>

namespace hl {

const QStringList& usualNames(size_t role) {
    static const std::vector<QStringList> names{
        {"balancetransactionid", "id", "transactionid", "paymentid", "movementid", "eventid", "pspreference",
         "reference"},
        {"gross", "amount", "grossamount"},
        {"currency", "currencycode"},
        {"createdutc", "createddateutc", "effectiveatutc", "dateutc", "created", "createdat", "createddate",
         "effectiveat", "date", "occurredat", "transactiondate", "datetime", "timestamp", "time"},
        {"reportingcategory", "type", "transactiontype", "category"},
        {"fee", "fees"},
        {"sourceid", "payoutid", "movementid"},
        {"chargeid"},
        {"description"},
        {"customerfacingamount"},
        {"customerfacingcurrency"}};
    return names.at(role);
}

Category categoryOf(const QString& word, const QByteArray& id, const QString& description) {
    static const std::vector<std::pair<QStringList, Category>> words{
        {{"charge", "payment", "sale", "capture", "order"}, {"payment", false, false}},
        {{"chargefailure", "paymentfailurerefund", "paymentreversal", "partialcapturereversal"},
         {"payment", true, true}},
        {{"refund", "paymentrefund"}, {"refund", false, true}},
        {{"refundfailure"}, {"refund", true, false}},
        {{"dispute", "chargeback"}, {"dispute", false, true}},
        {{"disputereversal"}, {"dispute", false, false}},
        {{"payout"}, {"payout", false, true}},
        {{"payoutreversal", "payoutfailure", "payoutcancel"}, {"payout", true, false}},
        {{"fee", "stripefee", "stripefxfee", "taxfee", "networkcost", "tax"}, {"fee", false, true}}};
    static const std::map<QByteArray, const char*> byPrefix{
        {"ch", "charge"}, {"py", "charge"},  {"re", "refund"}, {"pyr", "refund"},
        {"po", "payout"}, {"dp", "dispute"}, {"du", "dispute"}};
    const auto prefix = byPrefix.find(id.left(std::max<qsizetype>(0, id.indexOf('_'))));
    const QString implied = prefix != byPrefix.end() ? prefix->second : "";
    QString plain = word.isEmpty() ? implied : plainName(word);
    if (plain == "adjustment" &&
        (implied == "dispute" || description.startsWith("Chargeback", Qt::CaseInsensitive)))
        plain = "dispute";
    for (const auto& [spellings, category] : words)
        if (spellings.contains(plain))
            return category;
    return {plain.isEmpty() ? "" : otherMovement};
}

void AmountReader::learnFrom(const QString& written) {
    static const QRegularExpression decimals(R"(([.,])\d\d?\D*$)");
    if (const auto match = m_decimalMark.isNull() ? decimals.match(written) : QRegularExpressionMatch();
        match.hasMatch())
        m_decimalMark = match.captured(1).front();
}

Money AmountReader::read(const QString& written, Currency currency) const {
    static const QRegularExpression ornament(R"([\p{Sc}\s]|^\+)",
                                             QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression negative(R"(^\((.*)\)$|^(.*)-$)");
    static const QRegularExpression eitherWay(R"(^-?[1-9]\d{0,2}([.,])\d{3}$)");
    QString text = written.normalized(QString::NormalizationForm_KC)
                       .remove(currency.code(), Qt::CaseInsensitive)
                       .remove(ornament)
                       .replace(u'−', u'-')
                       .replace(u'–', u'-')
                       .replace(negative, "-\\1\\2");
    if (const auto match = eitherWay.match(text); match.hasMatch() && !m_decimalMark.isNull())
        text = match.captured(1) == m_decimalMark ? text + u'0' : text.remove(match.captured(1));
    return Money::parseTyped(text, currency);
}

} // namespace hl
