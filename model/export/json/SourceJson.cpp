#include "model/export/json/SourceJson.h"

#include "model/export/json/JsonParts.h"

namespace rafter {
namespace {

void addCodeValues(Json& json, const SourceListing& listing, const StallSamples& samples,
                   const StallSamples& caused, const InstructionCounts& counts) {
    json["samples"] = totalSamples(samples);
    json["cost_samples"] = std::round(totalSamples(caused));
    json["instructions"] = counts.executed;
    json["thread_instructions"] = counts.threadsExecuted;
    json["wasted_sectors"] = counts.wastedSectors();
    json["bank_conflicts"] = counts.bankConflicts();
    auto& stalls = json["stalls"] = Json::object();
    for (std::size_t reason = 0; reason < stallCount; ++reason) {
        if (const double count =
                std::round((listing.charging == Charging::ToCause ? caused : samples)[reason]);
            count > 0) {
            appendMember(stalls, stallReasons()[reason].id, count);
        }
    }
}

Json placeJson(const SourceProfile& profile, LinePlace place) {
    auto json = jsonObject(14);
    json["file"] = place.file == none ? Json() : Json(profile.files()[place.file].file.name);
    json["line"] = place.file == none ? Json() : Json(place.line);
    return json;
}

Json sassJson(const SourceListing& listing) {
    auto rows = Json::array();
    const auto& builds = listing.profile.builds();
    for (std::size_t build = 0; build < builds.size(); ++build) {
        for (std::size_t index = 0; index < builds[build].instructions.size(); ++index) {
            const auto& instruction = builds[build].instructions[index];
            auto json = placeJson(listing.profile,
                                  listing.profile.placeOf(build, instruction, listing.charging));
            json["build"] = build;
            json["offset"] = index * instructionBytes;
            json["text"] = listing.instructionText(build, index);
            addCodeValues(json, listing, instruction.samples, instruction.caused,
                          instruction.counts);
            rows.push_back(std::move(json));
        }
    }
    return rows;
}

Json sourceKernelJson(const SourceListing& listing) {
    const auto& profile = listing.profile;
    auto kernel = jsonObject(8);
    kernel["name"] = profile.kernel().name;
    kernel["short_name"] = profile.kernel().shortName;
    kernel["launches"] = profile.launches();
    kernel["samples"] = profile.samples();
    kernel["instructions"] = profile.whole().counts.executed;
    kernel["notes"] = profile.notes();
    kernel["lines"] = jsonArray(listing.allLines(), [&](const LineCost* line) {
        const auto& file = profile.files()[line->place.file];
        auto json = placeJson(profile, line->place);
        json["text"] = file.lines.empty() ? Json() : Json(profile.textOf(line->place));
        json["library"] = file.file.fromLibrary;
        json["cause"] = textOrNull(causeOfCost(line->cost, profile.whole()));
        addCodeValues(json, listing, line->samples, line->cost.caused, line->cost.counts);
        return json;
    });
    if (listing.withInstructions || kernel["lines"].empty()) {
        kernel["sass"] = sassJson(listing);
    }
    return kernel;
}

} // namespace

std::string toSourceJson(std::span<const SourceListing> listings) {
    auto json = jsonObject(2);
    json["schema"] = jsonSchema;
    json["kernels"] = jsonArray(listings, sourceKernelJson);
    return toJsonText(std::move(json));
}

} // namespace rafter
