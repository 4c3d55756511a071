#include "model/import/formats/summary_csv/Metadata.h"

#include "model/base/Utf8.h"
#include "model/import/shared/bytes/Input.h"
#include "model/import/shared/text/Encoding.h"
#include "model/import/shared/text/JsonRecord.h"
#include "model/import/shared/text/Numeral.h"

namespace rafter::summary_csv {
namespace {

std::optional<text::JsonRecord> readObject(const std::filesystem::path& path) {
    const auto input = Input::open(path);
    const auto bytes = input.and_then([](const auto& opened) { return opened->whole(); });
    std::string storage;
    return bytes ? text::JsonText(text::decode(*bytes, storage)).recordAt(0) : std::nullopt;
}

} // namespace

void applyMetadata(const std::filesystem::path& csv, Profile& profile) {
    constexpr std::size_t longestValue = 200;
    std::error_code ignored;
    const auto path = csv.parent_path() / "METADATA.json";
    if (csv.empty() || !std::filesystem::is_regular_file(path, ignored)) {
        return;
    }
    const auto metadata = readObject(path);
    if (!metadata) {
        profile.warnings.push_back({"unreadable_metadata",
                                    "The METADATA.json beside the file is not a JSON object, and "
                                    "was left out."});
        return;
    }
    for (std::size_t member = 0; member < metadata->keys.size(); ++member) {
        const auto& key = metadata->keys[member];
        const auto value = printableUtf8(metadata->values[member]);
        if (text::isMissing(value) || value.size() > longestValue || value.starts_with('{') ||
            value.starts_with('[')) {
            continue;
        }
        if (key == "hardware" && profile.devices.size() == 1 && profile.devices[0].name.empty()) {
            profile.devices[0].name = value;
        } else if (key.ends_with("_version")) {
            profile.capture.settings.try_emplace(printableUtf8(key), value);
        }
    }
}

} // namespace rafter::summary_csv
