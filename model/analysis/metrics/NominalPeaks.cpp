#include "model/analysis/metrics/NominalPeaks.h"

#include "model/profile/names/NameSyntax.h"

#include <algorithm>

namespace rafter {
namespace {

struct DataSheet {
    std::string_view words; ///< All of these must be words of the device's name.
    int smCount;
    double dramGBPerS;
    double fp32TFlops;
    double fp64TFlops;
    double tensorFp16TFlops; ///< Dense, like the next two.
    double tensorTf32TFlops = missing;
    double tensorFp8TFlops = missing;
};

// Second-hand figures, which is why a roof from here is labelled nominal.
constexpr std::array<DataSheet, 15> dataSheets{{
    {"V100 SXM2", 80, 900, 15.7, 7.8, 125},
    {"T4", 40, 320, 8.1, 0.25, 65},
    {"A100 40GB", 108, 1555, 19.5, 9.7, 312, 156},
    {"A100 80GB PCIe", 108, 1935, 19.5, 9.7, 312, 156},
    {"A100 80GB SXM4", 108, 2039, 19.5, 9.7, 312, 156},
    {"A10", 72, 600, 31.2, 0.49, 125, 62.5},
    {"L4", 58, 300, 30.3, 0.47, 121, 60, 242},
    {"L40S", 142, 864, 91.6, 1.43, 362, 183, 733},
    {"RTX 4090", 128, 1008, 82.6, 1.29, 165, 82.6, 330},
    {"H100 PCIe", 114, 2039, 51.2, 25.6, 756, 378, 1513},
    {"H100 HBM3", 132, 3350, 66.9, 33.5, 989, 495, 1979},
    {"H100 SXM5", 132, 3350, 66.9, 33.5, 989, 495, 1979},
    {"H200", 132, 4814, 67, 33.5, 989, 495, 1979},
    {"B200", 148, 8000, 75, 37, 2250, 1125, 4500},
    {"MI300X", 304, 5300, 163.4, 81.7, 1307, 654, 2615},
}};

bool describes(const DataSheet& sheet, const Device& device) {
    if (device.name.find(sheet.words.substr(0, sheet.words.find(' '))) == std::string::npos) {
        return false;
    }
    const auto words = wordsOf(device.name);
    const auto named = [&words](std::string_view word) {
        return std::ranges::count(words, word) > 0;
    };
    // A laptop part, a slice or a low-power card shares its name with a faster one.
    return std::ranges::all_of(wordsOf(sheet.words), named) && !named("Laptop") && !named("MIG") &&
           !named("NVL") && device.smCount.value_or(sheet.smCount) == sheet.smCount;
}

} // namespace

MetricValues nominalPeaks(const Device& device) {
    MetricValues peaks;
    const auto* sheet = std::ranges::find_if(
        dataSheets, [&](const DataSheet& row) { return describes(row, device); });
    if (sheet != dataSheets.end()) {
        peaks.set(Metric::PeakDramBytesPerS, sheet->dramGBPerS * 1e9);
        peaks.set(Metric::PeakFp32, sheet->fp32TFlops * 1e12);
        peaks.set(Metric::PeakFp64, sheet->fp64TFlops * 1e12);
        peaks.set(Metric::PeakTensorFp16, sheet->tensorFp16TFlops * 1e12);
        peaks.set(Metric::PeakTensorTf32, sheet->tensorTf32TFlops * 1e12);
        peaks.set(Metric::PeakTensorFp8, sheet->tensorFp8TFlops * 1e12);
    }
    return peaks;
}

std::optional<double> peakFromAttributes(const Device& device, Precision precision) {
    if (!device.computeCapability || !device.smCount || !device.smClockHz ||
        device.computeCapability->major < 5 || device.computeCapability->major > 12) {
        return std::nullopt;
    }
    const auto isOneOf = [&](std::initializer_list<ComputeCapability> capabilities) {
        return std::ranges::count(capabilities, *device.computeCapability) > 0;
    };
    double lanes = missing;
    if (precision == Precision::Fp32) {
        lanes = isOneOf({{6, 0}, {7, 0}, {7, 2}, {7, 5}, {8, 0}}) ? 64 : 128;
    } else if (precision == Precision::Fp64) {
        lanes = isOneOf({{9, 0}, {10, 0}})            ? 64
                : isOneOf({{6, 0}, {7, 0}, {8, 0}})   ? 32
                : device.computeCapability->major < 7 ? 4
                                                      : 2;
    }
    return known(2 * lanes * *device.smCount * *device.smClockHz);
}

std::optional<bool> hasTensorCores(const Device& device) {
    // These are Turing without them, and ROCm reports its own versions as the compute capability.
    constexpr std::array without{"GTX",   "T400",  "T500",  "T550",  "T600", "T1000",
                                 "T1200", "T2000", "MX450", "MX550", "AMD",  "Radeon"};
    if (std::ranges::any_of(wordsOf(device.name), [&](std::string_view word) {
            return std::ranges::count(without, word) > 0;
        })) {
        return false;
    }
    if (device.computeCapability) {
        return device.computeCapability->major >= 7;
    }
    return nominalPeaks(device)[Metric::PeakTensorFp16] ? std::optional(true) : std::nullopt;
}

} // namespace rafter
