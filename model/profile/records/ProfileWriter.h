#pragma once

#include "model/profile/code/CodeProfile.h"
#include "model/profile/records/Framing.h"
#include "model/profile/records/Layout.h"

#include <functional>

namespace rafter::records {

/// Encodes a .rafter file piece by piece. Whatever a record refers to must be written before it.
class ProfileWriter {
public:
    /// `sink` gets the file's head at once, and then each whole record.
    explicit ProfileWriter(std::function<void(std::string_view)> sink);

    /// Appends rows to the table that `type` names.
    template <typename Row>
    void rows(RecordType type, const std::vector<Row>& table, std::size_t first = 0) {
        for (; first < table.size(); first += rowsPerRecord) {
            const auto rest = std::span(table).subspan(first);
            record(type, rest.first(std::min(rest.size(), rowsPerRecord)));
        }
    }

    void tool(std::string_view name) { record(RecordType::Tool, name); }
    void launches(LaunchBlock block);
    void counters(const CounterTable& table);
    void slices(std::vector<StoredSlice> rows);

    /// Profiles of one kernel with the same code are added up, and get their blame, on reading.
    void code(std::uint32_t kernel, const CodeProfile& profile);

    /// Marks the file as complete.
    void end() { emitRecord(RecordType::End, {}); }

    /// All of a profile, and the end mark. Source text and machine code go in only `withSource`.
    void profile(const Profile& profile, bool withSource = false);

private:
    static constexpr std::size_t rowsPerRecord = 16384;

    void record(RecordType type, const auto& content) {
        FieldWriter fields;
        fields.put(content);
        emitRecord(type, fields.bytes());
    }
    void hostSide(const Profile& profile);
    void emitRecord(RecordType type, std::string_view payload);

    std::function<void(std::string_view)> m_sink;
};

} // namespace rafter::records
