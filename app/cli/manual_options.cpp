#include "cli/manual_options.h"

namespace hl::cli {

QList<QCommandLineOption> intentOptions() {
    return {{"reason", Text::tr("Why. Required."), "TEXT"},
            byOption(),
            {"effective",
             Text::tr("When it counts from. Default: the original's time, or now for a new entry."), "T"}};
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

Entry entryFrom(const Arguments& arguments, const std::optional<Entry>& like) {
    const Entry model = like.value_or(Entry{});
    const auto option = [&](const QString& name, const QString& fromModel) {
        return model.postings.size() == 2 && !arguments.has(name) ? fromModel : arguments.required(name);
    };
    const Flow flow =
        typedFlow(option("debit", model.debited().value(0)), option("credit", model.credited().value(0)),
                  option("amount", model.amount().plain()), option("currency", model.amount().currency.code()));
    return {.description = arguments.has("description") ? arguments.text("description") : model.description,
            .postings = flow.postings()};
}

} // namespace hl::cli
