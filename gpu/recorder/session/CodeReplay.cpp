#include "gpu/recorder/session/CodeReplay.h"

#include "model/profile/code/Cubin.h"

#include <algorithm>
#include <fstream>
#include <numeric>

namespace rafter::recorder {

namespace {

constexpr std::uintmax_t largestSourceBytes = 4 << 20;

using CodeSamples = std::vector<CodeSample>;

/// Launches the kernel under the probe, and restores the memory.
Result<CodeSamples> observe(Counters& counters, const Call& call, CodeProbe& probe) {
    if (const auto started = probe.start(); !started) {
        return tl::unexpected(started.error());
    }
    auto launched = counters.launch(call);
    auto samples = probe.stop();
    return counters.restoreMemory().and_then([&] { return launched; }).and_then([&] {
        return samples;
    });
}

Result<CodeSamples> sampleAndCount(Gpu& gpu, Counters& counters, const Call& call) {
    if (auto saved = counters.saveMemory(); !saved) {
        return tl::unexpected(saved.error());
    }
    const auto counter = gpu.codeCounter(call.context, call.device);
    const auto sampler = gpu.codeSampler(call.context);
    // Sampling comes first, since it finds nothing in a kernel that has been patched.
    auto all = observe(counters, call, *sampler).and_then([&](CodeSamples samples) {
        return observe(counters, call, *counter).map([&](CodeSamples counts) {
            std::ranges::move(counts, std::back_inserter(samples));
            return samples;
        });
    });
    counters.discardSavedMemory();
    return all;
}

Result<CodeProfile> assemble(Gpu& gpu, std::string_view kernel, const CodeSamples& samples) {
    const auto own = std::ranges::find(samples, kernel, &CodeSample::function);
    if (own == samples.end()) {
        return fail("CUPTI saw none of the kernel's instructions");
    }
    const auto cubin = Cubin::read(gpu.cubin(own->module));
    CodeProfile profile{.launches = 1};
    if (const auto first =
            cubin.and_then([&](const Cubin& code) { return code.append(kernel, profile); });
        !first) {
        return tl::unexpected(first.error());
    }
    profile.architecture = cubin->architecture();
    std::map<std::string, Result<std::uint32_t>> firstOfFunction;
    bool isCounted = false;
    for (const auto& sample : samples) {
        const auto [entry, added] = firstOfFunction.try_emplace(sample.function, fail(""));
        if (added && sample.module == own->module) {
            entry->second = cubin->append(sample.function, profile);
        }
        const auto index = entry->second.value_or(none) + sample.offset / instructionBytes;
        if (index >= profile.instructions.size()) {
            profile.samplesElsewhere += std::reduce(sample.stalls.begin(), sample.stalls.end());
            continue;
        }
        auto& instruction = profile.instructions[index];
        instruction.counts += sample.counts;
        isCounted = isCounted || sample.counts.executed;
        for (std::size_t reason = 0; reason < stallCount; ++reason) {
            instruction.samples[reason] += static_cast<double>(sample.stalls[reason]);
        }
    }
    // CUPTI leaves out the instructions that never ran.
    for (auto& instruction : profile.instructions) {
        if (isCounted && !instruction.counts.executed) {
            instruction.counts.executed = instruction.counts.threadsExecuted = 0;
        }
    }
    return profile;
}

} // namespace

Result<CodeProfile> profileCode(Gpu& gpu, CounterAccess& access, LaunchLog& log, const Call& call) {
    // The range profiler holds the hardware until it is released.
    access.release();
    auto* counters = access.begin();
    if (counters == nullptr) {
        return fail("the GPU's counters cannot be had");
    }
    log.pauseTracing();
    const auto samples = sampleAndCount(gpu, *counters, call);
    log.resumeTracing();
    return samples.and_then([&](const CodeSamples& all) { return assemble(gpu, call.name, all); });
}

void importSource(CodeProfile& profile) {
    for (auto& file : profile.files) {
        std::error_code error;
        const auto size = std::filesystem::file_size(file.path, error);
        if (file.fromLibrary || error || size > largestSourceBytes) {
            continue;
        }
        if (std::ifstream stream(file.path, std::ios::binary); stream) {
            file.text = std::string(std::istreambuf_iterator<char>(stream), {});
        }
    }
}

} // namespace rafter::recorder
