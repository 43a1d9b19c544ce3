#pragma once

#include "store/chain.h"
#include "store/store.h"

namespace hl {

// What a person should know before closing the books through this day. Throws Refusal if it cannot be closed.
QStringList warningsBeforeClosing(Store& store, QDate lastDay, const Moment& moment);

} // namespace hl
