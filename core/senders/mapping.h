#pragma once

#include "senders/sender.h"

namespace hl {

// How to read a custom source's events. A place is a JSON pointer, "header:NAME", or else a fixed value.
struct Mapping {
    struct Rule {
        QString movement; // A standard movement, or the event type itself when the accounts are given.
        QString debit;    // May hold places in braces.
        QString credit;
    };
    struct Signature {
        QByteArray header;
        QByteArray prefix;
        bool isBase64 = false;
        QByteArray timestampHeader;
        QByteArray separator; // Between the timestamp and the body, in what is signed.
    };

    QStringList key; // Joined, as CloudEvents' source and id are.
    QString type;
    QString movement;
    QString amount;
    bool isInMinorUnits = false;
    QString currency;
    QString time;
    QString description;
    QMap<QString, Rule> types; // "*" stands for any other.
    std::optional<Signature> signature;

    static Mapping parse(const QByteArray& json); // Throws BadInput naming the field.
};

// What is at `place`, exactly as sent. Empty if nothing is.
QByteArray valueAt(const QString& place, const Incoming& incoming);

// Every place in a request that holds a plain value, with that value.
QMap<QString, QByteArray> placesIn(const Request& request);

// Two of these requests that look like copies of one event, yet get different keys.
std::optional<std::pair<size_t, size_t>> copiesWithDifferentKeys(const Mapping& mapping,
                                                                 const std::vector<Request>& requests);

} // namespace hl
