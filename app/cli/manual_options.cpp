#include "cli/manual_options.h"

namespace hl::cli {

QList<QCommandLineOption> intentOptions() {
    return {{"reason", Text::tr("Why. Required."), "TEXT"},
            byOption(),
            {"effective",
             Text::tr("When it counts from. Default: the time of the original or the event, else now."), "T"}};
}

Intent intentFrom(const Arguments& arguments, Store& store) {
    return {arguments.text("by"), arguments.required("reason"), arguments.time(store, "effective")};
}

QList<QCommandLineOption> postingOptions() {
    return QList<QCommandLineOption>{{"debit", Text::tr("The account to debit."), "ACCOUNT"},
                                     {"credit", Text::tr("The account to credit."), "ACCOUNT"},
                                     {"amount", Text::tr("In major units, such as 19.99."), "AMOUNT"},
                                     {"currency", Text::tr("An ISO 4217 code."), "CODE"},
                                     {"description", Text::tr("What the journal shows."), "TEXT"}} +
           intentOptions();
}

Entry entryFrom(const Arguments& arguments, const Suggestion& start) {
    const auto option = [&](const QString& name, const QString& suggested) {
        return suggested.isEmpty() || arguments.has(name) ? arguments.required(name) : suggested;
    };
    const Flow flow = typedFlow(option("debit", start.debit), option("credit", start.credit),
                                option("amount", start.amount), option("currency", start.currency));
    return {.description = arguments.has("description") ? arguments.text("description") : start.description,
            .postings = flow.postings()};
}

} // namespace hl::cli
