#include "ui/look/Labels.h"

#include "ui/look/Text.h"

#include <QHelpEvent>
#include <QPainter>
#include <QStyle>
#include <QToolTip>

namespace rafter {

void setTone(QWidget* widget, const char* tone) {
    const QString value(tone);
    if (widget->property("tone") == value) {
        return;
    }
    widget->setProperty("tone", value);
    if (widget->testAttribute(Qt::WA_WState_Polished)) {
        widget->style()->unpolish(widget);
        widget->style()->polish(widget);
        widget->update();
    }
}

QLabel* plainLabel(const QString& text, const char* tone) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    setTone(label, tone);
    return label;
}

QFont scaledFont(QFont font, double factor, bool bold) {
    if (font.pointSizeF() > 0) {
        font.setPointSizeF(font.pointSizeF() * factor);
    } else {
        font.setPixelSize(qRound(font.pixelSize() * factor));
    }
    font.setBold(bold);
    return font;
}

QString elidedApart(const QString& name, const QStringList& others, const QFontMetrics& metrics,
                    int width) {
    auto elided = metrics.elidedText(name, Qt::ElideMiddle, width);
    if (elided == name) {
        return elided;
    }
    const auto head = elided.section(u'…', 0, 0);
    const auto tail = elided.section(u'…', 1);
    qsizetype shared = -1;
    for (const auto& other : others) {
        if (other != name && other.startsWith(head) && other.endsWith(tail)) {
            shared =
                std::max<qsizetype>(shared, std::ranges::mismatch(name, other).in1 - name.begin());
        }
    }
    if (shared < 0) {
        return elided;
    }
    auto from = shared;
    while (from > 0 && shared - from < head.size() / 2 && name[from - 1].isLetterOrNumber()) {
        --from;
    }
    constexpr qsizetype shortestHead = 6;
    const auto kept = head.size() / 2 < shortestHead ? 0 : head.size() / 2;
    return metrics.elidedText(from <= kept ? name : name.left(kept) + u'…' + name.mid(from),
                              Qt::ElideRight, width);
}

ElidedLabel::ElidedLabel(const char* tone) {
    setTextFormat(Qt::PlainText);
    setTone(this, tone);
}

QSize ElidedLabel::minimumSizeHint() const {
    return {std::min(sizeHint().width(), 40), fontMetrics().height()};
}

bool ElidedLabel::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip && toolTip().isEmpty() && sizeHint().width() > width()) {
        QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), plainTooltip(text()),
                           this);
        return true;
    }
    return QLabel::event(event);
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const auto area = contentsRect();
    painter.drawText(area, alignment() | Qt::TextSingleLine,
                     fontMetrics().elidedText(text(), Qt::ElideRight, area.width() + 1));
}

} // namespace rafter
