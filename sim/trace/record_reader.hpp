#pragma once

#include <algorithm>
#include <bitset>
#include <cassert>
#include <span>

#include "sim/base/text.hpp"
#include "sim/model/limits.hpp"
#include "sim/trace/fold_window.hpp"
#include "sim/trace/json_cursor.hpp"
#include "sim/trace/recorded.hpp"

namespace ticksim {

template <std::size_t First, std::size_t Second>
constexpr Words<First + Second> joined_words(const Words<First>& first,
                                             const Words<Second>& second) {
    Words<First + Second> both{};
    std::ranges::copy(second, std::ranges::copy(first, both.begin()).out);
    return both;
}

// Walks a JSON object whose keys are known, in any order. The first `required` must be there.
//
//     for (ObjectReader object(json, kKeys, 2); const auto key = object.next();) { ... }
class ObjectReader {
public:
    template <std::size_t Size>
    ObjectReader(JsonCursor& json, const Words<Size>& keys, std::size_t required)
        : json_(json), keys_(keys), required_(required) {
        static_assert(Size <= kMostKeys);
        assert(required <= Size);
        json_.expect('{');
    }

    // The next key, as `keys` has it, or nothing at the object's end.
    std::optional<std::string_view> next();

private:
    static constexpr std::size_t kMostKeys = 64;

    JsonCursor& json_;
    std::span<const std::string_view> keys_;
    std::size_t required_;
    std::bitset<kMostKeys> seen_;
    bool is_first_ = true;
};

// Reads the frames and meshes of a trace, in any detail.
class RecordReader {
public:
    RecordReader(JsonCursor& json, NameTable& names) : json_(json), names_(names) {}

    void read_frame(RecordedFrame& recorded);
    std::vector<RecordedMesh> read_meshes();

    template <class Enum>
    Enum word() {
        const std::string_view text = json_.string();
        const std::optional<Enum> value = from_word<Enum>(text);
        if (!value) {
            json_.fail(fmt::format("expected one of {} here, but it is {}",
                                   listed(kWords<Enum>, kWords<Enum>.size()), in_quotes(text)));
        }
        return *value;
    }

    TickId name() { return id_of(json_.string()); }
    Seconds seconds() { return narrow_seconds(json_.number()); }
    std::int64_t integer_within(std::int64_t least, std::int64_t most);
    void read(EventRecord& event);
    void read_ids(std::vector<InstanceId>& ids);

    // Counts memory against the limit for one frame, or for what follows the frames.
    void spend(std::uint64_t items, std::size_t bytes_each);

private:
    TickId id_of(const std::string& name);

    // What stands in place of a list: a digest, or where `folded_ticks` is given, perhaps a
    // reference to an earlier frame, which fills it.
    std::optional<Digest> read_digest_or_reference(std::vector<TickRecord>* folded_ticks);
    EventValue read_event_value();
    void read(TickRecord& tick);
    void read(CycleRecord& cycle);
    void read(RemovalRecord& removal);

    template <class Record>
    void read_records(std::vector<Record>& records, std::optional<Digest>& digest);
    template <class Number>
    void read_numbers(std::vector<Number>& numbers);

    JsonCursor& json_;
    NameTable& names_;
    FoldWindow window_;
    std::uint64_t bytes_held_ = 0;
};

}  // namespace ticksim
