#include "gui/probe/probe_form.h"

#include "http/client.h"
#include "senders/data_file.h"
#include "senders/sender.h"

#include <QFileDialog>
#include <QFormLayout>
#include <QSettings>

namespace hl::gui {

ProbeForm::ProbeForm(QPushButton* run)
    : m_kind(choice("probeKind", Text::tr("Kind of sender"), senderKinds())) {
    m_kind->removeItem(m_kind->findText("custom"));
    m_kind->setCurrentText(QSettings().value("probe/kind", "generic").toString());
    connect(m_kind, &QComboBox::currentTextChanged, this,
            [](const QString& kind) { QSettings().setValue("probe/kind", kind); });
    for (QLineEdit* each : {m_url, m_effects, m_body, m_key, m_amount, m_time}) {
        const QString key = "probe/" + each->objectName();
        each->setText(QSettings().value(key).toString());
        connect(each, &QLineEdit::editingFinished, this, [=, this] {
            const bool mayHoldPassword =
                each->text().contains(u'@') || (each == m_effects && m_effectsBy->currentIndex() != Address);
            QSettings().setValue(key, mayHoldPassword ? QString() : each->text());
        });
        connect(each, &QLineEdit::returnPressed, run, &QPushButton::click);
    }
    const auto adapt = [this] {
        m_effects->setEnabled(m_effectsBy->currentIndex() != Unseen);
        m_effects->setPlaceholderText(std::array{
            Text::tr("http://127.0.0.1:3000/credits?id={id}, which answers with a count or a balance"),
            Text::tr("psql -Atc \"SELECT count(*) FROM credits WHERE payment = '$HOOKLEDGER_ID'\""),
            Text::tr("Only replies are checked")}
                                          .at(size_t(m_effectsBy->currentIndex())));
        for (QLineEdit* pointer : {m_key, m_amount, m_time})
            pointer->setEnabled(!m_body->text().isEmpty());
    };
    connect(m_effectsBy, &QComboBox::currentIndexChanged, this, adapt);
    connect(m_body, &QLineEdit::textChanged, this, adapt);
    adapt();
    const auto browse = [this] {
        if (const QString path = QFileDialog::getOpenFileName(this, Text::tr("Choose an event"));
            !path.isEmpty())
            m_body->setText(path);
    };

    auto* form = new QFormLayout;
    form->setContentsMargins(16, 10, 16, 10);
    form->setHorizontalSpacing(12);
    form->addRow(Text::tr("Endpoint"), row({{m_url, 3}, m_kind, {m_secret, 1}, run}));
    form->addRow(Text::tr("Effects"), row({m_effectsBy, {m_effects, 1}, m_remote}));
    form->addRow(Text::tr("Own event"), row({{m_body, 2},
                                             button("browse", Text::tr("Browse…"), browse),
                                             {m_key, 1},
                                             {m_amount, 1},
                                             {m_time, 1}}));
    setLayout(form);
    setFocusProxy(m_url);
}

probe::Plan ProbeForm::plan() const {
    probe::Plan plan{.url = http::parseUrl(m_url->text()),
                     .mayBeRemote = m_remote->isChecked(),
                     .kind = m_kind->currentText(),
                     .secret = m_secret->text().trimmed().toUtf8()};
    if (m_effectsBy->currentIndex() != Unseen)
        (m_effectsBy->currentIndex() == Address ? plan.effectsUrl : plan.effectsCommand) =
            m_effects->text().trimmed();
    if (!m_body->text().trimmed().isEmpty()) {
        plan.body = DataField::contentsOf(m_body->text().trimmed());
        plan.keyPointers = m_key->text().split(u' ', Qt::SkipEmptyParts);
        plan.amountPointer = m_amount->text().trimmed();
        plan.timePointer = m_time->text().trimmed();
    }
    return plan;
}

} // namespace hl::gui
