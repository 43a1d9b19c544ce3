#pragma once

#include "senders/sender.h"

namespace hl {

// Hookledger's own event format, for in-house senders.
const Sender& genericSender();

} // namespace hl
