#pragma once

#include "model/base/Result.h"
#include "model/base/Units.h"

#include <QString>

#include <cstdint>
#include <filesystem>

namespace rafter {

inline QString toQString(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

std::filesystem::path toPath(const QString& path);
QString fromPath(const std::filesystem::path& path);

/// formatQuantity() for Qt.
QString quantityText(std::optional<double> value, Unit unit);

/// A point in time, to `stepNs`, in the unit that suits `largestNs`: "12.345 ms".
QString clockText(std::int64_t timeNs, std::int64_t stepNs, std::int64_t largestNs);

/// "1 kernel", "1,200 launches".
QString countText(std::uint64_t count, const QString& one, const QString& many);

QString capitalised(QString text);

/// Whether `text` holds every word of `search`, in any case.
bool holdsWords(const QString& text, const QString& search);

/// The error as sentences.
QString errorText(const Error& error);

/// A tooltip that shows `text` as it is, wrapped, and cut if it would fill the screen.
QString plainTooltip(const QString& text);

/// `text` for a menu, a tab or a button, where a lone "&" would mark a shortcut.
QString plainMenuText(QString text);

} // namespace rafter
