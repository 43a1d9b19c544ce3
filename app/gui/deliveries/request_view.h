#pragma once

#include "gui/session/session.h"
#include "gui/widgets/parts.h"

#include <QTabBar>

namespace hl::gui {

// One delivery's bytes: formatted, raw, its headers, what differs from the first copy, and our reply.
class RequestView : public QWidget {
public:
    explicit RequestView(Session& session);
    void showDelivery(DeliveryId id);

private:
    void saveBody();

    Session* m_session;
    Query m_query;
    Query m_saving;
    DeliveryId m_delivery = 0;
    QTabBar* m_tabs = identified(new QTabBar, "requestTabs", Text::tr("Parts of the request"));
    QPlainTextEdit* m_text = codeView("requestText", Text::tr("The request"));
    QStringList m_texts;
};

} // namespace hl::gui
