#include "sim/scenario.h"

#include "domain/json_text.h"
#include "sim/chance.h"
#include "sim/retry_schedule.h"

#include <QFileInfo>

namespace hl::sim {

using namespace std::chrono;

namespace {

constexpr qint64 longestMs = 7LL * 24 * 3600 * 1000;

Duration millisIn(const DataField& field) {
    return milliseconds(field.number(0, longestMs, 0));
}

qint64 asMillis(Duration length) {
    return duration_cast<milliseconds>(length).count();
}

void readEvents(const DataField& list, std::vector<SentEvent>& events) {
    for (const DataField& field : list.items(100)) {
        field.allowOnly({"id", "at_ms", "amount", "voids", "has_key"});
        SentEvent event{.id = int(field["id"].number(1, 1000, events.empty() ? 1 : events.back().id + 1)),
                        .at = millisIn(field["at_ms"]),
                        .voids = int(field["voids"].number(1, 1000, 0)),
                        .hasKey = field["has_key"].flagOr(true)};
        if (std::ranges::count(events, event.id, &SentEvent::id) > 0)
            field["id"].fail(Text::tr("Another event has this id."));
        if (event.voids == 0) {
            event.cents = field["amount"].as([](const QString& text) {
                return Money::parse(text.toStdString(), dollars(0).currency).minor;
            });
            if (event.cents < 1 || event.cents > 100'000'000'000)
                field["amount"].fail(Text::tr("This must be from 0.01 to a billion."));
        } else {
            const auto target = std::ranges::find(events, event.voids, &SentEvent::id);
            if (target == events.end() || target->voids != 0 || !target->hasKey ||
                std::ranges::count(events, event.voids, &SentEvent::voids) > 0)
                field["voids"].fail(
                    Text::tr("This must be the id of an earlier payment that has a key and no other void."));
            event.cents = -target->cents;
        }
        events.push_back(event);
    }
}

Fault readFault(const DataField& field, const Scenario& scenario) {
    field.allowOnly({"kind", "event", "attempt", "before", "gap_ms"});
    Fault fault{.kind = field["kind"].word<FaultKind>(),
                .event = int(field["event"].number(1, 1000, 1)),
                .attempt = int(field["attempt"].number(1, 1000, 1)),
                .gap = millisIn(field["gap_ms"])};
    if (fault.kind == FaultKind::Crash)
        fault.stage = field["before"].word<Stage>();
    if (scenario.randomEvents == 0 && std::ranges::count(scenario.events, fault.event, &SentEvent::id) == 0)
        field["event"].fail(Text::tr("There is no event with this id."));
    return fault;
}

} // namespace

Money dollars(qint64 cents) {
    static const Currency usd = Currency::of("USD");
    return {cents, usd};
}

QStringList builtInScenarios() {
    return {"lost-reply",
            "double-click",
            "two-workers",
            "slow-handler",
            "crash-before-key",
            "fresh-timestamp",
            "retry-storm",
            "rollback-after-send",
            "crash-before-publish",
            "crash-after-publish",
            "out-of-order",
            "void-at-1402",
            "chaos"};
}

Scenario Scenario::load(const QString& nameOrPath) {
    const bool isBuiltIn = builtInScenarios().contains(nameOrPath);
    if (!isBuiltIn && !QFileInfo::exists(nameOrPath))
        throw BadInput(fill(Text::tr("\"%1\" is neither a file nor one of: %2."), nameOrPath,
                            builtInScenarios().join(", ")));
    Scenario scenario;
    DataField::withFile(isBuiltIn ? fill(":/scenarios/%1.json", nameOrPath) : nameOrPath,
                        [&](const DataField& root) { scenario = read(root); });
    return scenario;
}

Scenario Scenario::read(const DataField& root) {
    root.allowOnly({"description", "sender", "seed", "workers", "subscriber_deduplicates", "events",
                    "audits_at_ms", "faults", "random_events", "rates"});
    Scenario scenario{.description = root["description"].textOr({}),
                      .seed = quint64(root["seed"].number(0, std::numeric_limits<qint64>::max(), 1)),
                      .workers = int(root["workers"].number(1, 4, 1)),
                      .subscriberDeduplicates = root["subscriber_deduplicates"].flagOr(true),
                      .randomEvents = int(root["random_events"].number(0, 100, 0))};
    if (!root["sender"].isAbsent())
        scenario.sender = root["sender"].as([](const QString& name) { return RetrySchedule::of(name).name; });
    readEvents(root["events"], scenario.events);
    if (scenario.events.empty() && scenario.randomEvents == 0)
        root["events"].fail(Text::tr("Give at least one event, or random_events."));
    for (const DataField& field : root["audits_at_ms"].items(100))
        scenario.audits.push_back(millisIn(field));
    for (const DataField& field : root["faults"].items(2000))
        scenario.faults.push_back(readFault(field, scenario));
    if (const DataField rates = root["rates"]; !rates.isAbsent()) {
        const auto kinds = namesOf(FaultKind{});
        rates.allowOnly({kinds.begin(), kinds.end()});
        for (const char* kind : kinds)
            if (!rates[kind].isAbsent())
                scenario.rates[named<FaultKind>(kind)] = int(rates[kind].number(0, 100));
    }
    return scenario;
}

QByteArray Scenario::toJson() const {
    const auto eventJson = [](const SentEvent& event) {
        std::vector<Json::Field> fields{{"id", event.id}, {"at_ms", asMillis(event.at)}};
        fields.push_back(event.voids != 0 ? Json::Field{"voids", event.voids}
                                          : Json::Field{"amount", dollars(event.cents)});
        if (!event.hasKey)
            fields.emplace_back("has_key", false);
        return Json::object(fields);
    };
    const auto faultJson = [](const Fault& fault) {
        std::vector<Json::Field> fields{
            {"kind", nameOf(fault.kind)}, {"event", fault.event}, {"attempt", fault.attempt}};
        if (fault.kind == FaultKind::Crash)
            fields.emplace_back("before", nameOf(fault.stage));
        if (fault.kind == FaultKind::Duplicate)
            fields.emplace_back("gap_ms", asMillis(fault.gap));
        return Json::object(fields);
    };
    std::vector<Json::Field> rateFields;
    for (const auto& [kind, percent] : rates)
        rateFields.emplace_back(nameOf(kind), percent);
    return indentJson(Json::object({{"description", description},
                                    {"sender", sender},
                                    {"seed", seed},
                                    {"workers", workers},
                                    {"subscriber_deduplicates", subscriberDeduplicates},
                                    {"events", Json::array(events, eventJson)},
                                    {"audits_at_ms", Json::array(audits, asMillis)},
                                    {"faults", Json::array(faults, faultJson)},
                                    {"random_events", randomEvents},
                                    {"rates", Json::object(rateFields)}})
                          .text) +
           '\n';
}

Scenario Scenario::expanded() const {
    Scenario made = *this;
    Chance chance(seed);
    int id = events.empty() ? 0 : std::ranges::max(events, {}, &SentEvent::id).id;
    Duration at{};
    for (; made.randomEvents > 0; --made.randomEvents) {
        at += milliseconds(chance.between(0, 400));
        const SentEvent payment{++id, at, chance.between(5, 200) * 100};
        made.events.push_back(payment);
        if (!chance.percent(25))
            continue;
        const Duration later = chance.percent(70) ? Duration(20min) : 200ms;
        made.events.push_back({++id, at + later, -payment.cents, payment.id});
        if (made.audits.empty())
            made.audits.emplace_back(2min);
    }
    return made;
}

} // namespace hl::sim
