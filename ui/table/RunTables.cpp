#include "ui/table/RunTables.h"

#include "model/export/document/RunTables.h"

namespace rafter {

std::vector<RunTable> runTables(const Listing& listing) {
    const auto& run = *listing.query.run;
    std::vector<RunTable> tables;
    if (listing.comparison) {
        tables.push_back({"Category shifts",
                          toCellTable(shiftTable("Category", listing.comparison->categories))});
        tables.push_back(
            {"Range shifts", toCellTable(shiftTable("NVTX range", listing.comparison->ranges))});
    }
    tables.push_back({"Ranges", toCellTable(rangeTable(run))});
    tables.push_back({"API calls", toCellTable(apiTable(run))});
    tables.push_back({"Copies", toCellTable(transferTable(run))});
    std::erase_if(tables, [](const RunTable& made) { return made.table.rows.empty(); });
    return tables;
}

} // namespace rafter
