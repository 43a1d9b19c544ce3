#pragma once

#include "domain/table.h"

#include <QButtonGroup>
#include <QWidget>

namespace hl::gui {

// A row of counts that are also a filter. The first tile is the sum of the others.
class CountTiles : public QWidget {
public:
    CountTiles(const QString& allTitle, const std::vector<Badge>& badges, std::function<void()> changed);

    void setCounts(const std::vector<qint64>& counts);
    [[nodiscard]] std::optional<int> chosen() const; // Empty for all.
    void chooseAll();

private:
    QButtonGroup m_group;
};

} // namespace hl::gui
