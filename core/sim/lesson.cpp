#include "sim/lesson.h"

#include <QDir>

namespace hl::sim {

Lesson Lesson::load(const QString& path) {
    Lesson lesson;
    DataField::withFile(path, [&](const DataField& root) {
        root.allowOnly({"title", "story", "scenario", "handler", "beside", "question", "measure", "choices",
                        "explanation", "listings"});
        const auto byName = [&](const QString& name) {
            return Scenario::load(builtInScenarios().contains(name) ? name
                                                                    : QFileInfo(path).dir().filePath(name));
        };
        lesson.title = root["title"].text();
        lesson.story = root["story"].text();
        lesson.scenario =
            root["scenario"].isObject() ? Scenario::read(root["scenario"]) : root["scenario"].as(byName);
        lesson.handler = root["handler"].word<HandlerKind>();
        if (!root["beside"].isAbsent())
            lesson.beside = root["beside"].word<HandlerKind>();
        lesson.question = root["question"].text();
        lesson.measure = root["measure"].word<Measure>();
        lesson.explanation = root["explanation"].text();
        for (const DataField& choice : root["choices"].items(6)) {
            choice.allowOnly({"text", "value"});
            lesson.choices.push_back({choice["text"].text(), choice["value"].text()});
        }
        if (lesson.choices.size() < 2)
            root["choices"].fail(Text::tr("Give at least two."));
        for (const DataField& listing : root["listings"].items(2)) {
            listing.allowOnly({"title", "code"});
            lesson.listings.push_back({listing["title"].text(), listing["code"].text()});
        }
    });
    return lesson;
}

QString Lesson::measured(const Run& run) const {
    const Evidence& evidence = run.evidence;
    int requests = 0;
    for (const Evidence::Sent& sent : evidence.sent)
        requests += sent.requests;
    const std::array values{asText(evidence.books.bookings.size()),
                            dollars(evidence.books.balance()).plain(),
                            asText(requests),
                            asText(evidence.effects.size()),
                            asText(evidence.messagesReceived),
                            evidence.audits.empty() ? Text::tr("no audit")
                                                    : dollars(evidence.audits.front().answerNow).plain()};
    return values.at(size_t(measure));
}

std::optional<size_t> Lesson::rightChoice(const Run& run) const {
    const auto found = std::ranges::find(choices, measured(run), &Choice::value);
    return found == choices.end() ? std::nullopt : std::optional(size_t(found - choices.begin()));
}

QStringList builtInLessons() {
    QStringList paths;
    for (const QFileInfo& file : QDir(":/lessons").entryInfoList(QDir::Files, QDir::Name))
        paths << file.filePath();
    return paths;
}

} // namespace hl::sim
