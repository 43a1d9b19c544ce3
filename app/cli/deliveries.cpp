#include "cli/output.h"
#include "reports/balances.h"
#include "reports/delivery_report.h"

#include <cstdio>

namespace hl::cli {

namespace {

ExitStatus deliveries(const Arguments& arguments) {
    Store store(arguments.file(), Access::Read);
    const Moment moment = arguments.moment(store);
    IdList ids(moment.tally.requests);
    if (arguments.has("outcome") || arguments.has("search")) {
        const auto outcome = arguments.has("outcome")
                                 ? std::optional(named<Outcome>(arguments.text("outcome").toUtf8()))
                                 : std::nullopt;
        ids = IdList(findDeliveries(store, 0, ids.size(), outcome, arguments.text("search")));
    }
    const auto read = [&](const std::vector<qint64>& page) {
        std::vector<Delivery> found = readDeliveries(store, page);
        std::erase_if(found, [](const Delivery& delivery) { return !delivery.isKept; });
        return found;
    };
    return sayList(arguments, store, describeMoment(moment, endOfTime, store.zone()), ids, deliveryColumns(),
                   read, deliveryRow, deliveryJson);
}

ExitStatus deliveryShow(const Arguments& arguments) {
    Store store(arguments.file(), Access::Read);
    const Request request = readRequest(store, arguments.numberAt(1));
    if (arguments.has("raw"))
        return std::fwrite(request.body.constData(), 1, size_t(request.body.size()), stdout) ==
                       size_t(request.body.size())
                   ? Fine
                   : FoundSomething;
    for (const QString& line : asText(request.maskedHead() + "\n\n" + request.body).split(u'\n'))
        say(line);
    return Fine;
}

} // namespace

Commands deliveriesCommands() {
    return {{"deliveries",
             "FILE",
             Text::tr("List the requests that arrived, and what came of each"),
             {},
             {knownAtOption(),
              {"outcome", Text::tr("Only posted, noted, held, duplicate, mismatch or rejected."), "OUTCOME"},
              {"search", Text::tr("Only those with this in their key, type or source."), "TEXT"},
              lastOption(),
              jsonOption()},
             deliveries},
            {"deliveries show",
             "FILE DELIVERY",
             Text::tr("Print one request's headers and body"),
             {},
             {{"raw", Text::tr("Only the body, byte for byte, for a file or a pipe.")}},
             deliveryShow}};
}

} // namespace hl::cli
