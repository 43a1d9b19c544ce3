#include "probe/probe.h"

#include "http/server.h"
#include "intake/replay.h"
#include "probe/events.h"
#include "probe/exchange.h"

namespace hl::probe {

using namespace std::chrono_literals;

namespace {
constexpr int raceRounds = 5;
constexpr int raceCopies = 8;
constexpr auto longestRun = 5min;

struct Judgement {
    Result result = Result::NotChecked;
    QString happened;
};

Judgement notChecked(const QString& why) {
    return {Result::NotChecked, why};
}

class Prober {
public:
    Prober(const Plan& plan, const Progress& stillWanted) : m_events(plan), m_exchange(plan, stillWanted) {}

    Verdict run(Check check) {
        static constexpr std::array methods{
            &Prober::firstDelivery,      &Prober::repeat,          &Prober::concurrentDuplicates,
            &Prober::freshTimestamp,     &Prober::hangUpThenRetry, &Prober::repeatIsSuccess,
            &Prober::sameKeyOtherAmount, &Prober::missingKey,      &Prober::badSignature,
            &Prober::staleSignature,     &Prober::outOfOrder};
        static constexpr std::array needEffects{
            Check::Repeat,          Check::ConcurrentDuplicates, Check::FreshTimestamp,
            Check::HangUpThenRetry, Check::SameKeyOtherAmount,   Check::OutOfOrder};
        const Instant started = systemNow();
        Judgement judgement = notChecked(Text::tr("It needs a first delivery that works."));
        if (m_isWorking && !m_exchange.seesEffects() && std::ranges::count(needEffects, check) > 0)
            judgement = notChecked(Text::tr("It needs a way to see effects: an address or a command."));
        else if (m_isWorking || check == Check::FirstDelivery)
            judgement = (this->*methods.at(size_t(check)))();
        m_doublesRepeats = m_doublesRepeats || (check == Check::Repeat && judgement.result == Result::Fail);
        const bool follows =
            m_doublesRepeats && check != Check::OutOfOrder && std::ranges::count(needEffects, check) > 0;
        return {check,
                judgement.result,
                judgement.happened,
                m_exchange.takeBeats(),
                systemNow() - started,
                follows ? Check::Repeat : check};
    }

private:
    // A payment, and the effects before anything was sent.
    struct Trial : Payment {
        qint64 before = 0;
    };

    Trial begin() {
        const Payment payment = m_events.fresh();
        return {payment, m_exchange.seesEffects() ? m_exchange.readEffects(payment.id) : 0};
    }
    static QString label(const Trial& trial, const QString& words) {
        return fill("%1 …%2", words, trial.key.right(6));
    }

    qint64 change(const Trial& trial, bool shouldMove, std::optional<qint64> wanted) {
        if (!m_exchange.seesEffects())
            return 0;
        const qint64 moved = m_exchange.settledChange(trial.id, trial.before, shouldMove);
        m_exchange.note(effectsLane, fill(Text::tr("Moved by %1"), effectText(moved)),
                        wanted.value_or(moved) == moved ? Tone::Good : Tone::Bad);
        return moved;
    }

    Judgement onlyOnce(const Trial& trial, const QString& replies) {
        const qint64 moved = change(trial, true, m_step);
        if (moved == m_step)
            return {Result::Pass, fill(Text::tr("%1 It took effect once."), replies)};
        return {Result::Fail,
                fill(Text::tr("%1 The effects of payment %2 moved by %3, and one payment moves them by %4."),
                     replies, trial.id, effectText(moved), effectText(m_step))};
    }

    // As a sender would: again after a failure, a few times.
    http::Response sendUntilAccepted(const Request& request, const QString& words) {
        http::Response response = m_exchange.send(request, words);
        for (int retry = 1; retry <= 3 && !response.isSuccess() && response.status != 0; ++retry) {
            m_exchange.pause(m_exchange.quietTime() * retry);
            response = m_exchange.send(request, Text::tr("Retry"));
        }
        return response;
    }

    static QString got(const QString& what, const http::Response& response) {
        return fill(Text::tr("%1 got: %2."), what, describeResponse(response).trimmed()).replace("..", ".");
    }

    // Sends a payment, lets it settle, and then sends what `second` makes of it.
    Judgement twice(const std::function<std::optional<Request>(const Trial&, const Request& first)>& second,
                    const QString& words, const QString& whyNot = {}) {
        const Trial trial = begin();
        const Request first = m_events.first(trial);
        if (!second(trial, first))
            return notChecked(whyNot);
        m_exchange.send(first, label(trial, Text::tr("Payment")));
        change(trial, true, m_step);
        return onlyOnce(trial, got(Text::tr("The second copy"),
                                   m_exchange.send(second(trial, first).value_or(first), words)));
    }

    Judgement firstDelivery() {
        const Trial trial = begin();
        const http::Response response =
            m_exchange.send(m_events.first(trial), label(trial, Text::tr("Payment")));
        if (response.status == 0)
            throw BadInput(fill(Text::tr("The endpoint cannot be reached: %1."), response.error));
        const QString reply = got(Text::tr("It"), response);
        if (!response.isSuccess())
            return {Result::Fail,
                    response.status / 100 == 3
                        ? reply + Text::tr(" Senders do not follow redirects, and nor does the probe.")
                        : reply};
        m_step = change(trial, true, {});
        m_isWorking = m_step != 0 || !m_exchange.seesEffects();
        if (!m_isWorking)
            return {Result::Fail,
                    fill(Text::tr("%1 The effects of payment %2 did not move."), reply, trial.id)};
        return {Result::Pass, m_step != 0 ? fill(Text::tr("%1 One payment moves the effects by %2."), reply,
                                                 effectText(m_step))
                                          : reply + Text::tr(" Its effect was not looked at.")};
    }

    Judgement repeat() {
        return twice([](const Trial&, const Request& first) { return first; },
                     Text::tr("The same bytes again"));
    }

    Judgement freshTimestamp() {
        return twice(
            [this](const Trial& trial, const Request&) { return m_events.sentLater(trial); },
            Text::tr("Again, with a later delivery time"),
            Text::tr("These requests carry no delivery time. For your own body, give the pointer to it."));
    }

    Judgement sameKeyOtherAmount() {
        return twice([this](const Trial& trial, const Request&) { return m_events.withOtherAmount(trial); },
                     Text::tr("The same key, another amount"),
                     Text::tr("It needs the pointer to your body's amount."));
    }

    Judgement concurrentDuplicates() {
        for (int round = 1; round <= raceRounds; ++round) {
            const Trial trial = begin();
            const Request request = m_events.first(trial);
            const auto replies = m_exchange.sendTogether(
                request, raceCopies, label(trial, fill(Text::tr("%1 copies at once of"), raceCopies)));
            const auto accepted = std::ranges::count_if(replies, &http::Response::isSuccess);
            if (accepted == 0)
                sendUntilAccepted(request, Text::tr("Retry"));
            if (Judgement judgement = onlyOnce(trial, fill(Text::tr("In round %1, %2 of %3 copies got a 2xx."),
                                                           round, accepted, raceCopies));
                judgement.result == Result::Fail)
                return judgement;
        }
        return {Result::Pass, fill(Text::tr("Each of %1 payments, sent %2 times at once, took effect once."),
                                   raceRounds, raceCopies)};
    }

    // The retry waits for the first copy to finish, so that a race is not blamed on the hang-up.
    Judgement hangUpThenRetry() {
        const Trial trial = begin();
        m_exchange.sendAndHangUp(m_events.first(trial), label(trial, Text::tr("Payment")));
        m_exchange.pause(m_exchange.quietTime());
        return onlyOnce(
            trial, got(Text::tr("The retry"), sendUntilAccepted(m_events.first(trial), Text::tr("Retry"))));
    }

    Judgement repeatIsSuccess() {
        const Trial trial = begin();
        const Request request = m_events.first(trial);
        m_exchange.send(request, label(trial, Text::tr("Payment")));
        change(trial, true, m_step);
        const http::Response response = m_exchange.send(request, Text::tr("The same bytes again"));
        change(trial, false, {});
        return {response.isSuccess() ? Result::Pass : Result::Fail, got(Text::tr("The repeat"), response)};
    }

    Judgement mustRefuse(std::optional<Request> (Events::*make)(const Payment&) const, const QString& words,
                         const QString& whyNot, bool mayIgnore) {
        const Trial trial = begin();
        const std::optional<Request> request = (m_events.*make)(trial);
        if (!request)
            return notChecked(whyNot);
        const http::Response response = m_exchange.send(*request, words);
        const qint64 moved = change(trial, false, 0);
        const QString reply = got(Text::tr("It"), response);
        if (moved != 0)
            return {Result::Fail, fill(Text::tr("%1 The effects moved by %2."), reply, effectText(moved))};
        if (response.isSuccess() && mayIgnore && m_exchange.seesEffects())
            return {Result::Pass, reply + Text::tr(" It had no effect.")};
        return {response.status >= 400 ? Result::Pass : Result::Fail, reply};
    }

    Judgement missingKey() {
        return mustRefuse(&Events::withoutKey, Text::tr("Payment with no key"),
                          Text::tr("This sender's signature covers the key, so it cannot be left out."), false);
    }
    Judgement badSignature() {
        return mustRefuse(&Events::forged, Text::tr("Signed with another secret"),
                          Text::tr("No secret was given, so nothing is signed."), true);
    }
    Judgement staleSignature() {
        return mustRefuse(&Events::stale, Text::tr("Signed two hours ago"),
                          Text::tr("These requests have no signed time."), true);
    }

    // The same two events in their usual order say what the end should be.
    Judgement outOfOrder() {
        const Trial usual = begin();
        const std::optional<Request> usualRefund = m_events.refund(usual);
        if (!usualRefund)
            return notChecked(Text::tr("It needs a refund, which cannot be made from your own body."));
        m_exchange.send(m_events.first(usual), label(usual, Text::tr("Payment")));
        change(usual, true, m_step);
        if (const http::Response response = m_exchange.send(*usualRefund, Text::tr("Its refund"));
            !response.isSuccess())
            return notChecked(got(Text::tr("Even after its payment, a refund"), response));
        const qint64 wanted = change(usual, false, {});

        const Trial trial = begin();
        const Request refund = m_events.refund(trial).value_or(Request());
        const http::Response early = m_exchange.send(refund, Text::tr("A refund, before its payment"));
        m_exchange.pause(m_exchange.quietTime());
        m_exchange.send(m_events.first(trial), label(trial, Text::tr("Payment")));
        if (!early.isSuccess()) {
            m_exchange.pause(m_exchange.quietTime());
            if (const http::Response retried = sendUntilAccepted(refund, Text::tr("The refund's retry"));
                !retried.isSuccess())
                return {Result::Fail, got(Text::tr("Even once its payment had come, the refund"), retried)};
        }
        const qint64 moved = change(trial, wanted != 0, wanted);
        return {moved == wanted ? Result::Pass : Result::Fail,
                fill(Text::tr("%1 The effects moved by %2, and by %3 in the usual order."),
                     got(Text::tr("The early refund"), early), effectText(moved), effectText(wanted))};
    }

    Events m_events;
    Exchange m_exchange;
    qint64 m_step = 0;
    bool m_isWorking = false;
    bool m_doublesRepeats = false;
};
} // namespace

std::vector<Verdict> runProbe(const Plan& plan, const std::function<void(const Verdict&)>& reached,
                              const Progress& progress) {
    if (!plan.mayBeRemote && !http::isLoopback(plan.url.host()))
        throw BadInput(fill(Text::tr("%1 is not this machine, and the probe sends made-up payments. If it is "
                                     "yours and holds no real money, give --allow-remote."),
                            plan.url.host()));
    if (!plan.effectsUrl.isEmpty() && !plan.effectsCommand.isEmpty())
        throw BadInput(Text::tr("Give an address or a command for the effects, not both."));
    constexpr auto total = qint64(namesOf(Check()).size());
    qint64 done = 0;
    const auto deadline = std::chrono::steady_clock::now() + longestRun;
    Prober prober(plan, [&](qint64, qint64) {
        progress(done, total);
        if (std::chrono::steady_clock::now() > deadline)
            throw BadInput(Text::tr(
                "The endpoint is too slow: the probe stops after five minutes. Run one check at a time."));
    });
    std::vector<Verdict> verdicts;
    for (; done < total; ++done) {
        const bool isWanted = plan.only.empty() || std::ranges::count(plan.only, Check(done)) > 0;
        if (!isWanted && done > 0)
            continue;
        // Every other check learns from the first delivery, so its failure is always told.
        Verdict verdict = prober.run(Check(done));
        if (isWanted || verdict.result == Result::Fail) {
            if (reached)
                reached(verdict);
            verdicts.push_back(std::move(verdict));
        }
    }
    return verdicts;
}

} // namespace hl::probe
