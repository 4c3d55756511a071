#include "ui/timeline/TimelinePainter.h"

#include "ui/look/Text.h"

#include <QPaintEngine>
#include <QPainter>

#include <cmath>

namespace rafter {
namespace {

constexpr double textInset = 4;
/// How much colour the faded launches keep, and the least that anything present gets.
constexpr double fadedStrength = 0.22;
constexpr double leastStrength = 0.55;

QRgb mixed(QRgb colour, QRgb ground, double share) {
    const auto weight = qRound(share * 16);
    const auto mix = [weight](int over, int under) { return under + (over - under) * weight / 16; };
    return qRgb(mix(qRed(colour), qRed(ground)), mix(qGreen(colour), qGreen(ground)),
                mix(qBlue(colour), qBlue(ground)));
}

/// 1, 2 or 5 times a power of ten, and at least `leastNs`.
double tickStepNs(double leastNs) {
    const double power = std::pow(10, std::floor(std::log10(std::max(leastNs, 1.0))));
    return power * (leastNs <= power       ? 1
                    : leastNs <= 2 * power ? 2
                    : leastNs <= 5 * power ? 5
                                           : 10);
}

} // namespace

/// One frame.
class TimelinePainter::Pass {
public:
    Pass(const TimelinePainter& owner, QPainter& painter, const QRectF& area, const Colours& scheme,
         const TimelineFrame& frame)
        : m_owner(owner), m_scene(owner.scene()), m_painter(painter), m_scheme(scheme),
          m_frame(frame), m_area(area), m_plot(owner.plotArea(area)),
          m_isRaster(painter.paintEngine()->type() == QPaintEngine::Raster),
          m_row(std::max(
                    qRound(m_plot.width() * (m_isRaster ? painter.deviceTransform().m11() : 1)), 1),
                1, QImage::Format_RGB32),
          m_endLane(
              std::min(m_scene.lanes().size(),
                       frame.firstLane + static_cast<std::size_t>(std::max(
                                             m_plot.height() / owner.m_laneHeight + 0.01, 0.0)))) {}

    void paint() {
        paintRuler();
        for (auto lane = m_frame.firstLane; lane < m_endLane; ++lane) {
            paintName(lane);
            paintLane(lane);
        }
        paintStretch();
        paintFocus();
    }

private:
    struct Pixel {
        float covered = 0;
        float most = 0;
        QRgb colour = 0;
    };

    /// From 0 to 1 over the zoom, and beyond.
    double shareAt(std::int64_t timeNs) const {
        return static_cast<double>(timeNs - m_frame.zoom.startNs) / m_frame.zoom.durationNs();
    }
    double xOf(std::int64_t timeNs) const {
        return m_plot.left() + std::clamp(shareAt(timeNs), 0.0, 1.0) * m_plot.width();
    }
    double topOf(std::size_t lane) const {
        return m_plot.top() + (static_cast<double>(lane) - static_cast<double>(m_frame.firstLane)) *
                                  m_owner.m_laneHeight;
    }
    QRectF rectOf(Interval time, std::size_t lane) const {
        return {QPointF(xOf(time.startNs), topOf(lane) + 1),
                QPointF(xOf(time.endNs), topOf(lane + 1))};
    }

    void paintRuler() {
        const auto& metrics = m_owner.m_metrics;
        const auto originNs = m_scene.extent().startNs;
        const double nsPerPixel = m_frame.zoom.durationNs() / m_plot.width();
        const auto stepNs = static_cast<std::int64_t>(
            tickStepNs(metrics.horizontalAdvance("0000.000 ms") * nsPerPixel));
        m_painter.setPen(m_scheme.muted);
        for (auto tickNs = (m_frame.zoom.startNs - originNs + stepNs - 1) / stepNs * stepNs;
             originNs + tickNs <= m_frame.zoom.endNs; tickNs += stepNs) {
            const double x = xOf(originNs + tickNs);
            const auto text = clockText(tickNs, stepNs, m_frame.zoom.endNs - originNs);
            m_painter.fillRect(QRectF(x, m_area.top() + 3, 1, m_plot.top() - m_area.top() - 3),
                               m_scheme.border);
            if (x + textInset + metrics.horizontalAdvance(text) <= m_plot.right()) {
                m_painter.drawText(QPointF(x + textInset, m_area.top() + 2 + metrics.ascent()),
                                   text);
            }
        }
    }

    void paintName(std::size_t lane) {
        const auto& lanes = m_scene.lanes();
        if (lane != m_frame.firstLane && lanes[lane].band == lanes[lane - 1].band) {
            return;
        }
        const auto& band = m_scene.bands()[lanes[lane].band];
        m_painter.fillRect(QRectF(m_area.left(), topOf(lane), m_area.width(), 1), m_scheme.border);
        m_painter.setPen(band.rank     ? m_scheme.accent
                         : band.isHost ? m_scheme.muted
                                       : m_scheme.text);
        m_painter.drawText(
            QPointF(m_area.left() + 2 * textInset, topOf(lane) + 2 + m_owner.m_metrics.ascent()),
            m_owner.m_metrics.elidedText(band.name, Qt::ElideMiddle,
                                         m_owner.m_namesWidth - 2 * textInset));
    }

    void paintLane(std::size_t index) {
        const auto& lane = m_scene.lanes()[index];
        const double resolutionNs = m_frame.zoom.durationNs() / m_row.width();
        const auto boxes = lane.boxes.within(m_frame.zoom, resolutionNs);
        const auto* marked = m_frame.highlight && m_frame.highlight->contains(index)
                                 ? &m_frame.highlight->at(index)
                                 : nullptr;
        const bool isHost = m_scene.bands()[lane.band].isHost;
        const double strength = marked ? fadedStrength : isHost ? 0.55 : 1;
        m_row.fill(m_scheme.surface);
        shade(boxes, strength, leastStrength);
        if (marked) {
            shade(marked->within(m_frame.zoom, resolutionNs), 1, 1);
        }
        paintRow(rectOf(m_frame.zoom, index));
        for (const auto& box : boxes) {
            paintLabel(box, index);
        }
    }

    /// Gives each pixel the colour that covers most of it, the paler the less of it is covered.
    void shade(std::span<const TimelineBox> boxes, double strength, double least) {
        const int width = m_row.width();
        m_pixels.assign(width, {});
        Pixel* const pixels = m_pixels.data();
        for (const auto& box : boxes) {
            const double left = std::clamp(shareAt(box.time.startNs) * width, 0.0, width - 0.01);
            double right = std::clamp(shareAt(box.time.endNs) * width, left + 0.001, 1.0 * width);
            // A seam, so that neighbours of one colour can be counted.
            right -= right - left > 5 ? 1 : 0;
            const double density = qAlpha(box.colour) / 255.0;
            for (auto x = static_cast<int>(left); x < right; ++x) {
                const auto part = static_cast<float>(
                    (std::min(right, x + 1.0) - std::max(left, 1.0 * x)) * density);
                pixels[x].covered += part;
                if (part > pixels[x].most) {
                    pixels[x].most = part;
                    pixels[x].colour = box.colour;
                }
            }
        }
        auto* row = reinterpret_cast<QRgb*>(m_row.bits());
        const auto ground = m_scheme.surface.rgb();
        for (int x = 0; x < width; ++x) {
            if (pixels[x].covered > 0) {
                row[x] =
                    mixed(pixels[x].colour, ground,
                          strength * std::lerp(least, 1.0, std::min<double>(pixels[x].covered, 1)));
            }
        }
    }

    /// A picture is far quicker than rectangles, but blurs in a vector file.
    void paintRow(const QRectF& place) {
        if (m_isRaster) {
            m_painter.drawImage(place, m_row);
            return;
        }
        const double pixel = place.width() / m_row.width();
        for (int begin = 0, end = 1; begin < m_row.width(); ++end) {
            const auto colour = m_row.pixel(begin, 0);
            if (end == m_row.width() || m_row.pixel(end, 0) != colour) {
                if (colour != m_scheme.surface.rgb()) {
                    m_painter.fillRect(QRectF(place.left() + begin * pixel, place.top(),
                                              (end - begin) * pixel, place.height()),
                                       QColor(colour));
                }
                begin = end;
            }
        }
    }

    void paintLabel(const TimelineBox& box, std::size_t lane) {
        constexpr int roomStep = 12;
        constexpr int narrowest = 36;
        constexpr int widest = 720;
        constexpr qsizetype mostLabels = 20'000;
        const double left = xOf(box.time.startNs);
        const double right = xOf(box.time.endNs);
        const int room =
            std::min(static_cast<int>(right - left - 2 * textInset) / roomStep * roomStep, widest);
        if (room < narrowest) {
            return;
        }
        auto& labels = m_owner.m_labels;
        if (labels.size() > mostLabels) {
            labels.clear();
        }
        const auto name = m_scene.nameOf(box);
        auto& label =
            labels[{QByteArray(name.data(), std::min<qsizetype>(std::ssize(name), widest)), room}];
        if (label.text().isEmpty()) {
            label.setTextFormat(Qt::PlainText);
            label.setText(m_owner.m_metrics.elidedText(
                toQString(name.substr(0, widest)).simplified(), Qt::ElideRight, room));
        }
        const auto under = m_row.pixel(
            static_cast<int>(((left + right) / 2 - m_plot.left()) / m_plot.width() * m_row.width()),
            0);
        m_painter.setPen(qGray(under) > 140 ? QColor(0x14181d) : QColor(0xf6f7f9));
        m_painter.drawStaticText(QPointF(std::round(left + textInset), topOf(lane) + 2), label);
    }

    void paintStretch() {
        if (!m_frame.stretch) {
            return;
        }
        const double left = xOf(m_frame.stretch->startNs);
        const double right = xOf(m_frame.stretch->endNs);
        const double height = topOf(m_endLane) - m_plot.top();
        const auto veil = withAlpha(m_scheme.surface, 160);
        m_painter.fillRect(QRectF(m_plot.left(), m_plot.top(), left - m_plot.left(), height), veil);
        m_painter.fillRect(QRectF(right, m_plot.top(), m_plot.right() - right, height), veil);
        m_painter.fillRect(
            QRectF(left, m_area.top(), std::max(right - left, 1.0), m_plot.top() - m_area.top()),
            withAlpha(m_scheme.accent, 60));
    }

    void paintFocus() {
        const auto lane = m_frame.focus ? m_scene.laneOf(*m_frame.focus) : std::nullopt;
        if (!lane) {
            return;
        }
        m_painter.setPen(QPen(m_scheme.text, 1.5));
        m_painter.setBrush(Qt::NoBrush);
        const auto outline = [this](const TimelineBox& box, std::size_t in) {
            const auto rect = rectOf(box.time, in);
            if (in >= m_frame.firstLane && in < m_endLane && rect.right() > m_plot.left() &&
                rect.left() < m_plot.right()) {
                m_painter.drawRect(rect);
            }
            return QPointF(rect.left(),
                           std::clamp(rect.center().y(), m_plot.top(), m_plot.bottom()));
        };
        const auto tip = outline(*m_frame.focus, *lane);
        const auto call = m_scene.callOf(*m_frame.focus);
        const auto callLane = call ? m_scene.laneOf(*call) : std::nullopt;
        const double tipShare = shareAt(m_frame.focus->time.startNs);
        if (!callLane || tipShare < 0 || shareAt(call->time.startNs) > 1) {
            return;
        }
        const QLineF shaft(tip, outline(*call, *callLane));
        m_painter.setRenderHint(QPainter::Antialiasing);
        m_painter.drawLine(shaft);
        for (const double turn : {-25, 25}) {
            m_painter.drawLine(QLineF::fromPolar(8, shaft.angle() + turn).translated(tip));
        }
    }

    const TimelinePainter& m_owner;
    const TimelineScene& m_scene;
    QPainter& m_painter;
    const Colours& m_scheme;
    const TimelineFrame& m_frame;
    QRectF m_area;
    QRectF m_plot;
    bool m_isRaster;
    QImage m_row; ///< One lane, one pixel high.
    std::size_t m_endLane;
    std::vector<Pixel> m_pixels;
};

TimelinePainter::TimelinePainter(std::shared_ptr<const TimelineScene> scene, const QFont& font)
    : m_scene(std::move(scene)), m_font(font), m_metrics(font),
      m_laneHeight(std::ceil(m_metrics.height()) + 3) {
    for (const auto& band : m_scene->bands()) {
        m_namesWidth = std::max(m_namesWidth, m_metrics.horizontalAdvance(band.name));
    }
    m_namesWidth =
        std::ceil(std::min(m_namesWidth, 26 * m_metrics.averageCharWidth()) + 4 * textInset);
}

double TimelinePainter::wholeHeight() const {
    return m_laneHeight * static_cast<double>(m_scene->lanes().size() + 1);
}

QRectF TimelinePainter::plotArea(const QRectF& area) const {
    return area.adjusted(m_namesWidth, m_laneHeight, -textInset, 0);
}

void TimelinePainter::paint(QPainter& painter, const QRectF& area, const Colours& scheme,
                            const TimelineFrame& frame) const {
    if (!(frame.zoom.durationNs() > 0) || plotArea(area).width() < 1) {
        return;
    }
    painter.save();
    painter.setFont(m_font);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform, false);
    Pass(*this, painter, area, scheme, frame).paint();
    painter.restore();
}

} // namespace rafter
