#include "model/profile/code/KernelCode.h"

#include "model/profile/code/Blame.h"

#include <algorithm>
#include <utility>

namespace rafter {
namespace {

/// Adds up the profiles that have the same code.
CodeProfiles pooled(CodeProfiles profiles) {
    CodeProfiles builds;
    for (auto& profile : profiles) {
        const auto same = std::ranges::find(builds, profile.code, &CodeProfile::code);
        if (profile.code.empty() || same == builds.end()) {
            builds.push_back(std::move(profile));
            continue;
        }
        same->launches += profile.launches;
        same->samplesElsewhere += profile.samplesElsewhere;
        for (std::size_t index = 0; index < profile.instructions.size(); ++index) {
            same->instructions[index].counts += profile.instructions[index].counts;
            addSamples(same->instructions[index].samples, profile.instructions[index].samples);
        }
    }
    return builds;
}

CodeProfiles mostSampledFirst(CodeProfiles profiles) {
    std::ranges::stable_sort(profiles, std::greater(), [](const CodeProfile& profile) {
        double samples = 0;
        for (const auto& instruction : profile.instructions) {
            samples += totalSamples(instruction.samples);
        }
        return samples;
    });
    return profiles;
}

} // namespace

KernelCode::KernelCode(CodeProfiles profiles)
    : m_hasLines(std::ranges::any_of(
          profiles, [](const CodeProfile& profile) { return !profile.frames.empty(); })) {
    m_decode = [profiles = std::move(profiles)]() mutable { return std::move(profiles); };
}

const Result<CodeProfiles>& KernelCode::profiles() const {
    std::call_once(m_once, [this] {
        m_profiles = std::exchange(m_decode, {})().map(pooled).map(mostSampledFirst);
        if (!m_profiles) {
            return;
        }
        for (auto& profile : *m_profiles) {
            if (!profile.code.empty()) {
                assignBlame(profile);
            }
        }
    });
    return m_profiles;
}

std::shared_ptr<const KernelCode> withoutSource(const std::shared_ptr<const KernelCode>& code) {
    if (!code || !code->hasLines() || !code->profiles()) {
        return nullptr;
    }
    auto profiles = *code->profiles();
    for (auto& profile : profiles) {
        profile.code.clear();
        profile.functions.clear();
        for (auto& file : profile.files) {
            file.text.reset();
        }
    }
    return std::make_shared<const KernelCode>(std::move(profiles));
}

} // namespace rafter
