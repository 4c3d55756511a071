#pragma once

#include "model/query/Listing.h"

#include <QDialog>

class QTreeWidget;
class QTreeWidgetItem;

namespace rafter {

/// A searchable list of every column that the run can fill, its raw counters included.
class ColumnChooser : public QDialog {
    Q_OBJECT

public:
    ColumnChooser(const Query& query, QStringList shownIds, QWidget* parent);

signals:
    /// After each tick, so that the table follows at once.
    void chosen(const QStringList& ids);

private:
    void listColumns(const Query& query);
    void showTicks();
    void search(const QString& text);
    void takeTick(const QTreeWidgetItem* item);

    QTreeWidget* m_list;
    QStringList m_ids;
};

} // namespace rafter
