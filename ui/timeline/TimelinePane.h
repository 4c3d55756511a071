#pragma once

#include <QFrame>

namespace rafter {

class TimelineView;
class ViewState;

/// The timeline over a line that tells its colours and how to move in it.
class TimelinePane : public QFrame {
public:
    explicit TimelinePane(ViewState* state);

    TimelineView* view() const { return m_view; }

private:
    TimelineView* m_view;
};

} // namespace rafter
