#include "probe/advice.h"

#include "sim/lesson.h"

#include <QXmlStreamWriter>

namespace hl::probe {

const Advice& adviceOn(Check check) {
    static const std::array<Advice, namesOf(Check()).size()> all{
        {{Text::tr("One new payment."),
          Text::tr("The address, the kind or the secret is not what the handler expects, or the effects are "
                   "read from the wrong place."),
          Text::tr("Make one payment work first."), 1},
         {Text::tr("A payment, and then the same bytes again."),
          Text::tr("The handler does its work for every request."),
          Text::tr("Store the sender's key under a unique constraint, in the same transaction as the work."),
          2},
         {Text::tr(
              "Eight copies of one payment, released together on separate connections, in up to five rounds."),
          Text::tr("The handler looks the key up, does the work, and saves the key afterwards. Copies that "
                   "arrive together all pass the look-up."),
          Text::tr("Insert the key first, and let the unique constraint decide who does the work."), 3},
         {Text::tr("A payment, and then its retry with a later delivery time."),
          Text::tr("The key is a hash of the request, or includes something else that changes on a retry."),
          Text::tr("Use the id that the sender keeps the same."), 4},
         {Text::tr("A payment whose sender hangs up before the reply, and then its retry."),
          Text::tr("The handler stops when the connection does, between saving the key and doing the work, or "
                   "the other way round."),
          Text::tr("Commit the key and the work together, whether or not anyone is waiting for the reply."), 3},
         {Text::tr("A payment, and then the same bytes again."),
          Text::tr("The handler answers a duplicate with an error, so the sender retries for days."),
          Text::tr("Answer a repeat with the first copy's 2xx."), 5},
         {Text::tr("A payment, and then another amount under the same key."),
          Text::tr("The key includes the amount, or the second copy overwrites the first."),
          Text::tr("Keep the first, book nothing, and tell a person."), 4},
         {Text::tr("A payment with no key."),
          Text::tr("The handler accepts a call that it cannot recognise again."),
          Text::tr("Refuse it with 400."), 4},
         {Text::tr("A payment signed with another secret."),
          Text::tr("The handler does not check the signature, so anyone can send it money."),
          Text::tr("Check the signature over the raw body before anything else."), 0},
         {Text::tr("A payment that was correctly signed two hours ago."),
          Text::tr("The handler ignores the signed time, so a captured request stays valid."),
          Text::tr("Refuse a signature that is more than a few minutes old."), 0},
         {Text::tr("A payment and its refund in the usual order, and then another pair with the refund first."),
          Text::tr("The handler acknowledges a refund of a payment that it does not know, and drops it."),
          Text::tr("Store it until its payment comes, or answer with an error so that it is sent again."), 7}}};
    return all.at(size_t(check));
}

Badge resultBadge(Result result) {
    return {nameOf(result), std::array{Tone::Good, Tone::Bad, Tone::Quiet}.at(size_t(result))};
}

std::vector<std::pair<QString, QString>> explain(const Verdict& verdict) {
    const Advice& advice = adviceOn(verdict.check);
    if (verdict.result == Result::NotChecked)
        return {{Text::tr("Would send"), advice.sent}, {Text::tr("Not checked"), verdict.happened}};
    std::vector parts{std::pair(Text::tr("Sent"), advice.sent),
                      std::pair(Text::tr("Happened"), verdict.happened)};
    if (verdict.result == Result::Fail) {
        const Advice& cause = adviceOn(verdict.blamed);
        parts.emplace_back(Text::tr("Likely mistake"), cause.mistake);
        parts.emplace_back(Text::tr("Lesson"),
                           cause.lesson == 0
                               ? cause.cure
                               : fill(Text::tr("%1 See lesson %2, \"%3\"."), cause.cure, cause.lesson,
                                      sim::Lesson::load(sim::builtInLessons().at(cause.lesson - 1)).title));
    }
    return parts;
}

QString summarise(const std::vector<Verdict>& verdicts) {
    const auto count = [&](Result result) { return std::ranges::count(verdicts, result, &Verdict::result); };
    return fill(Text::tr("%1 passed, %2 failed, %3 not checked."), count(Result::Pass), count(Result::Fail),
                count(Result::NotChecked));
}

Json verdictsJson(const std::vector<Verdict>& verdicts) {
    return Json::object({{"checks", Json::array(verdicts, [](const Verdict& verdict) {
                              const Advice& advice = adviceOn(verdict.check);
                              std::vector<Json::Field> fields{{"name", nameOf(verdict.check)},
                                                              {"result", nameOf(verdict.result)},
                                                              {"sent", advice.sent},
                                                              {"happened", verdict.happened}};
                              if (verdict.result == Result::Fail)
                                  fields.insert(fields.end(),
                                                {{"likely_mistake", adviceOn(verdict.blamed).mistake},
                                                 {"lesson", explain(verdict).back().second},
                                                 {"repeat_with", fill("--check %1", nameOf(verdict.check))}});
                              return Json::object(fields);
                          })}});
}

QByteArray verdictsJUnit(const std::vector<Verdict>& verdicts) {
    const auto xmlSafe = [](const QString& text) {
        return printable(text).remove(QChar(0xfffe)).remove(QChar(0xffff));
    };
    QByteArray text;
    QXmlStreamWriter xml(&text);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("testsuite");
    xml.writeAttribute("name", "hookledger probe");
    xml.writeAttribute("tests", asText(verdicts.size()));
    xml.writeAttribute("errors", "0");
    for (const auto& [name, result] : {std::pair("failures", Result::Fail), {"skipped", Result::NotChecked}})
        xml.writeAttribute(name, asText(std::ranges::count(verdicts, result, &Verdict::result)));
    for (const Verdict& verdict : verdicts) {
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", "probe");
        xml.writeAttribute("name", nameOf(verdict.check));
        xml.writeAttribute("time",
                           QString::number(std::chrono::duration<double>(verdict.took).count(), 'f', 3));
        if (verdict.result != Result::Pass) {
            xml.writeStartElement(verdict.result == Result::Fail ? "failure" : "skipped");
            xml.writeAttribute("message", xmlSafe(verdict.happened));
            for (const auto& [label, words] : explain(verdict))
                xml.writeCharacters(label + ": " + xmlSafe(words) + u'\n');
            xml.writeCharacters(fill(Text::tr("To run only this: --check %1"), nameOf(verdict.check)));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }
    xml.writeEndDocument();
    return text;
}

} // namespace hl::probe
