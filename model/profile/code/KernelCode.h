#pragma once

#include "model/base/Result.h"
#include "model/profile/code/CodeProfile.h"

#include <functional>
#include <memory>
#include <mutex>

namespace rafter {

using CodeProfiles = std::vector<CodeProfile>;

/// A kernel's code profiles, decoded when they are first asked for. Threads may share it.
class KernelCode {
public:
    /// `decode` gives consistent profiles. `hasLines` says whether it is worth asking for a line.
    KernelCode(std::function<Result<CodeProfiles>()> decode, bool hasLines)
        : m_decode(std::move(decode)), m_hasLines(hasLines) {}

    explicit KernelCode(CodeProfiles profiles);

    bool hasLines() const { return m_hasLines; }

    /// One for each build that ran under the kernel's name, as when Triton tunes it, with blame
    /// assigned. The one with the most samples is first.
    const Result<CodeProfiles>& profiles() const;

private:
    mutable std::function<Result<CodeProfiles>()> m_decode;
    mutable std::once_flag m_once;
    mutable Result<CodeProfiles> m_profiles;
    bool m_hasLines = false;
};

/// The same values by file name and line, without source text, machine code and symbols. Null if
/// there are no lines.
std::shared_ptr<const KernelCode> withoutSource(const std::shared_ptr<const KernelCode>& code);

} // namespace rafter
