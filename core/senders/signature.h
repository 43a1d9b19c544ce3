#pragma once

#include "domain/instant.h"
#include "domain/request.h"

#include <QByteArrayList>

#include <functional>

namespace hl {

// The checks that signature schemes share. Each throws a 401 Rejection naming the part that failed.

QByteArray requireHeader(const Headers& headers, const char* name);

void requireMatch(const QByteArrayList& offered, const QByteArrayList& secrets,
                  const std::function<QByteArray(const QByteArray& secret)>& signatureWith,
                  const char* hint = "");

// The time and the signatures in a header such as "t=1,v1=a,v1=b".
std::pair<QByteArray, QByteArrayList> timedSignatures(const Headers& headers, const char* name, char separator,
                                                      const QByteArray& timeLabel,
                                                      const QByteArray& signatureLabel);

// Call it after requireMatch, so that "too old" tells the user that the secret is right.
void requireFresh(const QByteArray& unixSeconds, Instant arrival, bool futurePasses,
                  qint64 toleranceSeconds = 300);

} // namespace hl
