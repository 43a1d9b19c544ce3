#include "gui/sources/source_fields.h"

#include "ledger/setup.h"
#include "senders/sender.h"

namespace hl::gui {

namespace {
QString freeName(const QString& kind, const std::vector<Source>& others) {
    const QString usual = kind == "generic" ? "shop" : kind;
    QString name = usual;
    for (int number = 2; std::ranges::count(others, name, &Source::name) > 0; ++number)
        name = usual + asText(number);
    return name;
}
} // namespace

SourceFields::SourceFields(QFormLayout& form, const std::optional<Source>& existing,
                           const std::vector<Source>& others)
    : m_start(existing.value_or(Source{freeName("generic", others), "generic", false})),
      m_hadSavedSecret(existing && existing->isSigned && existing->secretVariables.isEmpty()),
      m_kind(choice("sourceKind", Text::tr("Kind of sender"), senderKinds())) {
    const Source& start = m_start;
    m_name->setText(start.name);
    m_name->setEnabled(!existing);
    m_kind->setCurrentText(start.kind);
    m_kind->setEnabled(!existing);
    form.addRow(Text::tr("Source"), row({{m_name, 1}, muted(Text::tr("of kind")), m_kind}));
    form.addRow(Text::tr("Signature"), m_signing);
    form.addRow(Text::tr("Secret"), m_secret);
    form.addRow(Text::tr("Account names"), m_accounts);
    m_accounts->setText(start.accountPairs().join("; "));
    offerOptions(form);

    const auto adapt = [this] {
        const int signing = m_signing->currentIndex();
        const QString saved = m_hadSavedSecret ? Text::tr("Leave empty to keep the present one")
                                               : Text::tr("whsec_…; two, with a space, while you roll one");
        m_secret->clear();
        m_secret->setEnabled(signing != Unsigned);
        m_secret->setEchoMode(signing == Saved ? QLineEdit::Password : QLineEdit::Normal);
        m_secret->setPlaceholderText(
            std::array{QString(), saved, QString("STRIPE_SECRET")}.at(size_t(signing)));
    };
    connect(m_signing, &QComboBox::currentIndexChanged, this, adapt);
    connect(m_kind, &QComboBox::currentTextChanged, this, [this, &form, others](const QString& kind) {
        offerOptions(form);
        if (!m_name->isModified())
            m_name->setText(freeName(kind, others));
        if (kind == "custom")
            m_signing->setCurrentIndex(Unsigned); // Until its mapping has a signature.
        else if (kind != "generic" && m_signing->currentIndex() == Unsigned)
            m_signing->setCurrentIndex(Saved);
    });
    if (start.isSigned)
        m_signing->setCurrentIndex(m_hadSavedSecret ? Saved : Environment);
    adapt();
    m_secret->setText(start.secretVariables.join(u' '));
}

void SourceFields::offerOptions(QFormLayout& form) {
    for (QLineEdit* old : std::exchange(m_options, {}))
        form.removeRow(old);
    if (!senderKinds().contains(m_kind->currentText()))
        return;
    for (const SourceOption& option : senderOf(m_kind->currentText()).options()) {
        QLineEdit* value = m_options[option.name] = field("option", option.name, option.description);
        value->setObjectName(option.name);
        value->setToolTip(plainTip(option.description));
        value->setText(m_start.options.value(option.name));
        form.addRow(option.name.left(1).toUpper() + option.name.mid(1).replace(u'-', u' '), value);
    }
}

Source SourceFields::source() const {
    const int signing = m_signing->currentIndex();
    Source made{m_name->text().trimmed(), m_kind->currentText(), signing != Unsigned,
                signing == Environment ? m_secret->text().split(u' ', Qt::SkipEmptyParts) : QStringList()};
    for (auto option = m_options.begin(); option != m_options.end(); ++option)
        if (const QString value = option.value()->text().trimmed(); !value.isEmpty())
            made.options[option.key()] = value;
    made.accounts = Source::parseAccounts(m_accounts->text().trimmed().split(u';', Qt::SkipEmptyParts));
    made.mapping = m_start.mapping;
    checkSource(made);
    if (made.isSigned && m_secret->text().trimmed().isEmpty() && (signing == Environment || !m_hadSavedSecret))
        throw BadInput(signing == Saved
                           ? Text::tr("Paste the signing secret that the sender shows for this endpoint.")
                           : Text::tr("Give the name of the environment variable."));
    for (const QByteArray& secret : secrets().value_or(QByteArrayList()))
        senderOf(made.kind).checkSecret(secret);
    return made;
}

std::optional<QByteArrayList> SourceFields::secrets() const {
    if (m_signing->currentIndex() != Saved)
        return m_hadSavedSecret ? std::optional(QByteArrayList()) : std::nullopt;
    const QByteArray typed = m_secret->text().simplified().toUtf8();
    return typed.isEmpty() ? std::nullopt : std::optional(typed.split(' '));
}

} // namespace hl::gui
