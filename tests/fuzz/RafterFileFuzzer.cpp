#include "model/import/formats/rafter/RafterImporter.h"
#include "model/profile/records/Framing.h"
#include "model/profile/records/Layout.h"
#include "tests/fuzz/FuzzReader.h"

#include <algorithm>
#include <cstring>

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t maxSize);

namespace {

using namespace rafter;

/// The type, the length and their check; a payload is followed by its own checksum.
constexpr std::size_t headBytes = 8;
constexpr std::size_t checksumBytes = 4;

/// `file` with the payload of one record mutated, and every checksum right again.
std::string withMutatedRecord(std::string_view file, unsigned choice) {
    std::vector<std::pair<std::uint16_t, std::string>> records;
    for (auto rest = file.substr(records::fileHeadSize); rest.size() >= headBytes;) {
        std::uint16_t type = 0;
        std::uint32_t length = 0;
        std::memcpy(&type, rest.data(), sizeof type);
        std::memcpy(&length, rest.data() + sizeof type, sizeof length);
        records.emplace_back(type, rest.substr(headBytes, length));
        rest.remove_prefix(std::min(rest.size(), headBytes + length + checksumBytes));
    }
    if (!records.empty()) {
        constexpr std::size_t roomToGrow = 64;
        auto& payload = records[choice % records.size()].second;
        const auto size = payload.size();
        payload.resize(size + roomToGrow);
        payload.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(payload.data()), size,
                                        payload.size()));
    }
    std::string mended(file.substr(0, records::fileHeadSize));
    for (const auto& [type, payload] : records) {
        records::appendRecord(mended, type, payload);
    }
    return mended;
}

} // namespace

/// Blind mutations fail the checksums, so most are made inside a record.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t maxSize, unsigned seed) {
    if (seed % 8 < 2) {
        size = LLVMFuzzerMutate(data, size, maxSize);
    }
    if (seed % 8 == 0 || size < records::fileHeadSize) {
        return size;
    }
    auto* bytes = reinterpret_cast<char*>(data);
    return withMutatedRecord({bytes, size}, seed / 8).copy(bytes, maxSize);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    return test::fuzzReader({rafter_file::recognises, rafter_file::read}, data, size);
}
