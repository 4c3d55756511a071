#pragma once

#include "ui/charts/draw/Lettering.h"

#include <QPicture>

#include <memory>

class QWidget;

namespace rafter {

/// A shape that the pointer can rest on.
struct Target {
    QRectF box;
    bool round = false;
    std::size_t item = 0;
    std::string tooltip;
};

/// A chart in the widget of the library that draws it. The panel shows the widget, and an export
/// records it. The chart's data must outlive it, and arrange() comes before all else.
class Figure {
public:
    virtual ~Figure() = default;

    virtual QWidget& widget() = 0;
    /// Keeps the zoom.
    virtual void arrange(QSize size) = 0;
    /// How much higher the figure would have to be to show all rows of bars.
    virtual int lackingHeight() const { return 0; }

    virtual QPicture record() = 0;

    const Lettering& lettering() const { return m_lettering; }
    /// Inside the axes.
    virtual QRectF dataArea() const = 0;
    virtual std::optional<Target> targetAt(QPointF point) const = 0;
    /// Empty if the item is out of sight.
    virtual std::optional<Target> targetOf(std::size_t item) const = 0;
    /// `selected` is by item, and empty if none is.
    virtual void setSelected(const std::vector<bool>& selected) = 0;

    /// Empty while the whole plot shows. A zoom never leaves the whole.
    virtual std::optional<Viewport> zoom() const = 0;
    virtual void setZoom(const std::optional<Viewport>& zoom) = 0;
    virtual void zoomAbout(QPointF point, double factor) = 0;
    /// Moves the view right and down, by the steps of an arrow key.
    virtual void pan(QPoint steps) = 0;
    virtual void scrollTo(std::size_t /*item*/) {}
    /// `observer` is called whenever the zoom may have changed.
    void observeZoom(std::function<void()> observer) { m_zoomed = std::move(observer); }

protected:
    Lettering m_lettering;
    std::function<void()> m_zoomed = [] {};
};

inline constexpr double zoomStep = 1.3;
inline constexpr double mostMagnification = 1000;

} // namespace rafter
