#pragma once

#include "model/base/Units.h"
#include "ui/look/StallBar.h"

#include <QMetaType>
#include <QString>

#include <optional>

namespace rafter {

/// What one cell of any table shows. All text is plain.
struct Cell {
    /// Those of TextTable, and one more.
    enum class Tone { Plain, Muted, Good, Bad, Heading };

    QString text;
    std::optional<double> number; ///< In the base unit, for sorting and export.
    QString detail;               ///< Dimmed, after the text.
    QString tooltip;
    Tone tone = Tone::Plain;
    std::optional<double> barPct;
    std::optional<double> baselineBarPct; ///< Drawn above the other bar.
    std::vector<StallShare> stalls;
    std::vector<StallShare> baselineStalls;
    int indent = -1;            ///< The depth in a tree; -1 outside one.
    std::optional<bool> isOpen; ///< Set if the row has children.
};

/// The role under which every model gives the Cell.
inline constexpr int cellRole = Qt::UserRole;

Cell quantityCell(std::optional<double> value, Unit unit);
Cell countCell(std::optional<std::uint64_t> count);

/// A percentage over a bar.
Cell barCell(std::optional<double> pct);

/// A dash if `text` is empty.
Cell textCell(const QString& text);

/// A change in time: less is good.
Cell timeChangeCell(std::optional<double> changePct, bool significant);

/// A model's answer for `role`.
QVariant cellData(const Cell& cell, int role, bool numeric);

} // namespace rafter

Q_DECLARE_METATYPE(rafter::Cell)
