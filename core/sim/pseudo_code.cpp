#include "sim/pseudo_code.h"

namespace hl::sim {

std::vector<CodeLine> pseudoCode(HandlerKind handler) {
    using enum Stage;
    const CodeLine begin{Begin, "BEGIN"};
    const CodeLine key{Key, Text::tr("  INSERT the sender's key (unique)")};
    const CodeLine write{Write, Text::tr("  if new: INSERT entry, message")};
    const CodeLine writeAlone{Write, Text::tr("  if new: INSERT entry")};
    const CodeLine commit{Commit, "COMMIT"};
    const CodeLine reply{Reply, Text::tr("reply 200")};
    const CodeLine relay{Publish, Text::tr("relay: lease, send, mark as sent")};
    switch (handler) {
    case HandlerKind::Naive:
        return {begin, {Write, Text::tr("  INSERT entry, message; no key"), true}, commit, reply, relay};
    case HandlerKind::CheckThenAct:
        return {{Check, Text::tr("if SELECT finds the key: reply 200"), true},
                begin,
                {Write, Text::tr("  INSERT entry, message")},
                commit,
                {SaveKey, Text::tr("INSERT the key"), true},
                reply,
                relay};
    case HandlerKind::HashKey:
        return {begin, {Key, Text::tr("  INSERT hash(request) (unique)"), true}, write, commit, reply, relay};
    case HandlerKind::ErrorOnDuplicate:
        return {begin, key, write, commit, {Reply, Text::tr("reply 200 if new, else 500"), true}, relay};
    case HandlerKind::SendBeforeCommit:
        return {begin, key, writeAlone, {Mail, Text::tr("  if new: send the message"), true}, commit, reply};
    case HandlerKind::SendAfterCommit:
        return {begin, key, writeAlone, commit, {Mail, Text::tr("if new: send the message"), true}, reply};
    case HandlerKind::EditInPlace:
        return {begin, key, {Write, Text::tr("  INSERT entry, or UPDATE it to 0"), true}, commit, reply, relay};
    case HandlerKind::Safe:
        break;
    }
    return {begin, key, write, commit, {Reply, Text::tr("reply with the first copy's 200")}, relay};
}

QString describeHandler(HandlerKind handler) {
    const std::array descriptions{Text::tr("Hookledger's own handler and relay"),
                                  Text::tr("The tutorial: receive, update, 200"),
                                  Text::tr("Looks the key up, works, then saves the key"),
                                  Text::tr("Its key is a hash of the whole request"),
                                  Text::tr("Answers a repeat with 500"),
                                  Text::tr("Sends its message inside the transaction"),
                                  Text::tr("Sends its message afterwards, with no outbox"),
                                  Text::tr("Undoes by overwriting")};
    return descriptions.at(size_t(handler));
}

} // namespace hl::sim
