#include "model/import/formats/ncu/NcuReportCode.h"

#include "model/base/Utf8.h"
#include "model/import/formats/ncu/NcuReportFields.h"
#include "model/profile/code/Cubin.h"
#include "model/profile/code/KernelCode.h"

#include <algorithm>
#include <filesystem>

namespace rafter::ncu_report {
namespace {

using CountField = std::optional<std::uint64_t> InstructionCounts::*;

constexpr std::string_view samplesPrefix = "smsp__pcsamp_warps_issue_stalled_";
constexpr std::string_view functionAddresses = "launch__function_pcs";

CountField countFieldOf(std::string_view metricName) {
    using Counts = InstructionCounts;
    constexpr auto fields = std::to_array<std::pair<std::string_view, CountField>>({
        {"inst_executed", &Counts::executed},
        {"thread_inst_executed", &Counts::threadsExecuted},
        {"memory_l2_theoretical_sectors_global", &Counts::globalSectors},
        {"memory_l2_theoretical_sectors_global_ideal", &Counts::idealGlobalSectors},
        {"memory_l1_wavefronts_shared", &Counts::sharedWavefronts},
        {"memory_l1_wavefronts_shared_ideal", &Counts::idealSharedWavefronts},
        // Their names before 2021.2.
        {"memory_l2_sectors_global", &Counts::globalSectors},
        {"memory_ideal_l2_sectors_global", &Counts::idealGlobalSectors},
        {"memory_l2_sectors_global_ideal", &Counts::idealGlobalSectors},
        {"memory_l1_sectors_shared", &Counts::sharedWavefronts},
        {"memory_l1_sectors_shared_ideal", &Counts::idealSharedWavefronts},
    });
    for (const auto& [name, field] : fields) {
        if (name == metricName) {
            return field;
        }
    }
    return nullptr;
}

std::string plainPath(std::string_view path) {
    auto text = printableUtf8(path);
    std::ranges::replace(text, '\\', '/');
    return std::filesystem::path(text).lexically_normal().string();
}

} // namespace

struct CodeCollector::Module {
    std::string cubinBytes;
    std::map<std::string, std::string> textByPath;
    std::map<std::uint64_t, std::string> symbolByAddress;

    const Result<Cubin>& cubin() {
        std::call_once(m_once, [this] { m_cubin = Cubin::read(cubinBytes); });
        return m_cubin;
    }

private:
    std::once_flag m_once;
    Result<Cubin> m_cubin;
};

/// The launches of one function of one module.
struct CodeCollector::SampledFunction {
    std::shared_ptr<Module> module;
    std::string symbol;
    std::uint64_t launches = 0;
    std::vector<std::pair<std::string, std::string>> metrics; ///< Names and messages.

    Result<CodeProfile> decode() const {
        const auto& cubin = module->cubin();
        if (!cubin) {
            return tl::unexpected(cubin.error());
        }
        CodeProfile profile{.launches = launches};
        if (const auto entry = cubin->append(symbol, profile); !entry) {
            return tl::unexpected(entry.error());
        }
        try {
            readValues(*cubin, profile);
        } catch (const protozero::exception&) {
            return fail("the values of the instructions are damaged");
        }
        for (auto& file : profile.files) {
            const auto text = module->textByPath.find(plainPath(file.path));
            if (text != module->textByPath.end()) {
                file.text = text->second;
            }
        }
        return profile;
    }

private:
    /// Reports up to 2021 list no addresses. The kernel's is then the first among the launch's
    /// functions, or else that of the first instruction that was counted.
    std::map<std::uint64_t, std::string> addresses() const {
        auto symbols = module->symbolByAddress;
        const auto isListed = [&] {
            return std::ranges::any_of(
                symbols, [this](const auto& entry) { return entry.second == symbol; });
        };
        for (const std::string_view wanted :
             {functionAddresses, std::string_view("inst_executed")}) {
            for (const auto& [name, metric] : metrics) {
                if (name == wanted && !isListed()) {
                    const auto instance = firstBytes(metric, 3);
                    const auto field = wanted == functionAddresses ? 2U : 1U;
                    symbols[firstInteger(firstBytes(instance, field), 5)] = symbol;
                }
            }
        }
        return symbols;
    }

    void readValues(const Cubin& cubin, CodeProfile& profile) const {
        const auto symbols = addresses();
        // The first instruction of each function that has values, and the end of its section.
        std::map<std::uint64_t, std::pair<std::size_t, std::size_t>> placed;
        const auto instructionAt = [&](std::uint64_t address) -> Instruction* {
            const auto after = symbols.upper_bound(address);
            if (after == symbols.begin()) {
                return nullptr;
            }
            const auto& [start, name] = *std::prev(after);
            const auto [place, isNew] = placed.try_emplace(start);
            if (isNew) {
                const auto first = cubin.append(name, profile);
                place->second = {first.value_or(0), first ? profile.instructions.size() : 0};
            }
            const auto index = place->second.first + (address - start) / instructionBytes;
            return index < place->second.second ? &profile.instructions[index] : nullptr;
        };
        for (const auto& [name, metric] : metrics) {
            if (name == functionAddresses) {
                continue;
            }
            const auto field = countFieldOf(name);
            const auto reason =
                field != nullptr
                    ? 0
                    : findStall(name.substr(samplesPrefix.size())).value_or(*findStall("misc"));
            forEachBytes(metric, 3, [&](std::string_view instance) {
                const auto number = metricNumber(firstBytes(instance, 2)).value_or(0);
                const auto value =
                    number >= 0 && number < 1e18 ? static_cast<std::uint64_t>(number) : 0;
                auto* instruction = instructionAt(firstInteger(firstBytes(instance, 1), 5));
                if (instruction == nullptr) {
                    profile.samplesElsewhere += field == nullptr ? value : 0;
                } else if (field == nullptr) {
                    instruction->samples[reason] += static_cast<double>(value);
                } else {
                    instruction->counts.*field = (instruction->counts.*field).value_or(0) + value;
                }
            });
        }
    }
};

bool CodeCollector::isWanted(std::string_view metricName) {
    return countFieldOf(metricName) != nullptr || metricName == functionAddresses ||
           (metricName.starts_with(samplesPrefix) && !metricName.ends_with("_not_issued"));
}

void CodeCollector::readSource(std::string_view source) {
    auto& module = m_modules[firstInteger(source, 1)];
    if (!module) {
        module = std::make_shared<Module>();
    }
    if (module->cubinBytes.empty()) {
        module->cubinBytes = firstBytes(source, 4);
    }
    forEachBytes(firstBytes(source, 8), 1, [&](std::string_view file) {
        if (const auto text = firstBytes(file, 2); !text.empty()) {
            module->textByPath.try_emplace(plainPath(firstBytes(file, 1)), text);
        }
    });
    forEachBytes(firstBytes(source, 9), 1, [&](std::string_view function) {
        module->symbolByAddress[firstInteger(function, 2)] = firstBytes(function, 1);
    });
}

void CodeCollector::addLaunch(
    std::uint32_t kernel, std::string_view symbol, std::string_view stub,
    std::span<const std::pair<std::string_view, std::string_view>> metrics) {
    const auto module = m_modules.find(firstInteger(stub, 1));
    const bool hasValues = std::ranges::any_of(metrics, [](const auto& metric) {
        return metric.first != functionAddresses && !firstBytes(metric.second, 3).empty();
    });
    if (!hasValues || stub.empty() || module == m_modules.end() ||
        module->second->cubinBytes.empty()) {
        return;
    }
    auto& functions = m_functions[kernel];
    auto function = std::ranges::find_if(functions, [&](const auto& other) {
        return other->module == module->second && other->symbol == symbol;
    });
    if (function == functions.end()) {
        function = functions.insert(function, std::make_shared<SampledFunction>());
        (*function)->module = module->second;
        (*function)->symbol = symbol;
    }
    ++(*function)->launches;
    for (const auto& [name, metric] : metrics) {
        (*function)->metrics.emplace_back(name, metric);
    }
}

void CodeCollector::attachTo(std::vector<Kernel>& kernels) && {
    std::map<const Module*, bool> moduleHasLines;
    for (auto& [kernel, functions] : m_functions) {
        bool hasLines = false;
        for (const auto& function : functions) {
            const auto [entry, isNew] = moduleHasLines.try_emplace(function->module.get());
            if (isNew) {
                entry->second = Cubin::hasLineTable(function->module->cubinBytes);
            }
            hasLines = hasLines || entry->second;
        }
        auto decode = [sampled = std::move(functions)]() -> Result<CodeProfiles> {
            CodeProfiles profiles;
            for (const auto& function : sampled) {
                auto profile = function->decode();
                if (!profile) {
                    return tl::unexpected(profile.error());
                }
                profiles.push_back(std::move(*profile));
            }
            return profiles;
        };
        kernels[kernel].code = std::make_shared<const KernelCode>(std::move(decode), hasLines);
    }
}

} // namespace rafter::ncu_report
