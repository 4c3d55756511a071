#include "ui/details/source/CodeView.h"

#include "ui/details/source/SyntaxColours.h"
#include "ui/look/Text.h"
#include "ui/look/Theme.h"

#include <QFontDatabase>
#include <QHelpEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QTextBlock>
#include <QToolTip>

namespace rafter {
namespace {

constexpr int heatDigits = 7;

} // namespace

CodeView::CodeView(QWidget* parent)
    : QPlainTextEdit(parent), m_margin(new QWidget(this)),
      m_colours(new SyntaxColours(document())) {
    auto fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setPointSizeF(font().pointSizeF());
    setFont(fixed);
    setFrameShape(QFrame::NoFrame);
    setLineWrapMode(NoWrap);
    setReadOnly(true);
    setTabChangesFocus(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_margin->installEventFilter(this);
    connect(this, &QPlainTextEdit::updateRequest, m_margin, qOverload<>(&QWidget::update));
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, [this] {
        markCurrentLine();
        if (!m_movingCursor) {
            emit lineChosen(currentLine());
        }
    });
}

void CodeView::setSource(const SourceText& text) {
    constexpr std::size_t longestLine = 2000;
    const QScopedValueRollback moving(m_movingCursor, true);
    QString whole;
    for (const std::string_view line : text.lines) {
        // Qt would start a new line at these, and so shift all numbers.
        whole += toQString(line.substr(0, longestLine))
                     .replace(QChar::ParagraphSeparator, ' ')
                     .replace(QChar::LineSeparator, ' ') +
                 '\n';
    }
    whole.chop(1);
    m_colours->setFileName(toQString(text.file.name));
    setPlainText(whole);
    setPlaceholderText("The profile lacks the text of " + toQString(text.file.name) + '.');
    placeMargin();
}

void CodeView::setHeat(std::map<std::uint32_t, Heat> heatByLine) {
    m_heat = std::move(heatByLine);
    m_margin->update();
}

std::uint32_t CodeView::currentLine() const {
    return static_cast<std::uint32_t>(textCursor().blockNumber()) + 1;
}

void CodeView::showLine(std::uint32_t line) {
    if (const auto block = document()->findBlockByNumber(static_cast<int>(line - 1));
        block.isValid()) {
        const QScopedValueRollback moving(m_movingCursor, true);
        setTextCursor(QTextCursor(block));
        centerCursor();
        markCurrentLine();
    }
}

void CodeView::resizeEvent(QResizeEvent* event) {
    const bool wasInSight =
        viewport()->rect().united({QPoint(), event->oldSize()}).intersects(cursorRect());
    QPlainTextEdit::resizeEvent(event);
    placeMargin();
    if (!event->oldSize().isValid() ||
        (wasInSight && event->oldSize().height() != event->size().height())) {
        centerCursor();
    }
}

void CodeView::changeEvent(QEvent* event) {
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && !document()->isEmpty()) {
        m_colours->rehighlight();
        markCurrentLine();
    }
}

bool CodeView::eventFilter(QObject* watched, QEvent* event) {
    if (watched != m_margin) {
        return QPlainTextEdit::eventFilter(watched, event);
    }
    if (event->type() == QEvent::Paint) {
        paintMargin();
    } else if (event->type() == QEvent::MouseButtonPress) {
        const auto point = static_cast<QMouseEvent*>(event)->position().toPoint();
        setTextCursor(cursorForPosition({0, point.y()}));
    } else if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const auto heat = m_heat.find(
            static_cast<std::uint32_t>(cursorForPosition({0, help->y()}).blockNumber()) + 1);
        QToolTip::showText(help->globalPos(),
                           heat == m_heat.end() ? "" : plainTooltip(heat->second.tooltip), this);
    } else {
        return false;
    }
    return true;
}

void CodeView::placeMargin() {
    const auto digits = static_cast<int>(QString::number(blockCount()).size()) + 1 + heatDigits;
    const int width =
        document()->isEmpty() ? 0 : (digits + 1) * fontMetrics().horizontalAdvance('0');
    setViewportMargins(width, 0, 0, 0);
    m_margin->setGeometry(viewport()->x() - width, viewport()->y(), width, viewport()->height());
}

void CodeView::paintMargin() {
    QPainter painter(m_margin);
    painter.setFont(font());
    painter.fillRect(m_margin->rect(), colours().window);
    const int digit = fontMetrics().horizontalAdvance('0');
    double hottest = 0;
    for (const auto& [line, heat] : m_heat) {
        hottest = std::max(hottest, heat.pct);
    }
    for (auto block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const auto place = blockBoundingGeometry(block).translated(contentOffset());
        if (place.top() > m_margin->height()) {
            break;
        }
        const QRectF row(0, place.top(), m_margin->width() - digit / 2.0,
                         fontMetrics().lineSpacing());
        const auto line = static_cast<std::uint32_t>(block.blockNumber()) + 1;
        painter.setPen(colours().muted);
        painter.drawText(row, Qt::AlignRight | Qt::AlignVCenter, QString::number(line));
        if (const auto heat = m_heat.find(line); heat != m_heat.end() && heat->second.pct > 0) {
            const QRectF cell(row.topLeft(), QSizeF(heatDigits * digit, row.height()));
            painter.fillRect(
                cell, withAlpha(colours().bad, qRound(12 + 130 * heat->second.pct / hottest)));
            painter.setPen(colours().text);
            painter.drawText(cell.adjusted(0, 0, -digit / 2.0, 0),
                             Qt::AlignRight | Qt::AlignVCenter,
                             QString::number(heat->second.pct, 'f', 1) + '%');
        }
    }
}

void CodeView::markCurrentLine() {
    QTextEdit::ExtraSelection mark{QTextCursor(textCursor().block()), {}};
    mark.format.setBackground(colours().selection);
    mark.format.setProperty(QTextFormat::FullWidthSelection, true);
    setExtraSelections(document()->isEmpty() ? QList<QTextEdit::ExtraSelection>() : QList{mark});
}

} // namespace rafter
