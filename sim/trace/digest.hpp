#pragma once

#include <bit>
#include <cstdint>
#include <span>

#include "sim/model/frame.hpp"
#include "sim/trace/tick_cache.hpp"

namespace ticksim {

// What `detail: digest` puts in place of a list.
struct Digest {
    std::uint64_t count = 0;
    std::uint64_t hash = 0;

    bool operator==(const Digest&) const = default;
};

// 64-bit FNV-1a.
std::uint64_t hash_text(std::string_view text);

constexpr std::uint64_t mix_hash(std::uint64_t hash, std::uint64_t word) {
    return std::rotl((hash ^ word) * 0x9E3779B97F4A7C15U, 31);
}

// Of what an event does, whoever does it to whom.
std::uint64_t hash_without_names(EventRecord event);

// Makes the digests of lists.
// The method is part of the trace format, and docs/trace.md gives it. It sees only what a full
// trace shows, so a full trace read back has the same digests as the run that wrote it.
class Digester {
public:
    explicit Digester(const Names& names) : names_(names) {}

    // Call it for a name that has changed since ticks were last digested.
    void forget_name(TickId id);

    Digest operator()(std::span<const TickRecord> ticks);
    Digest operator()(std::span<const EventRecord> events) const;
    Digest operator()(std::span<const CycleRecord> cycles) const;
    Digest operator()(std::span<const RemovalRecord> removals) const;
    Digest operator()(std::span<const InstanceId> ids) const;

private:
    const Names& names_;
    IdVector<TickId, std::uint64_t> name_hashes_;
    GroupAndDtCache<std::uint64_t> tail_hashes_;
};

}  // namespace ticksim
