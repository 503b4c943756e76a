#include "sim/trace/summary/summary_json.hpp"

#include <algorithm>
#include <limits>

#include "sim/base/text.hpp"
#include "sim/model/recording.hpp"
#include "sim/trace/json_text.hpp"

namespace ticksim {
namespace {

// `, "key": [items]`, or nothing if there are none.
std::string list_member(std::string_view key, const std::vector<std::string>& items) {
    return items.empty() ? "" : fmt::format(R"(, "{}": [{}])", key, listed(items, items.size()));
}

template <class Texts>
std::vector<std::string> json_strings_of(const Texts& texts) {
    std::vector<std::string> items;
    items.reserve(texts.size());
    for (const auto& text : texts) {
        items.push_back(json_string(text));
    }
    return items;
}

std::string members_for(const Occurrences& occurrences) {
    return occurrences.count == 0
               ? R"(, "count": 0)"
               : fmt::format(R"(, "count": {}, "from": {}, "to": {})", occurrences.count,
                             occurrences.first, occurrences.last);
}

std::vector<std::string> items_for(const PrerequisiteCounts& prerequisites, const Names& names) {
    std::map<std::string_view, std::uint32_t> by_name;
    for (const auto& [name, copies] : prerequisites) {
        by_name[names[name]] = copies;
    }
    std::vector<std::string> items;
    items.reserve(by_name.size());
    for (const auto& [name, copies] : by_name) {
        items.push_back(copies == 1 ? json_string(name)
                                    : fmt::format(R"({{"tick": {}, "copies": {}}})",
                                                  json_string(name), copies));
    }
    return items;
}

std::vector<std::string> items_for(const std::vector<InstanceId>& ids) {
    std::vector<std::string> items;
    for (std::size_t at = 0; at < ids.size();) {
        const std::size_t run = length_of_range(ids, at);
        items.push_back(run > 1 ? json_range(ids[at], ids[at + run - 1])
                                : fmt::format("{}", ids[at]));
        at += run;
    }
    return items;
}

std::string entry_for(const TickSummary& tick, const Names& names) {
    return fmt::format(
        R"({{"tick": {}{}{}{}{}{}}})", json_string(names[tick.name]), members_for(tick.ticks),
        list_member("groups", json_strings_of(groups_of(tick))),
        tick.ticks.count == 0 ? ""
                              : fmt::format(R"(, "dt": [{}, {}])", tick.least_dt, tick.most_dt),
        list_member("waited_for", items_for(tick.waited_for, names)),
        list_member("in_cycle_with", items_for(tick.in_cycle_with, names)));
}

std::string entry_for(const EventSummary& event, const Names& names) {
    return fmt::format(R"({{"event": {}{}{}{}}})", json_of(event.event, names),
                       members_for(event.times),
                       event.ignored > 0 ? fmt::format(R"(, "ignored": {})", event.ignored) : "",
                       list_member("by", json_strings_of(sorted_names(event.by, names))));
}

std::string entry_for(const MeshSummary& mesh, const Names& names) {
    std::string text =
        fmt::format(R"({{"mesh": {}{})", json_string(names[mesh.state.mesh]),
                    mesh.copies > 1 ? fmt::format(R"(, "copies": {})", mesh.copies) : "");
    text += mesh.state[MeshList::Survivors].empty() ? R"(, "survivors": [])" : "";
    for (const MeshList list : all_of_enum<MeshList>()) {
        text += list_member(word_for(list), items_for(mesh.state[list]));
    }
    return text + "}";
}

// Reads the entries. Their keys may come in any order, so which kind an entry is can only be known
// at its end; until then it is read as all four.
class SummaryReader {
public:
    SummaryReader(JsonCursor& json, RecordReader& records) : json_(json), records_(records) {}

    Summary read() {
        json_.for_each_item([this] { read_entry(); });
        if (!has_totals_) {
            json_.fail("this summary lacks its entry with 'frames' and 'time'");
        }
        return std::move(summary_);
    }

private:
    void read_entry() {
        static constexpr auto kKeys =
            joined_words(Words<16>{"tick", "event", "mesh", "frames", "count", "from", "to",
                                   "groups", "dt", "waited_for", "in_cycle_with", "ignored", "by",
                                   "copies", "paused_frames", "time"},
                         kWords<MeshList>);
        records_.spend(1, sizeof(TickSummary) + sizeof(MeshSummary));
        tick_ = {};
        event_ = {};
        mesh_ = {};
        std::vector<std::string_view> keys;
        for (ObjectReader object(json_, kKeys, 0); const auto key = object.next();) {
            keys.push_back(*key);
            read_value(*key);
        }
        // Whether it has the first of `allowed`, and no key from outside them.
        const auto fits = [&](std::span<const std::string_view> allowed) {
            return std::ranges::count(keys, allowed.front()) == 1 &&
                   std::ranges::all_of(keys, [&](std::string_view key) {
                       return std::ranges::count(allowed, key) == 1;
                   });
        };
        if (fits(Words<8>{"tick", "count", "from", "to", "groups", "dt", "waited_for",
                          "in_cycle_with"})) {
            summary_.ticks.push_back(std::move(tick_));
        } else if (fits(Words<6>{"event", "count", "from", "to", "ignored", "by"})) {
            event_.times = tick_.ticks;
            summary_.events.push_back(std::move(event_));
        } else if (fits(joined_words(Words<2>{"mesh", "copies"}, kWords<MeshList>))) {
            summary_.meshes.push_back(std::move(mesh_));
        } else if (!fits(Words<3>{"frames", "paused_frames", "time"}) ||
                   std::exchange(has_totals_, true)) {
            json_.fail("the entry that ends here is not one tick, event or mesh, or the one total");
        }
    }

    std::int64_t whole() {
        return records_.integer_within(0, std::numeric_limits<std::int64_t>::max());
    }

    void read_value(std::string_view key) {
        if (key == "tick") {
            tick_.name = records_.name();
        } else if (key == "event") {
            records_.read(event_.event);
        } else if (key == "mesh") {
            mesh_.state.mesh = records_.name();
        } else if (key == "frames" || key == "paused_frames") {
            (key == "frames" ? summary_.frames : summary_.paused_frames) = whole();
        } else if (key == "time") {
            summary_.time = {json_.number()};
        } else if (key == "count") {
            tick_.ticks.count = static_cast<std::uint64_t>(whole());
        } else if (key == "from" || key == "to") {
            (key == "from" ? tick_.ticks.first : tick_.ticks.last) = whole();
        } else if (key == "ignored" || key == "copies") {
            (key == "ignored" ? event_.ignored : mesh_.copies) =
                static_cast<std::uint64_t>(whole());
        } else {
            read_list(key);
        }
    }

    void read_list(std::string_view key) {
        if (key == "groups") {
            json_.for_each_item(
                [this] { tick_.groups.set(static_cast<std::size_t>(records_.word<Step>())); });
        } else if (key == "dt") {
            json_.expect('[');
            tick_.least_dt = records_.seconds();
            json_.expect(',');
            tick_.most_dt = records_.seconds();
            json_.expect(']');
        } else if (key == "by") {
            json_.for_each_item([this] {
                records_.spend(1, kBytesInANode);
                event_.by.insert(records_.name());
            });
        } else if (const std::optional<MeshList> list = from_word<MeshList>(key)) {
            records_.read_ids(mesh_.state[*list]);
        } else {
            PrerequisiteCounts& counts =
                key == "waited_for" ? tick_.waited_for : tick_.in_cycle_with;
            json_.for_each_item([&] { counts.insert(read_prerequisite()); });
        }
    }

    std::pair<TickId, std::uint32_t> read_prerequisite() {
        static constexpr Words<2> kKeys{"tick", "copies"};
        records_.spend(1, kBytesInANode);
        if (json_.peek() != '{') {
            return {records_.name(), 1};
        }
        std::pair<TickId, std::uint32_t> prerequisite;
        for (ObjectReader object(json_, kKeys, 2); const auto key = object.next();) {
            if (key == "tick") {
                prerequisite.first = records_.name();
            } else {
                prerequisite.second = static_cast<std::uint32_t>(
                    records_.integer_within(1, std::numeric_limits<std::uint32_t>::max()));
            }
        }
        return prerequisite;
    }

    static constexpr std::size_t kBytesInANode = 48;  // Of a std::map or a std::set.

    JsonCursor& json_;
    RecordReader& records_;
    Summary summary_;
    bool has_totals_ = false;
    TickSummary tick_;
    EventSummary event_;
    MeshSummary mesh_;
};

}  // namespace

void write_summary(const Summary& summary, const Names& names, ByteSink& sink) {
    sink.write(json_heading(Detail::Summary) + "  \"summary\": [\n");
    const auto write_entries = [&](const auto& entries) {
        for (const auto& entry : entries) {
            sink.write(fmt::format("    {},\n", entry_for(entry, names)));
        }
    };
    write_entries(summary.ticks);
    write_entries(summary.events);
    write_entries(summary.meshes);
    sink.write(fmt::format(R"(    {{"frames": {}, "paused_frames": {}, "time": {}}})",
                           summary.frames, summary.paused_frames, summary.time));
    sink.write("\n  ]\n}\n");
}

Summary read_summary(JsonCursor& json, RecordReader& records) {
    return SummaryReader(json, records).read();
}

}  // namespace ticksim
