#include "gpu/recorder/link/RecordSettings.h"

#include "model/profile/records/Fields.h"

#include <fstream>

namespace rafter::recorder {

auto fieldsOf(records::Is<MetricRequest> auto& row) {
    return std::tie(row.set, row.names);
}
auto fieldsOf(records::Is<FilterSettings> auto& row) {
    return std::tie(row.kernelPattern, row.nameBase, row.invocationPattern, row.skip, row.count);
}
auto fieldsOf(records::Is<Settings> auto& row) {
    return std::tie(row.metrics, row.filter, row.profileFromStart, row.flushCaches, row.stepRange,
                    row.timedSteps, row.keepCounterSteps, row.method, row.budgetSeconds,
                    row.importSource);
}

Result<void> saveSettings(const std::filesystem::path& folder, const Settings& settings) {
    records::FieldWriter fields;
    fields.put(settings);
    std::ofstream file(folder / "settings", std::ios::binary);
    if (!(file << fields.bytes() << std::flush)) {
        return fail("cannot write to the temporary folder", "Free some space, or set TMPDIR.",
                    folder.string());
    }
    return {};
}

Result<Settings> loadSettings(const std::filesystem::path& folder) {
    std::ifstream file(folder / "settings", std::ios::binary);
    const std::string bytes(std::istreambuf_iterator<char>(file), {});
    records::FieldReader fields(bytes);
    auto settings = fields.take<Settings>();
    if (!fields.ok()) {
        return fail("cannot read the recorder's settings");
    }
    return settings;
}

} // namespace rafter::recorder
