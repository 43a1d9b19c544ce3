#pragma once

#include "domain/source.h"
#include "gui/widgets/parts.h"

#include <QFormLayout>

namespace hl::gui {

// The rows of a form that set up one source.
class SourceFields : public QObject {
public:
    // With `existing`, the name and the kind cannot be changed. No name in `others` is suggested.
    SourceFields(QFormLayout& form, const std::optional<Source>& existing,
                 const std::vector<Source>& others = {});

    [[nodiscard]] Source source() const; // Throws BadInput.

    // What the user's secrets folder should hold now; empty to leave it as it is.
    [[nodiscard]] std::optional<QByteArrayList> secrets() const;

private:
    enum Signing : quint8 { Unsigned, Saved, Environment };

    void offerOptions(QFormLayout& form);

    Source m_start;
    bool m_hadSavedSecret;
    QMap<QString, QLineEdit*> m_options;
    QLineEdit* m_name = field("sourceName", Text::tr("Source name"));
    QComboBox* m_kind;
    QComboBox* m_signing = choice("signing", Text::tr("Signature"),
                                  {Text::tr("None: only programs on this machine can post"),
                                   Text::tr("Check with a secret kept on this machine"),
                                   Text::tr("Check with a secret in an environment variable")});
    QLineEdit* m_secret = field("secret", Text::tr("Secret"));
    QLineEdit* m_accounts = field("accountNames", Text::tr("Account names"),
                                  Text::tr("Optional renaming, as in Income:Sales=Income:Web"));
};

} // namespace hl::gui
