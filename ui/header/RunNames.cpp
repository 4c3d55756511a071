#include "ui/header/RunNames.h"

#include "ui/look/Labels.h"
#include "ui/look/Text.h"
#include "ui/look/Theme.h"

#include <QPainter>

namespace rafter {
namespace {

constexpr QStringView arrow = u" → ";

QString captureText(const Run& run) {
    const auto& capture = run.profile().capture;
    auto text = run.label() + "\nformat: " + capture.format;
    for (const auto& [key, value] : capture.settings) {
        text.append("\n").append(key).append(": ").append(value);
    }
    return toQString(text);
}

} // namespace

QString fittedNames(QStringList names, const QFontMetrics& metrics, int width) {
    if (names.size() < 2) {
        return metrics.elidedText(names.value(0), Qt::ElideMiddle, width);
    }
    const int room = width - metrics.horizontalAdvance(arrow.toString());
    if (metrics.horizontalAdvance(names[0] + names[1]) > room) {
        // The words that both end in tell nothing apart.
        auto shared = std::mismatch(names[0].crbegin(), names[0].crend(), names[1].crbegin(),
                                    names[1].crend())
                          .first -
                      names[0].crbegin();
        while (shared > 0 && names[0].at(names[0].size() - shared).isLetterOrNumber()) {
            --shared;
        }
        if (shared > 0 && shared < std::min(names[0].size(), names[1].size())) {
            names = {names[0].chopped(shared), names[1].chopped(shared)};
        }
    }
    const auto fit = [&](const QString& name, const QString& other) {
        const int share = std::max(room / 2, room - metrics.horizontalAdvance(other));
        return elidedApart(name, {other}, metrics, share);
    };
    return QStringList{fit(names[0], names[1]), fit(names[1], names[0])}.join(arrow);
}

void RunNames::setRuns(const Run& run, const Run* baseline) {
    m_names.clear();
    m_devices.clear();
    QStringList captures;
    for (const auto* shown : {baseline, &run}) {
        if (shown != nullptr) {
            const auto& device = shown->deviceLabel();
            m_names << toQString(shown->label());
            m_devices << (device.empty() ? "Unknown GPU" : toQString(device));
            captures << captureText(*shown);
        }
    }
    m_devices.removeDuplicates();
    setAccessibleName(m_names.join(arrow));
    setAccessibleDescription(m_devices.join(arrow));
    setToolTip(plainTooltip(captures.join("\n\n")));

    constexpr int narrowest = 200;
    constexpr int rounding = 4;
    const QFontMetrics nameMetrics(nameFont());
    const int whole = rounding + std::max(nameMetrics.horizontalAdvance(m_names.join(arrow)),
                                          fontMetrics().horizontalAdvance(m_devices.join(arrow)));
    setMinimumSize(std::min(whole, narrowest), nameMetrics.height() + fontMetrics().height());
    setMaximumWidth(whole);
    update();
}

QFont RunNames::nameFont() const {
    return scaledFont(font(), 1.2, true);
}

void RunNames::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setPen(colours().muted);
    painter.drawText(rect(), Qt::AlignBottom | Qt::TextSingleLine,
                     fittedNames(m_devices, painter.fontMetrics(), width()));
    painter.setFont(nameFont());
    painter.setPen(colours().text);
    painter.drawText(rect(), Qt::AlignTop | Qt::TextSingleLine,
                     fittedNames(m_names, painter.fontMetrics(), width()));
}

} // namespace rafter
