#include "model/export/json/MetadataJson.h"

#include "model/analysis/Filter.h"
#include "model/base/Version.h"
#include "model/export/json/JsonParts.h"
#include "model/files/Attachment.h"

namespace rafter {
namespace {

Json ownMetadata(const Run& run) {
    const auto& profile = run.profile();
    Json json{{"schema", jsonSchema},
              {"hardware", textOrNull(run.deviceLabel())},
              {"rafter_version", version()}};
    for (const auto& [key, value] : profile.capture.settings) {
        if (key.ends_with("_version") && key != "rafter_version") {
            appendMember(json, key, value);
        }
    }
    json["format"] = profile.capture.format;
    json["launches"] = countLaunches(profile, allEntries(run));
    json["duration_ns"] = run.durationNs();
    json["devices"] = devicesJson(profile);
    json["capture"] = captureJson(profile.capture);
    json["warnings"] = warningsJson(profile.warnings);
    normaliseJson(json);
    return json;
}

Result<Json> parseObject(const std::string& text, const std::filesystem::path& file) {
    constexpr int deepest = 64;
    bool tooDeep = false;
    const auto limitDepth = [&tooDeep](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
        tooDeep = tooDeep || depth > deepest;
        return !tooDeep;
    };
    auto parsed = Json::parse(text, limitDepth, false);
    if (tooDeep) {
        return fail("it is nested more than 64 levels deep", {}, file.string());
    }
    if (!parsed.is_object()) {
        return fail(parsed.is_discarded() ? "it is not valid JSON" : "it is not a JSON object",
                    R"(Metadata looks like {"dataset": "...", "purpose": "..."}.)", file.string());
    }
    return parsed;
}

} // namespace

Result<Metadata> makeMetadata(const Run& run, const std::filesystem::path& userFile) {
    auto json = ownMetadata(run);
    if (userFile.empty()) {
        return Metadata{toJsonText(std::move(json))};
    }
    const auto user = readAttachment(userFile).and_then(
        [&userFile](const std::string& text) { return parseObject(text, userFile); });
    if (!user) {
        return tl::unexpected(user.error());
    }
    Metadata metadata;
    for (const auto& [key, value] : user->items()) {
        if (value.is_primitive() && !value.is_null()) {
            metadata.userFacts.emplace_back(key, value.is_string() ? value.get<std::string>()
                                                                   : value.dump());
        }
    }
    json.update(*user, true);
    metadata.json = json.dump(2) + '\n';
    return metadata;
}

} // namespace rafter
