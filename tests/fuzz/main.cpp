// libFuzzer's way into the readers that we wrote. HOOKLEDGER_FUZZ names one. An Error is a right answer to bad
// input; any other exception, and a broken promise below, is a fault.
#include "domain/booking.h"
#include "domain/typed_time.h"
#include "http/parser.h"
#include "intake/log_reader.h"
#include "reconcile/provider_report.h"
#include "senders/json_editing.h"
#include "senders/mapping.h"
#include "senders/sender.h"
#include "sim/scenario.h"

#include <QTemporaryFile>

namespace hl::fuzz {

namespace {
void promise(bool isKept) {
    if (!isKept)
        std::abort();
}

void allowingRefusal(const std::function<void()>& read) {
    try {
        read();
    } catch (const Error& error) {
        promise(!error.message().isEmpty());
    }
}

QString asFile(const QByteArray& bytes) {
    static QTemporaryFile file;
    promise(file.open() && file.resize(0) && file.write(bytes) == bytes.size() && file.flush());
    return file.fileName();
}

// A request as it comes over the wire, or a bare body.
void senders(const QByteArray& input) {
    Request request{.headers = {{"X-Shopify-Webhook-Id", "1"},
                                {"X-Shopify-Topic", "order_transactions/create"},
                                {"X-Razorpay-Event-Id", "1"}},
                    .body = input};
    allowingRefusal([&] {
        QByteArray wire = input;
        if (const auto parser = http::Parser::create(http::Parser::Kind::Request); parser->consume(wire))
            request = parser->message.request;
    });
    promise(Request::fromHead(request.maskedHead(), {}).method == request.method);
    for (const QString& kind : senderKinds()) {
        const Source source{"shop", kind};
        allowingRefusal([&] { senderOf(kind).verify(source, request, {"0123abcd"}, {}); });
        allowingRefusal([&] {
            const Reading reading = senderOf(kind).read(source, request, {});
            promise(!reading.key.isEmpty() &&
                    reading.meaning() == senderOf(kind).read(source, request, fromMicros(5)).meaning());
            for (const Booking& booking : bookingsFor(reading.claims))
                checkBalanced(booking.flow.postings());
        });
    }
    allowingRefusal([&] { withoutField(indentJson(request.body), "/event_id"); });
}

void times(const QByteArray& input) {
    static const Zone zone("Australia/Lord_Howe");
    if (const auto exact = parseMachineTime(asText(input)))
        promise(parseRfc3339(toRfc3339(*exact)) == exact);
    allowingRefusal([&] { parseTypedTime(asText(input), zone, fromMicros(1'800'000'000'000'000)); });
    allowingRefusal([&] { (void)TimeReader{zone, true}.read(asText(input), "date", zone); });
}

void money(const QByteArray& input) {
    for (const char* code : {"JPY", "USD", "KWD"})
        allowingRefusal([&] {
            const Money amount = Money::parseTyped(asText(input), Currency::of(code));
            promise(Money::parse(amount.plain().toStdString(), amount.currency) == amount);
        });
}

// A mapping, a form feed, and an event to read with it.
void mapping(const QByteArray& input) {
    const QByteArrayList parts = input.split('\f');
    Mapping::parse(parts.front());
    (void)senderOf("custom").read({.name = "own", .kind = "custom", .mapping = parts.front()},
                                  {.body = parts.back()}, {});
}

void scenario(const QByteArray& input) {
    sim::Scenario::load(asFile(input));
}

void import(const QByteArray& input) {
    const QString path = asFile(input);
    allowingRefusal(
        [&] { forEachLogRecord(path, {{}, {Zone(), true}}, [](const LogRecord&) { return true; }); });
    readProviderReport(path, {"stripe", "stripe"}, {{}, {Zone(), true}}, Zone());
}
} // namespace

} // namespace hl::fuzz

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
    using namespace hl::fuzz;
    static const std::map<QByteArray, void (*)(const QByteArray&)> readers{
        {"senders", senders}, {"time", times},        {"money", money},
        {"mapping", mapping}, {"scenario", scenario}, {"import", import}};
    static const auto read = readers.at(qgetenv("HOOKLEDGER_FUZZ"));
    allowingRefusal([&] { read(QByteArray(data, qsizetype(size))); });
    return 0;
}
