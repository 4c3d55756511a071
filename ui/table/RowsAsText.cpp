#include "ui/table/RowsAsText.h"

#include "model/export/Csv.h"

#include <QAbstractItemModel>

namespace rafter {

TextTable rowsAsText(const ListedRows& rows, const std::vector<ListedRow>& lines,
                     const std::vector<Column>& columns, const std::stop_token& stop) {
    TextTable table;
    for (const auto& column : columns) {
        table.columns.push_back({column.title.toStdString(), column.numeric});
    }
    for (const auto& line : lines) {
        if (stop.stop_requested()) {
            break;
        }
        auto& texts = table.rows.emplace_back().cells;
        for (const auto& cell : cellsOf(rows, line, columns)) {
            const auto text = cell.detail.isEmpty() ? cell.text : cell.text + ' ' + cell.detail;
            texts.emplace_back(text.toStdString());
        }
    }
    return table;
}

std::string rowsAsCsv(const ListedRows& rows, const std::vector<Column>& columns) {
    const bool comparing = rows.listing->comparison != nullptr;
    std::vector<std::string> texts;
    texts.reserve(columns.size());
    for (const auto& column : columns) {
        texts.push_back(csvText(column.id.toStdString()));
    }
    texts.emplace_back(comparing ? "status,depth" : "depth");
    auto csv = csvLine(texts);
    for (const auto& line : rows.lines) {
        const auto cells = cellsOf(rows, line, columns);
        texts = {csvText(cells[0].tooltip.toStdString())};
        for (std::size_t index = 1; index < cells.size(); ++index) {
            const auto& cell = cells[index];
            const bool asNumber = columns[index].numeric || cell.tone == Cell::Tone::Muted;
            texts.push_back(asNumber ? csvNumber(cell.number) : csvText(cell.text.toStdString()));
        }
        if (comparing) {
            texts.emplace_back(statusId(rows.pairOf(line).status));
        }
        texts.push_back(std::to_string(line.depth));
        csv += csvLine(texts);
    }
    return csv;
}

std::string cellsAsCsv(const QAbstractItemModel& model) {
    std::vector<std::string> texts(model.columnCount());
    for (int column = 0; column < model.columnCount(); ++column) {
        texts[column] = csvText(model.headerData(column, Qt::Horizontal).toString().toStdString());
    }
    auto csv = csvLine(texts);
    for (int row = 0; row < model.rowCount(); ++row) {
        for (int column = 0; column < model.columnCount(); ++column) {
            const auto cell = model.index(row, column).data(cellRole).value<Cell>();
            const bool asNumber = cell.number || cell.tone == Cell::Tone::Muted;
            texts[column] = asNumber ? csvNumber(cell.number) : csvText(cell.text.toStdString());
        }
        csv += csvLine(texts);
    }
    return csv;
}

} // namespace rafter
