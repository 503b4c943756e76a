#include "sim/trace/spelling.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/base/text.hpp"
#include "sim/model/phrases.hpp"

namespace ticksim {
namespace {

struct ValueJson {
    std::string operator()(std::monostate /*none*/) const { return {}; }
    std::string operator()(bool value) const { return std::string(true_or_false(value)); }
    std::string operator()(Seconds value) const { return fmt::format("{}", value); }
    std::string operator()(Dilation value) const { return fmt::format("{}", value); }
    std::string operator()(TickGroup value) const { return json_string(word_for(value)); }
};

template <class Numbers>
std::uint64_t mix_all(std::uint64_t hash, const Numbers& numbers) {
    for (const auto number : numbers) {
        hash = mix_hash(hash, static_cast<std::uint64_t>(number));
    }
    return hash;
}

template <class Record>
Digest digest_of_text(std::span<const Record> records, const Names& names) {
    std::uint64_t hash = kHashStart;
    for (const Record& record : records) {
        hash = mix_hash(hash, hash_text(json_of(record, names)));
    }
    return {records.size(), hash};
}

}  // namespace

std::string json_string(std::string_view text) {
    if (std::ranges::all_of(text,
                            [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; })) {
        std::string json(1, '"');
        json.append(text).push_back('"');
        return json;
    }
    return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string json_heading(Detail detail) {
    std::string text = fmt::format("{{\n  \"format\": {},\n", json_string(kTraceFormat));
    if (detail != Detail::Full) {
        text += fmt::format("  \"detail\": {},\n", json_string(word_for(detail)));
    }
    return text;
}

std::string json_of(const EventRecord& event, const Names& names) {
    // Appended to, and not formatted, since a level that spawns has millions of events.
    std::string json;
    json.reserve(96);
    json.append(R"({"do": )").append(json_string(word_for(event.action)));
    const auto add = [&](std::string_view key, const std::string& value) {
        if (!value.empty()) {
            json.append(", \"").append(key).append("\": ").append(value);
        }
    };
    const auto name = [&](std::optional<ObjectId> id) { return id ? json_string(names[*id]) : ""; };
    add("target", event.target ? json_string(name_of_target(event, names)) : "");
    add("by", event.by ? json_string(name_of_trigger(event, names)) : "");
    add(spec_of(event.action).prerequisite.name, name(event.depends_on));
    add("value", std::visit(ValueJson{}, event.value));
    add("restart", event.restart ? "true" : "");
    add("reverse", event.reverse ? "true" : "");
    add("count", event.count > 0 ? fmt::format("{}", event.count) : "");
    add("ignored", event.ignored ? json_string(word_for(*event.ignored)) : "");
    json.push_back('}');
    return json;
}

std::string json_of(const CycleRecord& cycle, const Names& names) {
    return fmt::format(R"({{"tick": {}, "ignored": {}}})", json_string(names[cycle.tick]),
                       json_string(names[cycle.ignored]));
}

std::uint64_t hash_text(std::string_view text) {
    std::uint64_t hash = kHashStart;
    for (const char c : text) {
        hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3U;
    }
    return hash;
}

std::uint64_t mix_lists(std::uint64_t hash, const RemovalRecord& removal) {
    hash = mix_all(mix_hash(hash, removal.indices.size()), removal.indices);
    hash = mix_all(mix_hash(hash, removal.intended.size()), removal.intended);
    return mix_all(mix_hash(hash, removal.removed.size()), removal.removed);
}

Digest digest_of(std::span<const EventRecord> events, const Names& names) {
    return digest_of_text(events, names);
}

Digest digest_of(std::span<const CycleRecord> cycles, const Names& names) {
    return digest_of_text(cycles, names);
}

Digest digest_of(std::span<const RemovalRecord> removals, const Names& names) {
    std::uint64_t hash = kHashStart;
    for (const RemovalRecord& removal : removals) {
        hash = mix_lists(mix_hash(hash, hash_text(names[removal.mesh])), removal);
    }
    return {removals.size(), hash};
}

Digest digest_of(std::span<const InstanceId> ids) { return {ids.size(), mix_all(kHashStart, ids)}; }

void TickDigester::forget_name(ObjectId id) {
    if (index_of(id) < name_hashes_.size()) {
        name_hashes_[id] = hash_text(names_[id]);
    }
}

Digest TickDigester::operator()(std::span<const TickRecord> ticks) {
    while (name_hashes_.size() < names_.size()) {
        name_hashes_.add(hash_text(names_[name_hashes_.next_id()]));
    }
    const auto hash_tail = [](const TickRecord& tick) {
        return hash_text(fmt::format("{} {}", word_for(tick.step), tick.dt));
    };
    std::uint64_t hash = kHashStart;
    for (const TickRecord& tick : ticks) {
        hash = mix_hash(hash,
                        name_hashes_[tick.tick] ^ std::rotl(tail_hashes_.get(tick, hash_tail), 32));
    }
    return {ticks.size(), hash};
}

}  // namespace ticksim
