#include "domain/table.h"
#include "intake/replay.h"
#include "reports/text_diff.h"
#include "support/suite.h"
#include "support/test_ledger.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace hl::test {

using namespace std::chrono_literals;

class ValuesTest : public QObject {
    Q_OBJECT

    static void rows(std::initializer_list<std::pair<const char*, const char*>> cases) {
        QTest::addColumn<QString>("expected");
        for (const auto& [typed, expected] : cases)
            QTest::newRow(typed) << expected;
    }
    static QString valueOrError(const std::function<QString()>& read) {
        try {
            return read();
        } catch (const Error& error) {
            return error.message();
        }
    }

private slots:
    void typedTimes_data() {
        rows({{"14:02", "2027-01-02T13:02:00.000000Z"},
              {"2:02 PM", "2027-01-02T13:02:00.000000Z"},
              {"12 am", "2027-01-01T23:00:00.000000Z"},
              {"yesterday 14:02", "2027-01-01T13:02:00.000000Z"},
              {"Tuesday at 14:02:30", "2026-12-29T13:02:30.000000Z"},
              {"2 Jan 2027 14:02", "2027-01-02T13:02:00.000000Z"},
              {"December 5th, 2:02pm", "2026-12-05T13:02:00.000000Z"},
              {"2027-01-02T14:02", "2027-01-02T13:02:00.000000Z"},
              {"2026-07-01 14:02 +05:30", "2026-07-01T08:32:00.000000Z"},
              {"2027-01-02T12:00:59.9999996Z", "2027-01-02T12:00:59.999999Z"},
              {"2016-12-31T23:59:60Z", "2016-12-31T23:59:59.999999Z"},
              {"2026-07-01", "2026-07-01T21:59:59.999999Z"},
              {"25.12.2026", "2026-12-25T22:59:59.999999Z"},
              {"25 Oct 2026 02:30:00 CEST", "2026-10-25T00:30:00.000000Z"},
              {"25 Oct 2026 02:30:00 CET", "2026-10-25T01:30:00.000000Z"},
              {"2026-10-25 02:30", "happens twice"},
              {"2026-03-29 02:30", "never happens"},
              {"03/04/2027", "day first or month first"},
              {"2027-02-30", "not a time"},
              {"25:00", "not a time"},
              {"soon", "not a time"},
              {"14:02 EST", "not a time"}});
    }
    void typedTimes() {
        QFETCH(const QString, expected);
        VERIFY_HAS(valueOrError([] {
                       return toRfc3339(std::get<Instant>(parseTypedTime(
                           QTest::currentDataTag(), Zone("Europe/Berlin"), at("2027-01-02T15:00:00Z"))));
                   }),
                   expected);
    }

    void typedAmounts_data() {
        rows({{"19.99", "=19.99"},
              {"1,234.50", "=1234.50"},
              {"1.234,5", "=1234.50"},
              {"1 234,50", "=1234.50"},
              {"12,34,567.00", "=1234567.00"},
              {"−0,5", "=-0.50"},
              {"1,234", "thousands or decimals"},
              {"0.005", "fraction"},
              {"1,2,3", "not a plain"},
              {"99999999999999999", "too large"}});
    }
    void typedAmounts() {
        QFETCH(const QString, expected);
        VERIFY_HAS(valueOrError([] {
                       return u'=' + Money::parseTyped(QTest::currentDataTag(), Currency::of("USD")).plain();
                   }),
                   expected);
    }

    void everyCurrencyKeepsEveryDigit() {
        for (const QString& code : Currency::allCodes())
            for (const qint64 minor : {1LL, -10LL, 9'007'199'254'740'993LL, 999'999'999'999'999'999LL}) {
                const Money money{minor, Currency::of(code)};
                QCOMPARE(Money::parse(money.plain().toStdString(), money.currency), money);
            }
        QCOMPARE((Money{std::numeric_limits<qint64>::min(), Currency::of("KWD")}.display()),
                 "−9,223,372,036,854,775.808");
    }

    void signatureVectors() {
        QFile file(TEST_DATA "/signature-vectors.json");
        QVERIFY(file.open(QFile::ReadOnly));
        int checked = 0;
        for (const auto& each : QJsonDocument::fromJson(file.readAll()).array()) {
            const QJsonObject vector = each.toObject();
            const QString provider = vector["provider"].toString();
            const QString kind = provider.startsWith("standard") || provider == "svix" ? "generic" : provider;
            if (!senderKinds().contains(kind))
                continue;
            Request request{.body = vector["body"].toString().toUtf8()};
            for (const QString& name : vector["headers"].toObject().keys())
                request.headers.add(name.toUtf8(), vector["headers"][name].toString().toUtf8());
            const Instant now = Instant(std::chrono::seconds(vector["now"].toInteger()));
            const auto verdictAt = [&](Instant arrival) {
                return thrown<Rejection>([&] {
                    senderOf(kind).verify(
                        {.options = {{"public-url", vector["url"].toString()}, {"tolerance", "300"}}}, request,
                        {"whsec_b3RoZXI=", vector["secret"].toString().toUtf8()}, arrival);
                });
            };
            const bool isValid = vector["valid"].toBool();
            VERIFY_HAS(verdictAt(now + 300s), isValid ? "nothing was thrown" : "does not match");
            if (isValid && (kind == "stripe" || kind == "generic" || kind == "paddle"))
                VERIFY_HAS(verdictAt(now + 301s), "stale");
            ++checked;
        }
        QVERIFY(checked >= 21);
    }

    void formattingJsonChangesOnlyWhiteSpace() {
        QCOMPARE(indentJson(QByteArray("{'n':9007199254740993.10,'s':'a,\\'{\\\\','e':[],'l':[1e3,{}]}")
                                .replace('\'', '"')),
                 "{\n  \"n\": 9007199254740993.10,\n  \"s\": \"a,\\\"{\\\\\",\n  \"e\": [],\n  \"l\": [\n    "
                 "1e3,\n    {}\n  ]\n}");
        QCOMPARE(diffLines("1\n2\n3\n4\n5", "1\n2\n3\n4\nx").join(u'|'), "…|  3|  4|- 5|+ x");
    }

    void textStaysTextInASpreadsheetAndAShell() {
        QCOMPARE(spreadsheetLine({QString("=1+1"), QString("a\tb"), Money{-150, Currency::of("USD")},
                                  QString("12345678901234567890")},
                                 {}),
                 "'=1+1\ta\\u0009b\t-1.50\t'12345678901234567890\n");
        for (const QByteArray body : {R"(@x '$(echo a)' `echo b` \n !)", "line\n\x1b[2J 'é' \xff"}) {
            QProcess shell;
            shell.start("bash", {"-c", R"(curl() { printf %s "${@: -1}"; }; )" +
                                           curlCommand(QUrl("http://127.0.0.1/"), {.body = body})});
            QVERIFY(shell.waitForFinished());
            QCOMPARE(shell.readAll(), body);
        }
    }
};

const Registered<ValuesTest> valuesTest(__FILE__);

} // namespace hl::test

#include "values_test.moc"
