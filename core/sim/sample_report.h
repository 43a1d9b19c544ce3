#pragma once

#include "senders/sender.h"

namespace hl {

// What Stripe would report of the sample shop, in the form of its balance history.
class SampleReport {
public:
    explicit SampleReport(Instant end) : m_end(end) {}

    void note(const Draft& event) { m_events.emplace(std::pair(event.at, event.movement), event); }
    void forget(const Draft& event) { m_events.erase({event.at, event.movement}); }
    [[nodiscard]] QByteArray csv() const;

private:
    Instant m_end;
    std::map<std::pair<Instant, QByteArray>, Draft> m_events;
};

} // namespace hl
