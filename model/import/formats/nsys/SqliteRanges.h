#pragma once

#include "model/import/formats/nsys/SqliteDatabase.h"
#include "model/import/shared/trace/TraceBuilder.h"

namespace rafter::nsys_sqlite {

/// A global id packs the machine and the process above this many bits of thread id.
inline constexpr unsigned threadBits = 24;

inline std::uint32_t threadOf(TraceBuilder& trace, std::int64_t globalTid) {
    return trace.host().thread(trace.builder().process(globalTid >> threadBits),
                               static_cast<std::uint64_t>(globalTid));
}

/// Reads NVTX ranges, and the operators that PyTorch passes as ranges.
/// `countRow` is called for each row of their table.
void readRanges(Database& database, TraceBuilder& trace, const std::function<void()>& countRow);

} // namespace rafter::nsys_sqlite
