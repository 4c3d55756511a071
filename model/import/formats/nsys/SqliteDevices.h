#pragma once

#include "model/import/formats/nsys/SqliteDatabase.h"
#include "model/profile/ProfileBuilder.h"

namespace rafter::nsys_sqlite {

/// The GPUs that an export describes. Only those that are used enter the profile.
class Devices {
public:
    Devices(Database& database, ProfileBuilder& builder);

    /// The profile's device for the one that process `pid` calls `cudaId`.
    std::uint16_t index(std::int64_t pid, std::int64_t cudaId);

    /// The SMs of a green context; empty if the export does not say.
    std::optional<int> smsOfContext(std::int64_t pid, std::int64_t context) const;

    /// Gives a profile with no GPU work the first GPU.
    void useFirstIfNoneUsed();

private:
    std::uint16_t use(std::int64_t gpuId);

    ProfileBuilder& m_builder;
    std::map<std::int64_t, Device> m_gpus;
    std::map<std::pair<std::int64_t, std::int64_t>, int> m_contextSms;
    /// By process and CUDA's number, which CUDA_VISIBLE_DEVICES makes differ between processes.
    std::map<std::pair<std::int64_t, std::int64_t>, std::int64_t> m_gpuIds;
};

} // namespace rafter::nsys_sqlite
