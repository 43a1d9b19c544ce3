#pragma once

#include "senders/sender.h"

namespace hl {

const Sender& stripeSender();

} // namespace hl
