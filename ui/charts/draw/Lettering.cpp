#include "ui/charts/draw/Lettering.h"

#include "ui/charts/draw/Marks.h"

#include <QPainter>

namespace rafter {
namespace {

using Mark = LegendEntry::Mark;

void drawMark(QPainter& painter, const LegendEntry& entry, const QRectF& box,
              const ChartStyle& style) {
    const auto centre = box.center();
    const Disc disc{centre, box.width() / 2};
    const auto colour = entry.colour.isValid() ? entry.colour : style.muted;
    if (entry.mark == Mark::Ring) {
        drawRing(painter, {centre, disc.radius - 0.5}, colour);
    } else if (entry.mark == Mark::Tie) {
        drawTie(painter, {centre + QPointF(0, 7), centre - QPointF(0, 6)}, style.ink, true);
    } else if (entry.mark == Mark::Box || entry.mark == Mark::ThinBox) {
        const double inset = entry.mark == Mark::ThinBox ? 2.5 : 0;
        painter.fillRect(disc.box().adjusted(0, inset, 0, -inset), colour);
        if (entry.letter != 0 && !style.compact) {
            drawLetter(painter, disc.box(), entry.letter, colour, style);
        }
    } else {
        drawDot(painter, disc, entry.mark == Mark::Size ? style.grid : colour, style,
                entry.mark == Mark::DashedDot);
    }
}

} // namespace

Lettering::Lettering(const ChartData& data, const std::vector<LegendEntry>& legend,
                     ChartStyle style, QSize size)
    : m_style(std::move(style)), m_plotArea({}, size) {
    const int side = m_style.compact || size.width() < 600 ? 6 : 18;
    m_plotArea -= QMarginsF(side, side * 0.8, side, side * 0.6);
    if (!m_style.compact && !data.title.empty()) {
        m_style.titleFont.setPixelSize(m_style.font.pixelSize() + (size.width() < 600 ? 2 : 5));
        addParagraph(QString::fromStdString(data.title), m_style.titleFont, m_style.ink, 3,
                     Qt::AlignTop);
        addParagraph(QString::fromStdString(data.subtitle), m_style.font, m_style.muted, 3,
                     Qt::AlignTop);
        m_plotArea.setTop(m_plotArea.top() + 6);
    }
    const int lines = !m_style.compact                                     ? 12
                      : size.height() < 20 * lineHeight(m_style.smallFont) ? 1
                                                                           : 2;
    m_captionBox = addParagraph(captionOf(data), m_style.smallFont, m_style.muted, lines,
                                data.empty() ? Qt::AlignVCenter : Qt::AlignBottom);
    addLegend(legend);
    m_plotArea -= m_style.compact ? QMarginsF(0, 3, 0, 1) : QMarginsF(0, 6, 0, 5);
}

QRectF Lettering::addParagraph(const QString& text, const QFont& font, const QColor& colour,
                               int mostLines, Qt::Alignment side) {
    if (text.isEmpty()) {
        return {};
    }
    const auto shown =
        fitText(font, text, m_plotArea.width() * (0.85 * mostLines + 0.14), Qt::ElideRight);
    auto box = QFontMetricsF(font).boundingRect(m_plotArea,
                                                static_cast<int>(side) | Qt::TextWordWrap, shown);
    box.setWidth(m_plotArea.width());
    m_texts.push_back({shown, font, colour, box});
    m_plotArea -=
        side == Qt::AlignTop ? QMarginsF(0, box.height(), 0, 0) : QMarginsF(0, 0, 0, box.height());
    return box;
}

void Lettering::addLegend(const std::vector<LegendEntry>& entries) {
    constexpr double gap = 4;
    const auto& font = m_style.smallFont;
    const double line = lineHeight(font) + (m_style.compact ? 1 : 4);
    QRectF box(m_plotArea.topLeft(), QSizeF(0, line));
    const double top = box.top();
    const auto take = [&box](double width) {
        box.setWidth(width);
        return std::exchange(box, box.translated(width + gap, 0));
    };
    const auto write = [&](const QString& text) {
        m_texts.push_back(
            {text, font, m_style.ink, take(textWidth(font, text)).adjusted(0, 0, gap, 0)});
    };
    for (const auto& entry : entries) {
        const auto label =
            fitText(font, QString::fromStdString(entry.label), m_plotArea.width() - 20);
        // After several lines of colours, the runs get a line of their own.
        if (box.left() + 14 + gap + textWidth(font, label) > m_plotArea.right() ||
            (entry.mark == Mark::ThinBox && box.top() > top)) {
            box.moveTopLeft({m_plotArea.left(), box.bottom()});
        }
        if (entry.mark == Mark::OccupancyRamp) {
            write(label + "  0");
            m_colourScaleBox =
                take(m_plotArea.width() < 600 ? 44 : 90).adjusted(0, line / 2 - 5, 0, 5 - line / 2);
            write("100 %");
        } else {
            m_marks.emplace_back(
                entry, take(2 * entry.radius + (entry.letter != 0 && !m_style.compact ? 2 : 0)));
            write(label);
        }
        take(m_plotArea.width() < 600 ? 2 : 10);
        m_plotArea.setTop(box.bottom());
    }
}

void Lettering::draw(QPainter& painter) const {
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& [entry, box] : m_marks) {
        drawMark(painter, entry, box, m_style);
    }
    for (const auto& [text, font, colour, box] : m_texts) {
        painter.setFont(font);
        painter.setPen(colour);
        painter.drawText(box, Qt::AlignVCenter | Qt::TextWordWrap | Qt::TextDontClip, text);
    }
}

QString captionOf(const ChartData& data) {
    QStringList notes;
    for (const auto& note : data.notes) {
        notes.push_back(QString::fromStdString(note));
    }
    return notes.join(' ');
}

} // namespace rafter
