#include "sim/trace/digest.hpp"

#include "sim/base/text.hpp"
#include "sim/trace/json_text.hpp"

namespace ticksim {
namespace {

constexpr std::uint64_t kStart = 0xCBF29CE484222325U;

template <class Numbers>
std::uint64_t mix_all(std::uint64_t hash, const Numbers& numbers) {
    for (const auto number : numbers) {
        hash = mix_hash(hash, static_cast<std::uint64_t>(number));
    }
    return hash;
}

template <class Record>
Digest digest_of_text(std::span<const Record> records, const Names& names) {
    std::uint64_t hash = kStart;
    for (const Record& record : records) {
        hash = mix_hash(hash, hash_text(json_of(record, names)));
    }
    return {records.size(), hash};
}

}  // namespace

std::uint64_t hash_text(std::string_view text) {
    std::uint64_t hash = kStart;
    for (const char c : text) {
        hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3U;
    }
    return hash;
}

std::uint64_t hash_without_names(EventRecord event) {
    for (const auto& [key, member] : kEventNames) {
        (event.*member).reset();
    }
    return hash_text(json_of(event, {}));
}

void Digester::forget_name(TickId id) {
    if (index_of(id) < name_hashes_.size()) {
        name_hashes_[id] = hash_text(names_[id]);
    }
}

Digest Digester::operator()(std::span<const TickRecord> ticks) {
    while (name_hashes_.size() < names_.size()) {
        name_hashes_.add(hash_text(names_[name_hashes_.next_id()]));
    }
    const auto hash_tail = [](const TickRecord& tick) {
        return hash_text(fmt::format("{} {}", word_for(tick.step), tick.dt));
    };
    std::uint64_t hash = kStart;
    for (const TickRecord& tick : ticks) {
        hash = mix_hash(hash,
                        name_hashes_[tick.tick] ^ std::rotl(tail_hashes_.get(tick, hash_tail), 32));
    }
    return {ticks.size(), hash};
}

Digest Digester::operator()(std::span<const EventRecord> events) const {
    return digest_of_text(events, names_);
}

Digest Digester::operator()(std::span<const CycleRecord> cycles) const {
    return digest_of_text(cycles, names_);
}

Digest Digester::operator()(std::span<const RemovalRecord> removals) const {
    std::uint64_t hash = kStart;
    for (const RemovalRecord& removal : removals) {
        hash = mix_hash(hash, hash_text(names_[removal.mesh]));
        hash = mix_all(mix_hash(hash, removal.indices.size()), removal.indices);
        hash = mix_all(mix_hash(hash, removal.intended.size()), removal.intended);
        hash = mix_all(mix_hash(hash, removal.removed.size()), removal.removed);
    }
    return {removals.size(), hash};
}

Digest Digester::operator()(std::span<const InstanceId> ids) const {
    return {ids.size(), mix_all(kStart, ids)};
}

}  // namespace ticksim
