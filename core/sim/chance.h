#pragma once

#include "domain/instant.h"

#include <random>

namespace hl {

// Seeded chance that is the same everywhere. The engine is standard; the library's distributions are not.
class Chance {
public:
    explicit Chance(quint64 seed) : m_engine(seed) {}

    quint64 bits() { return m_engine(); }
    qint64 between(qint64 least, qint64 most) { return least + qint64(bits() % quint64(most - least + 1)); }
    Duration between(Duration least, Duration most) { return Duration(between(least.count(), most.count())); }
    bool percent(int chance) { return between(0, 99) < chance; }

    template <class Items>
    auto pick(const Items& items) {
        return items.at(between(0, qint64(std::size(items)) - 1));
    }

    QByteArray letters(int count) {
        QByteArray text;
        while (text.size() < count)
            text += pick(std::string_view("0123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz"));
        return text;
    }

private:
    std::mt19937_64 m_engine;
};

} // namespace hl
