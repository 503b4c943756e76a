#include "sim/trace/record_reader.hpp"

#include <algorithm>
#include <charconv>
#include <set>

#include "sim/base/diagnostics.hpp"
#include "sim/base/text.hpp"
#include "sim/model/limits.hpp"

namespace ticksim {

std::optional<std::string_view> ObjectReader::next() {
    if (!json_.next_item('}', is_first_)) {
        for (std::size_t index = 0; index < required_; ++index) {
            if (!seen_[index]) {
                json_.fail(fmt::format("the key '{}' is missing from the object that ends here",
                                       keys_[index]));
            }
        }
        return std::nullopt;
    }
    const std::string& key = json_.key();
    const auto index = static_cast<std::size_t>(std::ranges::find(keys_, key) - keys_.begin());
    if (index == keys_.size()) {
        json_.fail(fmt::format("a trace has no key {} here", in_quotes(key)));
    }
    if (seen_[index]) {
        json_.fail(fmt::format("the key {} is given twice", in_quotes(key)));
    }
    seen_.set(index);
    return keys_[index];
}

TickId RecordReader::id_of(const std::string& name) {
    const TickId id = names_.id_of(name);
    // The table serves two traces, which may have no name in common.
    if (names_.names().size() > 2 * limits::kTickFunctions.most) {
        json_.fail(over_limit_message(limits::kTickFunctions));
    }
    if (names_.bytes() > 2 * limits::kAllNameBytes.most) {
        json_.fail(over_limit_message(limits::kAllNameBytes));
    }
    return id;
}

std::int64_t RecordReader::integer_within(std::int64_t least, std::int64_t most) {
    const std::int64_t integer = json_.integer();
    if (integer < least || integer > most) {
        json_.fail("this number is out of range");
    }
    return integer;
}

void RecordReader::spend(std::uint64_t items, std::size_t bytes_each) {
    const Limit& limit = limits::kTraceFrameBytes;
    bytes_held_ += std::min(items, limit.most) * bytes_each;
    if (bytes_held_ > limit.most) {
        json_.fail(over_limit_message(limit));
    }
}

template <class Number>
void RecordReader::read_numbers(std::vector<Number>& numbers) {
    using Bounds =
        std::numeric_limits<std::conditional_t<std::is_enum_v<Number>, std::uint32_t, Number>>;
    static constexpr Words<2> kKeys{"from", "to"};
    json_.for_each_item([&] {
        std::int64_t from = 0;
        std::int64_t to = 0;
        if (json_.peek() == '{') {
            for (ObjectReader object(json_, kKeys, 2); const auto key = object.next();) {
                (key == "from" ? from : to) = integer_within(Bounds::min(), Bounds::max());
            }
        } else {
            from = to = integer_within(Bounds::min(), Bounds::max());
        }
        if (to < from) {
            json_.fail("this range ends before it starts");
        }
        spend(static_cast<std::uint64_t>(to) - static_cast<std::uint64_t>(from), sizeof(Number));
        spend(1, sizeof(Number));
        for (numbers.push_back(static_cast<Number>(from)); from < to;) {
            numbers.push_back(static_cast<Number>(++from));
        }
    });
}

void RecordReader::read_ids(std::vector<InstanceId>& ids) { read_numbers(ids); }

template <class Record>
void RecordReader::read_records(std::vector<Record>& records, std::optional<Digest>& digest) {
    if (json_.peek() == '{') {
        digest = read_digest_or_reference(nullptr);
        return;
    }
    json_.for_each_item([&] {
        spend(1, sizeof(Record));
        read(records.emplace_back());
    });
}

std::optional<Digest> RecordReader::read_digest_or_reference(
    std::vector<TickRecord>* folded_ticks) {
    static constexpr Words<3> kKeys{"count", "hash", "same_as"};
    Digest digest;
    std::size_t digest_keys = 0;
    const FoldWindow::Entry* same = nullptr;
    for (ObjectReader object(json_, kKeys, 0); const auto key = object.next();) {
        if (key == "same_as") {
            if (folded_ticks == nullptr) {
                json_.fail("only a list of ticks can be the same as an earlier frame's");
            }
            same = window_.find(&FoldWindow::Entry::frame, FrameNumber{json_.integer()});
            if (same == nullptr) {
                json_.fail(fmt::format("this is none of the last {} frames written in full",
                                       FoldWindow::kFrames));
            }
            continue;
        }
        ++digest_keys;
        if (key == "count") {
            digest.count = static_cast<std::uint64_t>(
                integer_within(0, std::numeric_limits<std::uint32_t>::max()));
            continue;
        }
        const std::string& digits = json_.string();
        if (digits.size() != 16 ||
            std::from_chars(digits.data(), digits.data() + 16, digest.hash, 16).ptr !=
                digits.data() + 16) {
            json_.fail("a hash has 16 hexadecimal digits");
        }
    }
    if (digest_keys != (same == nullptr ? 2 : 0)) {
        json_.fail("in place of a list stand 'count' and 'hash', or for ticks 'same_as'");
    }
    if (same != nullptr && folded_ticks != nullptr) {
        *folded_ticks = same->ticks;
        return std::nullopt;
    }
    return digest;
}

void RecordReader::read(TickRecord& tick) {
    static constexpr Words<3> kKeys{"tick", "group", "dt"};
    for (ObjectReader object(json_, kKeys, 3); const auto key = object.next();) {
        if (key == "tick") {
            tick.tick = name();
        } else if (key == "group") {
            tick.step = word<Step>();
        } else {
            tick.dt = seconds();
        }
    }
}

EventValue RecordReader::read_event_value() {
    const char first = json_.peek();
    if (first == '"') {
        return word<TickGroup>();
    }
    return first == 't' || first == 'f' ? EventValue(json_.boolean()) : EventValue(seconds());
}

void RecordReader::read(EventRecord& event) {
    // Each action adds the key of its prerequisite, such as "parent"; most have none.
    static constexpr auto kKeys = [] {
        Words<kActions.size()> prerequisites{};
        std::ranges::transform(kActions, prerequisites.begin(),
                               [](const ActionSpec& spec) { return spec.prerequisite.name; });
        return joined_words(Words<7>{"do", "target", "by", "value", "restart", "count", "ignored"},
                            prerequisites);
    }();
    std::optional<std::string_view> prerequisite_key;
    for (ObjectReader object(json_, kKeys, 1); const auto key = object.next();) {
        if (key == "do") {
            event.action = word<Action>();
        } else if (key == "target" || key == "by") {
            (key == "by" ? event.by : event.target) = name();
        } else if (key == "value") {
            event.value = read_event_value();
        } else if (key == "restart") {
            event.restart = json_.boolean();
        } else if (key == "count") {
            event.count = static_cast<std::uint32_t>(
                integer_within(0, std::numeric_limits<std::uint32_t>::max()));
        } else if (key == "ignored") {
            event.ignored = word<Ignored>();
        } else if (std::exchange(prerequisite_key, key) || key->empty()) {
            json_.fail(fmt::format("a trace has no key {} here", in_quotes(*key)));
        } else {
            event.depends_on = name();
        }
    }
    const ActionSpec& spec = spec_of(event.action);
    if (prerequisite_key && prerequisite_key != spec.prerequisite.name) {
        json_.fail(
            fmt::format("the {} that ends here has no key '{}'", spec.name, *prerequisite_key));
    }
    if (const auto* number = std::get_if<Seconds>(&event.value);
        number != nullptr && spec.value == ValueKind::Dilation) {
        event.value = Dilation{number->value};
    }
}

void RecordReader::read(CycleRecord& cycle) {
    static constexpr Words<2> kKeys{"tick", "ignored"};
    for (ObjectReader object(json_, kKeys, 2); const auto key = object.next();) {
        (key == "tick" ? cycle.tick : cycle.ignored) = name();
    }
}

void RecordReader::read(RemovalRecord& removal) {
    static constexpr Words<4> kKeys{"mesh", "indices", "intended", "removed"};
    for (ObjectReader object(json_, kKeys, 4); const auto key = object.next();) {
        if (key == "mesh") {
            removal.mesh = name();
        } else if (key == "indices") {
            read_numbers(removal.indices);
        } else {
            read_numbers(key == "intended" ? removal.intended : removal.removed);
        }
    }
}

void RecordReader::read_frame(RecordedFrame& recorded) {
    static constexpr Words<8> kKeys{"frame", "time",   "delta",  "paused",
                                    "ticks", "events", "cycles", "removals"};
    const FrameNumber previous = recorded.frame.number;
    recorded = {};
    bytes_held_ = 0;
    Frame& frame = recorded.frame;
    bool is_in_full = false;
    for (ObjectReader object(json_, kKeys, 5); const auto key = object.next();) {
        if (key == "frame") {
            frame.number = integer_within(1, kLastPossibleFrame);
            if (frame.number <= previous) {
                json_.fail(fmt::format("frame {} cannot follow frame {}", frame.number, previous));
            }
        } else if (key == "time") {
            frame.time = {json_.number()};
        } else if (key == "delta") {
            frame.delta = seconds();
        } else if (key == "paused") {
            frame.paused = json_.boolean();
        } else if (key == "ticks" && json_.peek() == '{') {
            recorded.ticks = read_digest_or_reference(&frame.ticks);
        } else if (key == "ticks") {
            read_records(frame.ticks, recorded.ticks);
            is_in_full = true;
        } else if (key == "events") {
            read_records(frame.events, recorded.events);
        } else if (key == "cycles") {
            read_records(frame.cycles, recorded.cycles);
        } else {
            read_records(frame.removals, recorded.removals);
        }
    }
    assert(frame.number > previous);
    assert(!recorded.ticks || frame.ticks.empty());
    if (is_in_full) {
        window_.keep(frame);
    }
}

std::vector<RecordedMesh> RecordReader::read_meshes() {
    std::vector<RecordedMesh> meshes;
    std::set<TickId> seen;
    bytes_held_ = 0;
    json_.expect('{');
    for (bool is_first = true; json_.next_item('}', is_first);) {
        spend(1, sizeof(RecordedMesh));
        RecordedMesh& mesh = meshes.emplace_back();
        mesh.state.mesh = id_of(json_.key());
        if (!seen.insert(mesh.state.mesh).second) {
            json_.fail("this mesh is given twice");
        }
        for (ObjectReader object(json_, kWords<MeshList>, 1); const auto key = object.next();) {
            const MeshList list = *from_word<MeshList>(*key);
            if (json_.peek() == '{') {
                mesh.digests.at(static_cast<std::size_t>(list)) = read_digest_or_reference(nullptr);
            } else {
                read_numbers(mesh.state[list]);
            }
        }
    }
    return meshes;
}

}  // namespace ticksim
