#pragma once

#include "domain/typed_time.h"
#include "store/chain.h"
#include "store/store.h"

#include <QCommandLineParser>

namespace hl::cli {

enum ExitStatus : quint8 { Fine = 0, FoundSomething = 1, BadUsage = 2 };

// A parsed command line. Every getter throws BadInput naming what is wrong.
class Arguments {
public:
    explicit Arguments(const QCommandLineParser& parser) : m_parser(&parser) {}

    [[nodiscard]] QString positional(qsizetype index) const {
        return m_parser->positionalArguments().value(index);
    }
    [[nodiscard]] QString file() const { return positional(0); }
    [[nodiscard]] qint64 numberAt(qsizetype index) const { return toNumber(positional(index)); }

    [[nodiscard]] bool has(const QString& option) const { return m_parser->isSet(option); }
    [[nodiscard]] QString text(const QString& option) const { return m_parser->value(option); }
    [[nodiscard]] QStringList texts(const QString& option) const { return m_parser->values(option); }
    [[nodiscard]] QString required(const QString& option) const;
    [[nodiscard]] qint64 number(const QString& option) const { return toNumber(text(option)); }
    [[nodiscard]] QByteArray secret(const QString& option) const; // Empty if the option is not given.

    [[nodiscard]] KnownAt knownAt(Store& store, const QString& option = "known-at") const;
    [[nodiscard]] Moment moment(Store& store, const QString& option = "known-at") const;
    [[nodiscard]] std::optional<Instant> time(Store& store, const QString& option) const;
    [[nodiscard]] Instant effectiveThrough(Store& store) const {
        return time(store, "effective-through").value_or(endOfTime);
    }

private:
    static qint64 toNumber(const QString& text);
    const QCommandLineParser* m_parser;
};

struct Command {
    QString name;     // One word, or two for a command in a family.
    QString operands; // "FILE ENTRY"; optional ones in brackets.
    QString summary;
    QString details;
    QList<QCommandLineOption> options;
    std::function<ExitStatus(const Arguments&)> run;
    bool needsFonts = false; // It may write a PDF.
};
using Commands = std::vector<Command>;

QCommandLineOption knownAtOption();
QCommandLineOption effectiveThroughOption();
QCommandLineOption jsonOption();
QCommandLineOption byOption();

Commands attentionCommands();
Commands backupCommands();
Commands balanceCommands();
Commands changesCommands();
Commands closeCommands();
Commands deliveriesCommands();
Commands demoCommands();
Commands importCommands();
Commands initCommands();
Commands journalCommands();
Commands manualCommands();
Commands outboxCommands();
Commands probeCommands();
Commands reconcileCommands();
Commands replayCommands();
Commands reportCommands();
Commands serveCommands();
Commands simulateCommands();
Commands sourceCommands();
Commands statementCommands();
Commands traceCommands();
Commands verifyCommands();

} // namespace hl::cli
