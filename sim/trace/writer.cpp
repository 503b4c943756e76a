#include "sim/trace/writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/trace/recorder.hpp"
#include "sim/trace/spelling.hpp"
#include "sim/trace/summary.hpp"

namespace ticksim {
namespace {

constexpr std::size_t kItemsInALine = 16;
constexpr std::size_t kBufferBytes = 1 << 16;

// Writes any detail but a summary. The layout is written by hand, since it is part of the format:
// one tick a line, so that a change shows as a short diff.
class FrameWriter final : public Observer {
public:
    FrameWriter(const Scenario& scenario, ByteSink& sink)
        : names_(scenario.names),
          detail_(scenario.record.detail),
          sink_(sink),
          filter_(scenario),
          prerequisites_(scenario),
          text_(json_heading(detail_) + "  \"frames\": ["),
          digester_(names_) {}

    void on_frame(Run& run) override {
        prerequisites_.on_frame(run.frame());
        spelt_.grow_to(names_.size());
        for (const ObjectId id : run.frame().spawned_ids) {
            digester_.forget_name(id);
            spelt_[id] = {.named_in = run.frame().number};
        }
        if (const Frame* frame = filter_.narrow(run.frame())) {
            write_frame(*frame);
            flush();
        }
    }

    void on_end(Run& run) override {
        text_ += fmt::format("{}],\n  \"instances\": {{", has_frames_ ? "\n  " : "");
        std::string_view separator;
        for (const MeshState& mesh : run.meshes()) {
            text_ += std::exchange(separator, ",");
            write_mesh(mesh);
            flush_if_long();
        }
        text_ += run.meshes().empty() ? "},\n" : "\n  },\n";
        text_ += json_ending(prerequisites_.finish());
        flush();
    }

private:
    struct SpeltName {
        std::string line_start;    // A tick's line up to its name; made on first use.
        FrameNumber named_in = 0;  // The frame in which a new actor last took over its id.
    };

    struct ListedTicks {
        FrameNumber frame = 0;
        std::vector<TickRecord> ticks;
    };

    void write_frame(const Frame& frame) {
        const std::optional<FrameNumber> same =
            detail_ == Detail::Folded ? fold(frame) : std::nullopt;
        const bool is_quiet =
            frame.events.empty() && frame.cycles.empty() && frame.removals.empty();
        const bool is_one_line =
            detail_ == Detail::Digest ||
            (detail_ == Detail::Folded && is_quiet && (same || frame.ticks.empty()));
        text_ += fmt::format(
            "{}\n    {{{}\"frame\": {}, \"time\": {}, \"delta\": {}, \"paused\": {}{}\"ticks\": ",
            std::exchange(has_frames_, true) ? "," : "", is_one_line ? "" : "\n      ",
            frame.number, frame.time, frame.delta, true_or_false(frame.paused),
            is_one_line ? ", " : ",\n      ");
        if (detail_ == Detail::Digest) {
            write_digests(frame);
        } else {
            write_lists(frame, same);
        }
        text_ += is_one_line ? "}" : "\n    }";
    }

    // The earlier frame that listed these same ticks. Without one, this frame will list them.
    std::optional<FrameNumber> fold(const Frame& frame) {
        const auto same = std::ranges::find(listed_, frame.ticks, &ListedTicks::ticks);
        if (same != listed_.end() && std::ranges::all_of(frame.ticks, [&](const TickRecord& tick) {
                return spelt_[tick.tick].named_in <= same->frame;
            })) {
            return same->frame;
        }
        if (!frame.ticks.empty()) {  // An empty list is shorter than a reference to one.
            listed_.push_front({frame.number, frame.ticks});
            listed_.resize(std::min(listed_.size(), kFoldedFrames));
        }
        return std::nullopt;
    }

    void write_lists(const Frame& frame, std::optional<FrameNumber> same) {
        if (same) {
            text_ += fmt::format(R"({{"same_as": {}}})", *same);
        } else {
            write_ticks(frame);
        }
        const auto write_json = [this](const auto& record) { text_ += json_of(record, names_); };
        write_records("events", frame.events, write_json);
        write_records("cycles", frame.cycles, write_json);
        write_records("removals", frame.removals,
                      [this](const RemovalRecord& removal) { write_removal(removal); });
    }

    template <class Record, class Write>
    void write_records(std::string_view key, const std::vector<Record>& records, Write write) {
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

    void write_ticks(const Frame& frame) {
        if (frame.ticks.empty()) {
            text_ += "[]";
            return;
        }
        if (!frame.repeats_ticks) {
            ticks_text_ = "[";
            for (const TickRecord& tick : frame.ticks) {
                add_tick_text(tick);
            }
            ticks_text_.pop_back();  // The last comma.
            ticks_text_ += "\n      ]";
        }
        flush();
        sink_.write(ticks_text_);
    }

    void add_tick_text(const TickRecord& tick) {
        std::string& start = spelt_[tick.tick].line_start;
        if (start.empty()) {
            start = fmt::format("\n        {{\"tick\": {}", json_string(names_[tick.tick]));
        }
        ticks_text_ += start;
        ticks_text_ += line_ends_.get(tick, [](const TickRecord& like) {
            return fmt::format(R"(, "group": "{}", "dt": {}}},)", word_for(like.step), like.dt);
        });
    }

    void write_digests(const Frame& frame) {
        if (!frame.repeats_ticks) {
            ticks_digest_ = digester_(frame.ticks);
        }
        write_digest(ticks_digest_);
        const auto write_unless_empty = [this](std::string_view key, const auto& records) {
            if (!records.empty()) {
                text_ += fmt::format(", \"{}\": ", key);
                write_digest(digest_of(records, names_));
            }
        };
        write_unless_empty("events", frame.events);
        write_unless_empty("cycles", frame.cycles);
        write_unless_empty("removals", frame.removals);
    }

    void write_digest(const Digest& digest) {
        text_ +=
            fmt::format(R"({{"count": {}, "hash": "{}"}})", digest.count, hex(digest.hash, 16));
    }

    template <class Number>
    void write_numbers(const std::vector<Number>& numbers, std::string_view indent) {
        text_ += '[';
        for (std::size_t at = 0, items = 0; at < numbers.size(); ++items) {
            if (items > 0) {
                text_ += items % kItemsInALine == 0 ? fmt::format(",\n{}", indent) : ", ";
            }
            if (detail_ == Detail::Folded) {
                text_ += next_folded_item(numbers, at);
            } else {
                fmt::format_to(std::back_inserter(text_), "{}", numbers[at++]);
            }
            flush_if_long();
        }
        text_ += ']';
    }

    void write_removal(const RemovalRecord& removal) {
        constexpr std::string_view kIndent = "          ";
        const bool is_long = removal.indices.size() + removal.removed.size() > kItemsInALine;
        const std::string separator = is_long ? fmt::format(",\n{}", kIndent.substr(1)) : ", ";
        text_ += fmt::format(R"({{"mesh": {}{}"indices": )", json_string(names_[removal.mesh]),
                             separator);
        write_numbers(removal.indices, kIndent);
        text_ += fmt::format("{}\"intended\": ", separator);
        write_numbers(removal.intended, kIndent);
        text_ += fmt::format("{}\"removed\": ", separator);
        write_numbers(removal.removed, kIndent);
        text_ += '}';
    }

    void write_mesh(const MeshState& mesh) {
        text_ += fmt::format("\n    {}: {{", json_string(names_[mesh.mesh]));
        for (const MeshList list : all_of_enum<MeshList>()) {
            if (list != MeshList::Survivors && mesh[list].empty()) {
                continue;
            }
            text_ += fmt::format("{}\n      \"{}\": ", list == MeshList::Survivors ? "" : ",",
                                 word_for(list));
            if (detail_ == Detail::Digest) {
                write_digest(digest_of(mesh[list]));
            } else {
                write_numbers(mesh[list], "        ");
            }
        }
        text_ += "\n    }";
    }

    void flush() {
        sink_.write(text_);
        text_.clear();
    }

    void flush_if_long() {
        if (text_.size() > kBufferBytes) {
            flush();
        }
    }

    const Names& names_;
    Detail detail_;
    ByteSink& sink_;
    RecordFilter filter_;
    PrerequisiteLog prerequisites_;
    std::string text_;
    bool has_frames_ = false;

    IdVector<ObjectId, SpeltName> spelt_;
    GroupAndDtCache<std::string> line_ends_;
    std::deque<ListedTicks> listed_;  // What `same_as` may name, the newest first.
    TickDigester digester_;

    // The last frame's ticks, which are written again as they are if the next frame repeats them.
    std::string ticks_text_;
    Digest ticks_digest_;
};

}  // namespace

std::unique_ptr<Observer> make_trace_observer(const Scenario& scenario, ByteSink& sink) {
    if (scenario.record.detail == Detail::Summary) {
        return make_summary_writer(scenario, sink, Waits::LeftOut);
    }
    return std::make_unique<FrameWriter>(scenario, sink);
}

void write_trace(const Scenario& scenario, ByteSink& sink, Luck luck) {
    Run run(scenario, luck);
    const std::unique_ptr<Observer> trace = make_trace_observer(run.scenario(), sink);
    run.watch(*trace).finish();
}

}  // namespace ticksim
