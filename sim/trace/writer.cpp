#include "sim/trace/writer.hpp"

#include <fmt/format.h>

#include <cassert>

#include "sim/base/text.hpp"
#include "sim/trace/json_text.hpp"

namespace ticksim {
namespace {

constexpr std::size_t kItemsInALine = 16;
constexpr std::size_t kBufferBytes = 1 << 16;

}  // namespace

TraceWriter::TraceWriter(const Names& names, Detail detail, ByteSink& sink)
    : names_(names), detail_(detail), sink_(sink), digester_(names) {
    assert(detail != Detail::Summary);
    text_ = json_heading(detail) + "  \"frames\": [";
}

void TraceWriter::flush() {
    sink_.write(text_);
    text_.clear();
}

void TraceWriter::flush_if_long() {
    if (text_.size() > kBufferBytes) {
        flush();
    }
}

void TraceWriter::on_frame(const Frame& frame) {
    assert(frame.renamed.empty() || detail_ != Detail::Folded);  // It compares frames by their ids.
    for (const TickId id : frame.renamed) {
        digester_.forget_name(id);
        if (index_of(id) < tick_heads_.size()) {
            tick_heads_[id].clear();
        }
    }
    const FoldWindow::Entry* same =
        detail_ == Detail::Folded ? window_.find(&FoldWindow::Entry::ticks, frame.ticks) : nullptr;
    const bool is_quiet = frame.events.empty() && frame.cycles.empty() && frame.removals.empty();
    const bool is_one_line =
        detail_ == Detail::Digest ||
        (detail_ == Detail::Folded && is_quiet && (same != nullptr || frame.ticks.empty()));
    text_ += fmt::format(
        "{}\n    {{{}\"frame\": {}, \"time\": {}, \"delta\": {}, \"paused\": {}{}\"ticks\": ",
        last_frame_ > 0 ? "," : "", is_one_line ? "" : "\n      ", frame.number, frame.time,
        frame.delta, true_or_false(frame.paused), is_one_line ? ", " : ",\n      ");
    if (detail_ == Detail::Digest) {
        write_digests(frame);
    } else {
        write_lists(frame, same);
    }
    text_ += is_one_line ? "}" : "\n    }";
    if (detail_ == Detail::Folded && same == nullptr) {
        window_.keep(frame);
    }
    last_frame_ = frame.number;
    flush();
}

template <class Record, class Write>
void TraceWriter::write_records(std::string_view key, const std::vector<Record>& records,
                                Write write) {
    if (records.empty()) {
        return;
    }
    text_ += fmt::format(",\n      \"{}\": [", key);
    std::string_view separator = "\n        ";
    for (const Record& record : records) {
        text_ += std::exchange(separator, ",\n        ");
        write(record);
        flush_if_long();
    }
    text_ += "\n      ]";
}

void TraceWriter::write_lists(const Frame& frame, const FoldWindow::Entry* same) {
    if (same != nullptr) {
        text_ += fmt::format(R"({{"same_as": {}}})", same->frame);
    } else {
        write_ticks(frame);
    }
    const auto write_json = [this](const auto& record) { text_ += json_of(record, names_); };
    write_records("events", frame.events, write_json);
    write_records("cycles", frame.cycles, write_json);
    write_records("removals", frame.removals,
                  [this](const RemovalRecord& removal) { write_removal(removal); });
}

void TraceWriter::write_ticks(const Frame& frame) {
    if (!repeats_last(frame)) {
        while (tick_heads_.size() < names_.size()) {
            tick_heads_.add({});
        }
        ticks_text_ = "[";
        for (const TickRecord& tick : frame.ticks) {
            add_tick_text(tick);
        }
        ticks_text_.pop_back();  // The last comma, or without ticks the bracket.
        ticks_text_ += frame.ticks.empty() ? "[]" : "\n      ]";
    }
    flush();
    sink_.write(ticks_text_);
}

void TraceWriter::write_digests(const Frame& frame) {
    if (!repeats_last(frame)) {
        ticks_digest_ = digester_(frame.ticks);
    }
    write_digest(ticks_digest_);
    const auto write_unless_empty = [this](std::string_view key, const auto& records) {
        if (!records.empty()) {
            text_ += fmt::format(", \"{}\": ", key);
            write_digest(digester_(records));
        }
    };
    write_unless_empty("events", frame.events);
    write_unless_empty("cycles", frame.cycles);
    write_unless_empty("removals", frame.removals);
}

void TraceWriter::write_digest(const Digest& digest) {
    text_ += fmt::format(R"({{"count": {}, "hash": "{}"}})", digest.count, hex(digest.hash, 16));
}

void TraceWriter::add_tick_text(const TickRecord& tick) {
    std::string& head = tick_heads_[tick.tick];
    if (head.empty()) {
        head = fmt::format("\n        {{\"tick\": {}", json_string(names_[tick.tick]));
    }
    ticks_text_ += head;
    ticks_text_ += tick_tails_.get(tick, [](const TickRecord& like) {
        return fmt::format(R"(, "group": "{}", "dt": {}}},)", word_for(like.step), like.dt);
    });
}

template <class Number>
void TraceWriter::write_numbers(const std::vector<Number>& numbers, std::string_view indent) {
    text_ += '[';
    for (std::size_t at = 0, items = 0; at < numbers.size(); ++items) {
        if (items > 0) {
            text_ += items % kItemsInALine == 0 ? fmt::format(",\n{}", indent) : ", ";
        }
        const std::size_t run = detail_ == Detail::Folded ? length_of_range(numbers, at) : 1;
        if (run > 1) {
            text_ += json_range(numbers[at], numbers[at + run - 1]);
            at += run;
        } else {
            fmt::format_to(std::back_inserter(text_), "{}", numbers[at++]);
        }
        flush_if_long();
    }
    text_ += ']';
}

void TraceWriter::write_removal(const RemovalRecord& removal) {
    constexpr std::string_view kIndent = "          ";
    const bool is_long = removal.indices.size() + removal.removed.size() > kItemsInALine;
    const std::string separator = is_long ? fmt::format(",\n{}", kIndent.substr(1)) : ", ";
    text_ +=
        fmt::format(R"({{"mesh": {}{}"indices": )", json_string(names_[removal.mesh]), separator);
    write_numbers(removal.indices, kIndent);
    text_ += fmt::format("{}\"intended\": ", separator);
    write_numbers(removal.intended, kIndent);
    text_ += fmt::format("{}\"removed\": ", separator);
    write_numbers(removal.removed, kIndent);
    text_ += '}';
}

void TraceWriter::write_mesh(const MeshState& mesh) {
    text_ += fmt::format("\n    {}: {{", json_string(names_[mesh.mesh]));
    for (const MeshList list : all_of_enum<MeshList>()) {
        if (list != MeshList::Survivors && mesh[list].empty()) {
            continue;
        }
        text_ += fmt::format("{}\n      \"{}\": ", list == MeshList::Survivors ? "" : ",",
                             word_for(list));
        if (detail_ == Detail::Digest) {
            write_digest(digester_(mesh[list]));
        } else {
            write_numbers(mesh[list], "        ");
        }
    }
    text_ += "\n    }";
}

void TraceWriter::on_end(const std::vector<MeshState>& meshes) {
    text_ += fmt::format("{}],\n  \"instances\": {{", last_frame_ > 0 ? "\n  " : "");
    std::string_view separator;
    for (const MeshState& mesh : meshes) {
        text_ += std::exchange(separator, ",");
        write_mesh(mesh);
        flush_if_long();
    }
    text_ += fmt::format("{}}}\n}}\n", meshes.empty() ? "" : "\n  ");
    flush();
}

}  // namespace ticksim
