#include "tests/support/ProfileFaults.h"

#include "model/base/Utf8.h"
#include "model/profile/code/KernelCode.h"

#include <algorithm>

namespace rafter::test {
namespace {

bool allWithin(const std::vector<std::uint32_t>& indices, std::size_t size) {
    return std::ranges::all_of(indices,
                               [size](auto index) { return index == none || index < size; });
}

bool parentsComeFirst(const std::vector<Range>& ranges) {
    for (std::size_t index = 0; index < ranges.size(); ++index) {
        if (ranges[index].parent != none && ranges[index].parent >= index) {
            return false;
        }
    }
    return true;
}

bool hasSoundCode(const Kernel& kernel) {
    if (!kernel.code) {
        return true;
    }
    const auto& builds = kernel.code->profiles();
    return builds ? std::ranges::all_of(*builds, &CodeProfile::isConsistent)
                  : !builds.error().cause.empty();
}

} // namespace

std::string firstFault(const Profile& profile) {
    using std::ranges::all_of;
    const auto& launches = profile.launches;
    const auto isDevice = [&](std::uint16_t device) { return device < profile.devices.size(); };
    const auto isKernel = [&](std::uint32_t kernel) { return kernel < profile.kernels.size(); };
    const auto isPlaced = [&](const Transfer& transfer) {
        return isDevice(transfer.device) &&
               (transfer.range == none || transfer.range < profile.ranges.size());
    };
    const auto isPrintable = [](const std::string& text) { return printableUtf8(text) == text; };
    const auto isDuration = [](double ns) { return !(ns < 0) && !std::isinf(ns); };
    const std::initializer_list<std::pair<bool, const char*>> promises{
        {!profile.devices.empty(), "there is no device"},
        {all_of(profile.kernels, hasSoundCode), "a kernel's code is inconsistent"},
        {all_of(launches.kernel, isKernel), "a launch has no kernel"},
        {all_of(launches.device, isDevice), "a launch has no device"},
        {allWithin(launches.config, profile.configs.size()), "a configuration is out of range"},
        {allWithin(launches.range, profile.ranges.size()), "a range is out of range"},
        {allWithin(launches.op, profile.operators.size()), "an operator is out of range"},
        {allWithin(launches.sum, profile.sums.size()), "a sum is out of range"},
        {allWithin(launches.counterRow, profile.counters.rowCount()),
         "a counter row is out of range"},
        {all_of(profile.transfers, isPlaced), "a transfer's device or range is out of range"},
        {all_of(launches.durationNs, isDuration), "a launch's duration is impossible"},
        {all_of(profile.transfers, isDuration, &Transfer::durationNs),
         "a transfer's duration is impossible"},
        {parentsComeFirst(profile.ranges), "a range comes before its parent"},
        {all_of(profile.kernels, isPrintable, &Kernel::name), "a kernel's name is not printable"},
        {all_of(profile.ranges, isPrintable, &Range::name), "a range's name is not printable"},
    };
    for (const auto& [kept, fault] : promises) {
        if (!kept) {
            return fault;
        }
    }
    return {};
}

} // namespace rafter::test
