#include "ui/charts/draw/Lettering.h"

#include <QPainter>

#include <algorithm>

namespace rafter {
namespace {

/// Takes the room for `lines` off the top of `area`.
std::vector<TextBox> stack(const QStringList& lines, double lineHeight, QRectF& area) {
    std::vector<TextBox> boxes;
    for (const auto& line : lines) {
        boxes.push_back({line, {area.topLeft(), QSizeF(area.width(), lineHeight)}});
        area.setTop(area.top() + lineHeight);
    }
    return boxes;
}

} // namespace

Lettering::Lettering(const ChartData& data, const std::vector<LegendEntry>& legend,
                     ChartStyle style, QSize size)
    : m_style(std::move(style)), m_plotArea({}, size) {
    const int side = size.width() < 600 ? 6 : 18;
    m_plotArea -=
        m_style.compact ? QMarginsF(6, 5, 6, 3) : QMarginsF(side, side * 0.8, side, side * 0.7);
    if (!m_style.compact && !data.title.empty()) {
        addHeading(data);
    }
    addCaption(data);
    m_legend = Legend(legend, m_plotArea.topLeft(), m_plotArea.width(), m_style);
    m_plotArea.setTop(m_plotArea.top() + m_legend.height() + (m_style.compact ? 3 : 6));
}

void Lettering::addHeading(const ChartData& data) {
    const auto add = [this](const std::string& text, const QFont& font) {
        return stack(wrapText(font, QString::fromStdString(text), m_plotArea.width()).mid(0, 3),
                     lineHeight(font) + 1, m_plotArea);
    };
    m_title = add(data.title, m_style.titleFont);
    m_subtitle = add(data.subtitle, m_style.font);
    m_plotArea.setTop(m_plotArea.top() + 8);
}

void Lettering::addCaption(const ChartData& data) {
    const auto& font = m_style.smallFont;
    auto lines = wrapText(font, captionOf(data), m_plotArea.width());
    const int most = !m_style.compact ? 12 : m_plotArea.height() < 20 * lineHeight(font) ? 1 : 2;
    if (lines.size() > most) {
        const auto rest = lines.mid(most - 1).join(' ');
        lines.resize(most);
        lines.back() = fitText(font, rest, m_plotArea.width(), Qt::ElideRight);
    }
    const double line = lineHeight(font) + (m_style.compact ? 0 : 1);
    const double height = static_cast<double>(lines.size()) * line;
    auto area = m_plotArea;
    area.setTop(data.empty() ? area.center().y() - height / 2 : area.bottom() - height);
    m_plotArea.setBottom(area.top() - (m_style.compact || lines.empty() ? 1 : 6));
    m_caption = stack(lines, line, area);
}

bool Lettering::isOnCaption(QPointF point) const {
    return std::ranges::any_of(m_caption,
                               [&](const TextBox& line) { return line.box.contains(point); });
}

void Lettering::draw(QPainter& painter) const {
    const auto drawAll = [&](const std::vector<TextBox>& lines, const QFont& font,
                             const QColor& colour) {
        for (const auto& line : lines) {
            drawText(painter, line, font, colour);
        }
    };
    painter.setRenderHint(QPainter::Antialiasing);
    drawAll(m_title, m_style.titleFont, m_style.ink);
    drawAll(m_subtitle, m_style.font, m_style.muted);
    m_legend.draw(painter, m_style);
    drawAll(m_caption, m_style.smallFont, m_style.muted);
}

QString captionOf(const ChartData& data) {
    QStringList notes;
    for (const auto& note : data.notes) {
        notes.push_back(QString::fromStdString(note));
    }
    return notes.join(' ');
}

} // namespace rafter
