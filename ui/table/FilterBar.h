#pragma once

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;

namespace rafter {

class FilterBox;
class ViewState;

/// The controls above the table: which launches it lists, and how it groups them.
class FilterBar : public QWidget {
    Q_OBJECT

public:
    explicit FilterBar(ViewState* state);

    void focusText();

    /// Shows a button for `action` while it is enabled.
    void addButton(QAction* action);

signals:

    /// Enter or Down was pressed in the text.
    void left();

private:
    void offerChoices();
    void showChoices();
    void takeFilter();

    ViewState* m_state;
    QLineEdit* m_text;
    QLabel* m_groupLabel;
    QComboBox* m_groupBy;
    FilterBox* m_range;
    FilterBox* m_operator;
    FilterBox* m_category;
};

} // namespace rafter
