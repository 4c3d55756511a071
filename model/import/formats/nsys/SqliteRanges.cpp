#include "model/import/formats/nsys/SqliteRanges.h"

#include "model/base/Ascii.h"
#include "model/base/Utf8.h"
#include "model/import/shared/json/JsonNumber.h"

#include <map>
#include <set>

namespace rafter::nsys_sqlite {
namespace {

enum RangeColumn {
    RangeStart,
    RangeEnd,
    RangeType,
    RangeThread,
    RangeText,
    RangeTextId,
    RangeDomain
};
/// The types from a text file (NVTXT) follow those from the program.
enum EventType {
    PushPop = 59,
    StartEnd = 60,
    TextPushPop = 70,
    TextStartEnd = 71,
    DomainCreate = 75
};

class RangeReader {
public:
    RangeReader(Database& database, TraceBuilder& trace) : m_database(database), m_trace(trace) {}

    void read(const SqliteRow& row) {
        const auto type = row.integer(RangeType).value_or(0);
        const auto globalTid = row.integer(RangeThread).value_or(0);
        const auto domain = row.integer(RangeDomain).value_or(0);
        if (type == DomainCreate) {
            m_domains[{globalTid >> threadBits, domain}] = textOf(row);
        } else if (type == PushPop || type == StartEnd || type == TextPushPop ||
                   type == TextStartEnd) {
            HostEvent event{
                threadOf(m_trace, globalTid),
                none,
                {row.integer(RangeStart).value_or(noTime), row.integer(RangeEnd).value_or(noTime)}};
            label(event, textOf(row), type == StartEnd || type == TextStartEnd,
                  domain == 0 ? nullptr : &m_domains[{globalTid >> threadBits, domain}]);
            if (event.label != none) {
                m_trace.host().add(event);
            }
        }
    }

    /// Where two domains use one name, spells it "domain:name", as nsys does.
    void nameDomains() {
        auto& labels = m_trace.host().timeline().labels;
        std::map<std::string, std::set<std::string>> domainsOfName;
        for (const auto& [label, use] : m_uses) {
            domainsOfName[use.name].insert(use.domain);
        }
        for (const auto& [label, use] : m_uses) {
            labels[label].name =
                printableUtf8(use.domain.empty() || domainsOfName[use.name].size() == 1
                                  ? use.name
                                  : use.domain + ':' + use.name);
        }
    }

private:
    struct Use {
        std::string domain;
        std::string name;
    };

    std::string_view textOf(const SqliteRow& row) {
        const auto id = row.integer(RangeTextId);
        if (!row.text(RangeText).empty() || !id) {
            return row.text(RangeText).empty() ? row.text(RangeTextId) : row.text(RangeText);
        }
        const auto [known, added] = m_texts.try_emplace(*id);
        return added ? known->second = m_database.string(*id) : known->second;
    }

    void label(HostEvent& event, std::string_view name, bool isShared, const std::string* domain) {
        // torch.autograd.profiler.emit_nvtx() makes a range of each operator, with a serial number
        // that would make every name unique: "aten::mm, seq = 4, op_id = 31".
        constexpr std::string_view sequenceKey = ", seq = ";
        const auto sequence = name.find(sequenceKey);
        const auto serial = std::min(sequence, name.find(", op_id = "));
        const auto bare = name.substr(0, serial);
        auto& host = m_trace.host();
        if (serial != std::string_view::npos &&
            (text::holds(bare, "::") || text::holds(bare, "Backward"))) {
            const auto number = sequence == std::string_view::npos
                                    ? ""
                                    : name.substr(sequence + sequenceKey.size());
            event.key = keyOf(json::toInteger(number.substr(0, number.find(','))));
            event.label = host.label(operatorKindOf(bare), bare);
        } else if (!bare.empty()) {
            const bool isLibrarys = domain != nullptr && !isNamedLikeStep(bare) &&
                                    (domain->empty() || isLibraryDomain(*domain));
            const auto kind = isShared     ? SliceKind::SharedRange
                              : isLibrarys ? SliceKind::LibraryRange
                                           : rangeKindOf(bare);
            event.label = domain == nullptr ? host.label(kind, bare)
                                            : host.label(kind, *domain + '\n' + std::string(bare));
            if (!m_uses.contains(event.label)) {
                m_uses[event.label] = {domain == nullptr ? "" : *domain, std::string(bare)};
            }
        }
    }

    Database& m_database;
    TraceBuilder& m_trace;
    std::unordered_map<std::int64_t, std::string> m_texts;
    std::map<std::pair<std::int64_t, std::int64_t>, std::string> m_domains; ///< By process and id.
    std::unordered_map<std::uint32_t, Use> m_uses;                          ///< By label.
};

} // namespace

void readRanges(Database& database, TraceBuilder& trace, const std::function<void()>& countRow) {
    RangeReader reader(database, trace);
    database.forEachRow("NVTX_EVENTS",
                        {"start", "end", "eventType", "globalTid", "text", "textId", "domainId"},
                        [&](const SqliteRow& row) {
                            countRow();
                            reader.read(row);
                        });
    reader.nameDomains();
}

} // namespace rafter::nsys_sqlite
