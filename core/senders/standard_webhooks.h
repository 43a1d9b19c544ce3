#pragma once

#include "domain/instant.h"
#include "domain/request.h"

#include <QByteArrayList>

// The Standard Webhooks signature, which generic sources check and the outbox makes.
namespace hl::standard_webhooks {

QByteArray newSecret();
void checkSecret(const QByteArray& secret); // Throws BadInput.

// "webhook-id", or "svix-id" for a request that uses Svix's names.
const char* idHeader(const Headers& headers);

void verify(const Request& request, const QByteArrayList& secrets, Instant arrival);

// Sets the id and timestamp, and the signature unless `secret` is empty.
void sign(Request& request, const QByteArray& id, const QByteArray& secret, Instant now);

} // namespace hl::standard_webhooks
