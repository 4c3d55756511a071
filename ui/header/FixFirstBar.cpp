#include "ui/header/FixFirstBar.h"

#include "ui/details/FindingsText.h"
#include "ui/look/Labels.h"
#include "ui/look/Text.h"
#include "ui/look/Theme.h"
#include "ui/work/ViewState.h"

#include <QPainter>
#include <QPushButton>

namespace rafter {
namespace {

constexpr std::size_t mostCards = 6;
constexpr int margin = 12;
constexpr int gap = 8;

} // namespace

class FixFirstBar::Card : public QAbstractButton {
public:
    Card(std::size_t rank, QWidget* parent) : QAbstractButton(parent), m_rank(rank) {
        setObjectName(QString("finding%1").arg(rank));
        setAttribute(Qt::WA_Hover);
        setCursor(Qt::PointingHandCursor);
        setFocusPolicy(Qt::TabFocus);
        setCheckable(true);
        hide();
    }

    void setFinding(const Finding& finding) {
        m_title = toQString(finding.title);
        m_saving = savingText(finding);
        setAccessibleName(m_title + ' ' + m_saving);
        setToolTip(plainTooltip(toQString(finding.evidence + "\n\nTry: " + finding.advice)));
        update();
    }

    QSize sizeHint() const override {
        const int height = fontMetrics().height() + 12;
        return {height + fontMetrics().horizontalAdvance(m_title + m_saving) + 2 * gap + 4, height};
    }

protected:
    void nextCheckState() override {}

    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(underMouse() || hasFocus() || isChecked() ? colours().accent
                                                                 : colours().border);
        painter.setBrush(isChecked() ? colours().selection : colours().raised);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
        const QRectF badge(5, 5, height() - 10, height() - 10);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colours().accent);
        painter.drawEllipse(badge);
        const auto text = rect().adjusted(height(), 0, -gap, 0);
        painter.setPen(colours().text);
        painter.drawText(text, Qt::AlignVCenter, m_title);
        painter.setPen(colours().good);
        painter.drawText(text, Qt::AlignVCenter | Qt::AlignRight, m_saving);
        painter.setPen(colours().surface);
        painter.setFont(scaledFont(font(), 0.88, true));
        painter.drawText(badge, Qt::AlignCenter, QString::number(m_rank));
    }

private:
    std::size_t m_rank;
    QString m_title;
    QString m_saving;
};

FixFirstBar::FixFirstBar(ViewState* state)
    : m_title(plainLabel("Fix first")),
      m_nothing(plainLabel("Nothing stands out in what this profile measures.", "muted")),
      m_more(new QPushButton(this)) {
    m_title->setParent(this);
    m_title->setFont(scaledFont(font(), 1, true));
    m_nothing->setParent(this);
    m_nothing->hide();
    setTone(m_more, "link");
    m_more->setFocusPolicy(Qt::TabFocus);
    connect(m_more, &QPushButton::clicked, this, &FixFirstBar::allWanted);
    for (std::size_t index = 0; index < mostCards; ++index) {
        connect(m_cards.emplace_back(new Card(index + 1, this)), &Card::clicked, this,
                [state, index] { state->chooseFinding(index); });
    }
    connect(state, &ViewState::notesChanged, this,
            [this, state] { showFindings(*state->notes()); });
    connect(state, &ViewState::selectionChanged, this,
            [this, state] { markChosen(state->chosenFinding()); });
    setTabOrder(m_cards.back(), m_more);
    setFixedHeight(m_cards.front()->sizeHint().height() + gap);
}

void FixFirstBar::showFindings(const RunNotes& notes) {
    const auto& findings = notes.findings;
    markChosen({});
    m_nothing->setVisible(notes.hasKernels && findings.empty());
    m_count = findings.size();
    for (std::size_t index = 0; index < std::min(m_count, mostCards); ++index) {
        m_cards[index]->setFinding(findings[index]);
    }
    placeCards();
}

void FixFirstBar::markChosen(std::optional<std::size_t> index) {
    for (std::size_t card = 0; card < mostCards; ++card) {
        m_cards[card]->setChecked(card == index);
    }
}

void FixFirstBar::resizeEvent(QResizeEvent* /*event*/) {
    placeCards();
}

void FixFirstBar::placeCards() {
    const int line = height() - gap;
    const int restWidth = fontMetrics().horizontalAdvance("00 more") + gap;
    m_title->setGeometry(margin, 0, m_title->sizeHint().width(), line);
    int left = m_title->geometry().right() + margin;
    std::size_t placed = 0;
    for (std::size_t index = 0; index < mostCards; ++index) {
        auto* card = m_cards[index];
        const int cardWidth = card->sizeHint().width();
        const int reserved = index + 1 < m_count ? restWidth : 0;
        const bool shown =
            index < m_count && placed == index && left + cardWidth + reserved + gap <= width();
        card->setGeometry(left, 0, cardWidth, line);
        card->setVisible(shown);
        left += shown ? cardWidth + gap : 0;
        placed += shown ? 1 : 0;
    }
    m_more->setText(QString("%1 more").arg(m_count - placed));
    m_more->setGeometry(left, 0, restWidth, line);
    m_more->setVisible(placed < m_count);
    m_nothing->setGeometry(left, 0, width() - left, line);
}

} // namespace rafter
