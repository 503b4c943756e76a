#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/model/frame.hpp"
#include "sim/model/scenario.hpp"

// How a trace spells its pieces: as JSON, or as a digest.
//
// Golden files hold digests, so the hash may never change. It works on 64-bit words that wrap
// around. It starts at 0xCBF29CE484222325, and takes each word w as
// hash = rotl((hash XOR w) * 0x9E3779B97F4A7C15, 31). With fnv for the 64-bit FNV-1a of UTF-8 text,
// and everything spelt as a full trace spells it, the words are:
//
//   a tick               fnv(name) XOR rotl(fnv(group + " " + dt), 32)
//   an event or a cycle  fnv of its object
//   a removal            fnv(mesh); then for indices, intended and removed, the length and the
//   items an id                the id
namespace ticksim {

inline constexpr std::string_view kTraceFormat = "ticksim-trace/2";
inline constexpr std::string_view kOlderTraceFormat = "ticksim-trace/1";
inline constexpr std::string_view kAnyTraceFormat = "ticksim-trace/";

// In a folded trace, {"same_as": N} names one of so many latest frames that list their ticks.
inline constexpr std::size_t kFoldedFrames = 16;

// With its quotes. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);

// ["A", "B"].
template <class Texts>
std::string json_strings(const Texts& texts) {
    std::string json;
    for (const auto& text : texts) {
        json += (json.empty() ? "" : ", ") + json_string(text);
    }
    return "[" + json + "]";
}

// A trace's opening brace, and its lines for `format` and `detail`.
std::string json_heading(Detail detail);

std::string json_of(const EventRecord& event, const Names& names);
std::string json_of(const CycleRecord& cycle, const Names& names);

// Spells the item of a folded list that starts at `at`, and moves `at` past it. Three or more
// numbers that rise by one are a range, and any other number stands alone.
template <class Number>
std::string next_folded_item(const std::vector<Number>& numbers, std::size_t& at) {
    const std::size_t first = at;
    std::size_t end = first + 1;
    while (end < numbers.size() && numbers[end - 1] < numbers[end] &&
           static_cast<std::int64_t>(numbers[end - 1]) + 1 ==
               static_cast<std::int64_t>(numbers[end])) {
        ++end;
    }
    if (end - first < 3) {
        return fmt::format("{}", numbers[at++]);
    }
    at = end;
    return fmt::format(R"({{"from": {}, "to": {}}})", numbers[first], numbers[end - 1]);
}

// Caches what is made from a tick's group and dt. A frame has few such pairs, and spelling a float
// takes far longer than all else that is done for a tick.
template <class T>
class GroupAndDtCache {
public:
    template <class Make>
    const T& get(const TickRecord& tick, Make make) {
        const std::uint64_t key = std::uint64_t{std::bit_cast<std::uint32_t>(tick.dt.value)} << 8U |
                                  static_cast<std::uint8_t>(tick.step);
        Entry& entry = entries_[(key * 0x9E3779B97F4A7C15U) >> (64U - kBits)];
        if (entry.key != key) {
            entry = {key, make(tick)};
        }
        return entry.value;
    }

private:
    static constexpr unsigned kBits = 8;

    struct Entry {
        std::uint64_t key = ~std::uint64_t{0};
        T value{};
    };

    std::array<Entry, 1U << kBits> entries_;
};

// What `detail: digest` puts in place of a list. It is made of only what a full trace shows, so a
// full trace read back has the same digests as the run that wrote it.
struct Digest {
    std::uint64_t count = 0;
    std::uint64_t hash = 0;

    bool operator==(const Digest&) const = default;
};

inline constexpr std::uint64_t kHashStart = 0xCBF29CE484222325U;

// 64-bit FNV-1a.
std::uint64_t hash_text(std::string_view text);

constexpr std::uint64_t mix_hash(std::uint64_t hash, std::uint64_t word) {
    return std::rotl((hash ^ word) * 0x9E3779B97F4A7C15U, 31);
}

// Takes a removal's three lists into `hash`, but not its mesh's name.
std::uint64_t mix_lists(std::uint64_t hash, const RemovalRecord& removal);

Digest digest_of(std::span<const EventRecord> events, const Names& names);
Digest digest_of(std::span<const CycleRecord> cycles, const Names& names);
Digest digest_of(std::span<const RemovalRecord> removals, const Names& names);
Digest digest_of(std::span<const InstanceId> ids);

// Makes the digests of lists of ticks. Those are long, so it hashes each name only once.
class TickDigester {
public:
    explicit TickDigester(const Names& names) : names_(names) {}

    // Call it for a name that has changed.
    void forget_name(ObjectId id);

    Digest operator()(std::span<const TickRecord> ticks);

private:
    const Names& names_;
    IdVector<ObjectId, std::uint64_t> name_hashes_;
    GroupAndDtCache<std::uint64_t> tail_hashes_;
};

}  // namespace ticksim
