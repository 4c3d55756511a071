#pragma once

#include "model/query/RunNotes.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace rafter {

class ViewState;

/// The run's findings that would save the most, as many as fit on one line.
class FixFirstBar : public QWidget {
    Q_OBJECT

public:
    explicit FixFirstBar(ViewState* state);

signals:
    void allWanted();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    class Card;

    void showFindings(const RunNotes& notes);
    void markChosen(std::optional<std::size_t> index);
    void placeCards();

    QLabel* m_title;
    QLabel* m_nothing;
    QPushButton* m_more;
    std::vector<Card*> m_cards;
    std::size_t m_count = 0;
};

} // namespace rafter
