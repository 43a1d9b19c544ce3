#include "store/schema.h"

#include "domain/text.h"
#include "store/database.h"

#include <QMap>

namespace hl {

const std::vector<FactTable>& factTables() {
    const auto integer = [](const std::string& name) { return name + " INTEGER NOT NULL"; };
    const auto text = [](const std::string& name) { return name + " TEXT NOT NULL"; };
    static const std::vector<FactTable> tables{
        {"chain",
         {integer("recorded_at"), integer("entries"), integer("voids"), integer("requests"), integer("posted"),
          integer("noted"), integer("held"), integer("duplicates"), integer("mismatches"), integer("messages"),
          integer("sent"), integer("dead"), integer("concerns"), integer("decisions"), "hash BLOB NOT NULL"},
         {"position"}},
        {"setting", {text("name"), integer("changed_at"), "value TEXT"}, {"name, position"}, false},
        {"dictionary", {integer("id"), text("label"), "content BLOB NOT NULL"}, {"id"}},
        {"delivery",
         {integer("id"), integer("received_at"), text("source"), text("key"), "type TEXT", text("origin"),
          text("outcome"), "repeats INTEGER", integer("status"), "reply TEXT", integer("dictionary"),
          "request BLOB NOT NULL"},
         {"id"}},
        {"event", {text("source"), text("key"), integer("delivery")}, {"source, key"}, false, true},
        {"claim",
         {integer("line"), integer("delivery"), text("kind"), integer("subject"), text("type"),
          text("movement"), text("debit"), text("credit"), integer("amount"), text("currency"), integer("at"),
          integer("stated_at"), "note TEXT", "aliases BLOB"},
         {"position, line"}},
        {"account", {integer("id"), text("name"), text("currency")}, {"id", "name, currency"}},
        {"entry",
         {integer("id"), integer("recorded_at"), integer("effective_at"), "description TEXT", "source TEXT",
          "subject INTEGER", "type TEXT", "movement TEXT", "delivery INTEGER", "person TEXT", "reason TEXT",
          "voids INTEGER CHECK (voids < id)", "replaces INTEGER"},
         {"id", "voids"}},
        {"posting",
         {integer("entry"), integer("line"), integer("account"), "amount INTEGER NOT NULL CHECK (amount <> 0)"},
         {"entry, line"}},
        {"message", {integer("entry"), "id BLOB NOT NULL"}, {"entry"}},
        {"attempt",
         {integer("entry"), text("step"), integer("number"), integer("failures"), "destination TEXT",
          "status INTEGER", "detail TEXT", "due_at INTEGER"},
         {"entry, position"},
         false},
        {"mailbox", {text("message"), integer("entry")}, {"message"}, false, true},
        {"concern", {integer("id"), text("kind"), "delivery INTEGER", "entry INTEGER", text("detail")}, {"id"}},
        // SQLite 3.40's integrity check misreads a table whose last column is in its key, unless all are.
        {"wait", {integer("token"), integer("concern")}, {"token, concern, position"}, false},
        {"decision", {integer("concern"), text("action"), "person TEXT", "note TEXT"}, {"concern"}, false},
        {"close",
         {text("action"), integer("through"), text("person"), "note TEXT", "head BLOB NOT NULL"},
         {"position"}},
        {"marker", {text("purpose")}, {"position"}},
        {"reported",
         {integer("token"), text("type"), text("movement"), integer("entry")},
         {"token, type, movement"},
         false,
         true},
    };
    return tables;
}

namespace {

using Statements = QMap<QString, QString>; // By the name of what each creates.

// REPLACE deletes without firing delete triggers, so each unique key also gets a guard on insert.
void addFactTable(const FactTable& table, Statements& all) {
    const QString name = table.name.c_str();
    QStringList columns{"position INTEGER NOT NULL"};
    for (const std::string& column : table.columns)
        columns << column.c_str();
    const QString primaryKey = table.keys.front().c_str();
    const bool hasRowId = columns.contains(primaryKey + " INTEGER NOT NULL");
    all[name] = fill("CREATE TABLE %1 (\n  %2,\n  PRIMARY KEY (%3)\n) STRICT%4", name, columns.join(",\n  "),
                     primaryKey, hasRowId ? "" : ", WITHOUT ROWID");

    QStringList clashes;
    for (const std::string& each : table.keys) {
        const QString key = each.c_str();
        const QStringList parts = key.split(", ");
        QStringList equal;
        for (const QString& part : parts)
            equal << fill("%1 = NEW.%1", part);
        clashes << fill("EXISTS (SELECT 1 FROM %1 WHERE %2)", name, equal.join(" AND "));
        if (key != primaryKey) {
            const QString index = fill("%1_unique_%2", name, parts.join(u'_'));
            all[index] =
                fill("CREATE UNIQUE INDEX %1 ON %2 (%3) WHERE %4 IS NOT NULL", index, name, key, parts[0]);
        }
    }
    const QString refuse = fill("RAISE(FAIL, '%1 is append-only')", name);
    const auto addTrigger = [&](const QString& verb, const QString& when, const QString& action) {
        const QString trigger = fill("%1_guards_%2", name, verb.toLower());
        all[trigger] =
            fill("CREATE TRIGGER %1 BEFORE %2 ON %3%4 BEGIN SELECT %5; END", trigger, verb, name, when, action);
    };
    addTrigger("UPDATE", {}, refuse);
    addTrigger("DELETE", {}, refuse);
    addTrigger("INSERT", " WHEN " + clashes.join(" OR "), table.ignoresRepeats ? "RAISE(IGNORE)" : refuse);
}

Statements makeStatements() {
    Statements all;
    for (const FactTable& table : factTables())
        addFactTable(table, all);
    for (const QString sql : {
             "CREATE INDEX delivery_repeats ON delivery (repeats) WHERE repeats IS NOT NULL",
             "CREATE INDEX entry_void_order ON entry (id) WHERE voids IS NOT NULL",
             "CREATE INDEX concern_delivery ON concern (delivery) WHERE delivery IS NOT NULL",
             "CREATE INDEX concern_entry ON concern (entry) WHERE entry IS NOT NULL",

             // Derived from the facts, and checked against them by verify.
             "CREATE TABLE summary (level INTEGER NOT NULL, block INTEGER NOT NULL, effective_from INTEGER NOT "
             "NULL,"
             " totals BLOB, lines BLOB) STRICT",
             "CREATE INDEX summary_order ON summary (level, block, effective_from)",
             "CREATE TABLE subject (token INTEGER NOT NULL, position INTEGER NOT NULL,"
             " PRIMARY KEY (token, position)) STRICT, WITHOUT ROWID",
             "CREATE TABLE alias (token INTEGER PRIMARY KEY) STRICT",
             "CREATE TABLE indexed_through (name TEXT PRIMARY KEY, position INTEGER NOT NULL) STRICT",
             "CREATE TABLE queue (entry INTEGER PRIMARY KEY, due_at INTEGER NOT NULL) STRICT",
             "CREATE INDEX queue_due ON queue (due_at)",

             // Anyone can send these, so they are capped and kept outside the chain.
             "CREATE TABLE rejection (id INTEGER PRIMARY KEY, recorded_at INTEGER NOT NULL, source TEXT,"
             " origin TEXT NOT NULL, status INTEGER NOT NULL, cause TEXT NOT NULL, head BLOB, body BLOB,"
             " body_size INTEGER NOT NULL) STRICT",
             "CREATE INDEX rejection_time ON rejection (recorded_at)",

             "CREATE VIEW journal AS SELECT entry.id AS entry, recorded_at, effective_at, description, voids,"
             " account.name AS account, currency, amount FROM entry JOIN posting ON posting.entry = entry.id"
             " JOIN account ON account.id = posting.account",
         })
        all[sql.section(u' ', 2, 2)] = sql;
    return all;
}

const Statements& schemaStatements() {
    static const Statements all = makeStatements();
    return all;
}

} // namespace

void createSchema(Database& database) {
    for (const bool tables : {true, false})
        for (const QString& sql : schemaStatements())
            if (sql.startsWith("CREATE TABLE") == tables)
                database.run(sql.toStdString());
    database.run("PRAGMA application_id = " + std::to_string(applicationId));
    database.run("PRAGMA user_version = " + std::to_string(formatVersion));
}

std::vector<std::string> alteredSchemaParts(Database& database) {
    Statements missing = schemaStatements();
    std::vector<std::string> altered;
    for (Rows rows = database.query("SELECT name, type, sql FROM sqlite_schema"); rows.next();) {
        const QString expected = missing.take(rows.text(0));
        if (expected.isEmpty() ? rows.text(1) == "trigger" : expected != rows.text(2))
            altered.push_back(rows.text(0).toStdString());
    }
    for (auto name = missing.keyBegin(); name != missing.keyEnd(); ++name)
        altered.push_back(name->toStdString());
    return altered;
}

} // namespace hl
