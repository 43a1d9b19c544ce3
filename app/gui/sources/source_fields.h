#pragma once

#include "domain/source.h"
#include "gui/widgets/parts.h"

#include <QFormLayout>

namespace hl::gui {

// The rows of a form that set up one source.
class SourceFields : public QObject {
public:
    // With `existing`, only the signing can be changed.
    SourceFields(QFormLayout& form, const std::optional<Source>& existing);

    [[nodiscard]] Source source() const; // Throws BadInput.

    // What the user's secrets folder should hold now; empty to leave it as it is.
    [[nodiscard]] std::optional<QByteArrayList> secrets() const;

private:
    enum Signing : quint8 { Unsigned, Saved, Environment };

    bool m_hadSavedSecret;
    QLineEdit* m_name = field("sourceName", Text::tr("Source name"));
    QComboBox* m_kind;
    QComboBox* m_signing = choice("signing", Text::tr("Signature"),
                                  {Text::tr("None: only programs on this machine can post"),
                                   Text::tr("Check with a secret kept on this machine"),
                                   Text::tr("Check with a secret in an environment variable")});
    QLineEdit* m_secret = field("secret", Text::tr("Secret"));
};

} // namespace hl::gui
