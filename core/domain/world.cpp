#include "domain/world.h"

#include <QRandomGenerator>
#include <QtEndian>

namespace hl {

Instant systemNow() {
    return std::chrono::floor<Duration>(std::chrono::system_clock::now());
}

quint64 systemRandom() {
    thread_local QRandomGenerator generator = QRandomGenerator::securelySeeded();
    return generator.generate64();
}

QByteArray World::newId() const {
    QByteArray id(16, Qt::Uninitialized);
    qToBigEndian(random(), id.data());
    qToBigEndian(random(), id.data() + 8);
    return id;
}

} // namespace hl
