#include "model/import/formats/ncu/NcuReport.h"

#include "model/import/formats/ncu/NcuReportFields.h"
#include "model/import/formats/ncu/NcuReportResults.h"
#include "model/import/formats/ncu/NcuReportSession.h"
#include "model/import/shared/Limits.h"

#include <cstring>

namespace rafter::ncu_report {
namespace {

constexpr std::string_view signature{"NVR\0", 4};
constexpr std::uint64_t knownVersion = 7;
constexpr std::size_t lengthBytes = sizeof(std::uint32_t);

/// Ends the walk over a report's blocks; what came before it is kept.
struct Stop {
    enum class Reason { End, Cut, Damage, Failure } reason;
    Error failure{};
};

template <typename T>
using Step = tl::expected<T, Stop>;

tl::unexpected<Stop> stop(Stop::Reason reason, Error failure = {}) {
    return tl::unexpected(Stop{reason, std::move(failure)});
}

template <typename T>
Step<T> asStep(Result<T> result) {
    return std::move(result).map_error(
        [](Error error) { return Stop{Stop::Reason::Failure, std::move(error)}; });
}

struct Block {
    std::uint64_t sources = 0;
    std::array<std::uint64_t, 4> resultsByKind{};
    std::uint64_t payloadBytes = 0;
    std::int64_t process = 0;
};

class ReportReader {
public:
    ReportReader(Input& input, const LoadOptions& options) : m_input(input), m_options(options) {}

    Result<Profile> read() && {
        const auto [reason, failure] = walk();
        if (reason == Stop::Reason::Failure) {
            return tl::unexpected(failure);
        }
        if (reason == Stop::Reason::Damage && m_builder.profile().launches.empty()) {
            return fail("the Nsight Compute report is damaged before its first kernel",
                        "Copy it again, as a binary file.");
        }
        if (reason != Stop::Reason::End) {
            m_builder.warn("truncated", std::string("The report is ") +
                                            (reason == Stop::Reason::Cut ? "cut off" : "damaged") +
                                            ". Only the launches before that point are shown.");
        }
        m_results.reportClocks();
        std::move(m_code).attachTo(m_builder.profile().kernels);
        m_builder.profile().capture.tool = "ncu";
        m_builder.profile().capture.settings["timing"] = "replayed";
        return std::move(m_builder).finish();
    }

private:
    Stop walk() {
        try {
            auto step = readFileHeader();
            while (step) {
                step = readBlock();
            }
            return step.error();
        } catch (const protozero::exception&) {
            return {Stop::Reason::Damage};
        }
    }

    /// `atEnd` is the reason to give if not a single byte is left.
    Step<std::string_view> take(std::size_t size, Stop::Reason atEnd = Stop::Reason::Cut) {
        auto bytes = asStep(m_input.take(size));
        if (bytes && bytes->size() < size) {
            return stop(bytes->empty() ? atEnd : Stop::Reason::Cut);
        }
        return bytes;
    }

    Step<std::uint32_t> takeLength(Stop::Reason atEnd = Stop::Reason::Cut) {
        return take(lengthBytes, atEnd).map([](std::string_view bytes) {
            std::uint32_t length = 0;
            std::memcpy(&length, bytes.data(), lengthBytes);
            return length;
        });
    }

    Step<std::string_view> takeMessage(std::uint32_t length) {
        if (length <= limits::recordSize.value) {
            return take(length);
        }
        if (!m_builder.profile().launches.empty()) {
            return stop(Stop::Reason::Damage);
        }
        return stop(Stop::Reason::Failure, failLimit(limits::recordSize).value());
    }

    Step<void> skip(std::uint64_t size) {
        return asStep(m_input.skip(size)).and_then([size](std::uint64_t skipped) {
            return skipped == size ? Step<void>() : stop(Stop::Reason::Cut);
        });
    }

    Step<void> readFileHeader() {
        const auto header = skip(signature.size())
                                .and_then([this] { return takeLength(); })
                                .and_then([this](auto length) { return takeMessage(length); });
        if (!header) {
            return tl::unexpected(header.error());
        }
        if (const auto version = firstInteger(*header, 1); version > knownVersion) {
            m_builder.warn("newer_format",
                           "The report has format version " + std::to_string(version) +
                               ", newer than Rafter knows. Check its values against "
                               "ncu --import.");
        }
        return {};
    }

    Step<Block> readBlockHeader() {
        const auto header = takeLength(Stop::Reason::End).and_then([this](auto length) {
            // No block has an empty header, but a file with a hole or a zeroed end seems to.
            return length == 0 ? stop(Stop::Reason::Damage) : takeMessage(length);
        });
        if (!header) {
            return tl::unexpected(header.error());
        }
        readSessionDetails(firstBytes(*header, 3), m_builder.profile().capture);
        return asStep(m_results.readStringTable(firstBytes(*header, 4))).map([&] {
            return Block{
                .sources = firstInteger(*header, 1),
                .resultsByKind = {firstInteger(*header, 2), firstInteger(*header, 7),
                                  firstInteger(*header, 8), firstInteger(*header, 9)},
                .payloadBytes = firstInteger(*header, 5),
                .process = static_cast<std::int64_t>(firstInteger(firstBytes(*header, 6), 1)),
            };
        });
    }

    /// The length of the next message of a payload, which is taken off the block's size.
    Step<std::uint32_t> takeLengthWithin(Block& block) {
        auto length = takeLength();
        if (length && (*length == 0 || lengthBytes + *length > block.payloadBytes)) {
            return stop(Stop::Reason::Damage);
        }
        block.payloadBytes -= lengthBytes + length.value_or(0);
        return length;
    }

    Step<void> readResult(Block& block, ResultKind kind) {
        if (m_options.progress) {
            m_options.progress(m_input.fractionRead());
        }
        return takeLengthWithin(block)
            .and_then([this](auto length) { return takeMessage(length); })
            .and_then([&](std::string_view result) {
                return asStep(m_results.readResult(result, kind, block.process));
            });
    }

    /// The launches are worth more than a source that is too large or damaged.
    Step<void> readSource(std::uint32_t length) {
        if (length > limits::recordSize.value) {
            return skip(length);
        }
        return take(length).map([this](std::string_view source) {
            try {
                m_code.readSource(source);
            } catch (const protozero::exception&) {
                m_builder.warn("unreadable_source",
                               "The code of some kernels is damaged, so their lines are missing.");
            }
        });
    }

    Step<void> readBlock() {
        auto block = readBlockHeader();
        if (!block) {
            return tl::unexpected(block.error());
        }
        Step<void> step;
        for (std::uint64_t index = 0; step && index < block->sources; ++index) {
            step = takeLengthWithin(*block).and_then(
                [this](auto length) { return readSource(length); });
        }
        for (std::size_t kind = 0; kind < block->resultsByKind.size(); ++kind) {
            for (std::uint64_t index = 0; step && index < block->resultsByKind[kind]; ++index) {
                step = readResult(*block, static_cast<ResultKind>(kind));
            }
        }
        return step ? skip(block->payloadBytes) : step;
    }

    Input& m_input;
    const LoadOptions& m_options;
    ProfileBuilder m_builder;
    CodeCollector m_code;
    ResultReader m_results{m_builder, m_code};
};

} // namespace

bool recognises(std::string_view head) {
    return head.starts_with(signature);
}

Result<Profile> read(Input& input, const LoadOptions& options) {
    return ReportReader(input, options).read();
}

} // namespace rafter::ncu_report
