#include "store/reconciliations.h"

#include "domain/json_text.h"
#include "domain/text.h"
#include "store/settings.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace hl {

// It is kept as a setting, since it changes no answer about money and so need not move recorded time.
void appendReconciliation(Transaction& transaction, const ReconciliationRecord& record) {
    const Json value = Json::object({{"source", record.source},
                                     {"from", record.period.first},
                                     {"through", record.period.second},
                                     {"report", record.report},
                                     {"sha256", record.digest},
                                     {"matched", record.matched},
                                     {"differences", record.differences},
                                     {"unbooked_fees", record.unbookedFees},
                                     {"has_payouts", record.hasPayouts},
                                     {"closing", record.closing},
                                     {"meets_closing", record.meetsClosing},
                                     {"by", record.person}});
    appendSetting(transaction, fill("reconciled.%1.%2", record.source, record.digest.left(16)),
                  asText(value.text));
}

std::vector<ReconciliationRecord> readReconciliations(Database& database, Position position) {
    std::vector<ReconciliationRecord> records;
    Rows rows = database.query("SELECT value, changed_at, max(position) FROM setting"
                               " WHERE name GLOB 'reconciled.*' AND position <= ? GROUP BY name ORDER BY 3",
                               {position});
    while (rows.next()) {
        const QJsonObject value = QJsonDocument::fromJson(rows.bytes(0)).object();
        const auto time = [&](const char* name) {
            return parseRfc3339(value[name].toString()).value_or(Instant());
        };
        records.push_back({value["source"].toString(),
                           {time("from"), time("through")},
                           value["report"].toString(),
                           value["sha256"].toString().toLatin1(),
                           value["matched"].toInteger(),
                           value["differences"].toInteger(),
                           value["unbooked_fees"].toInteger(),
                           value["has_payouts"].toBool(),
                           value["closing"].toString(),
                           value["meets_closing"].toBool(),
                           value["by"].toString(),
                           rows.instant(1)});
    }
    return records;
}

} // namespace hl
