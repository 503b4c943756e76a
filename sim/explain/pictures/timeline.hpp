#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "sim/model/frame.hpp"
#include "sim/model/reasons.hpp"
#include "sim/model/scenario.hpp"
#include "sim/model/spawning.hpp"

namespace ticksim {

// Keeps each distinct value once, and numbers them in the order they first came.
template <class T>
class NumberedSet {
public:
    // The value's number, and whether it is new.
    std::pair<std::uint32_t, bool> add(T value) {
        const auto [entry, is_new] =
            numbers_.try_emplace(std::move(value), static_cast<std::uint32_t>(numbers_.size()));
        return {entry->second, is_new};
    }

    std::vector<T> in_order() const {
        std::vector<T> values(numbers_.size());
        for (const auto& [value, number] : numbers_) {
            values[number] = value;
        }
        return values;
    }

private:
    std::map<T, std::uint32_t> numbers_;
};

// The frames that a page shows: a row for each thing that ticks, and for each frame its ticks,
// what each waited for, and its events and warnings. Most frames repeat an earlier one, so orders,
// plans and texts are kept once and named by their numbers.
class PageTimeline {
public:
    static constexpr std::size_t kMostRows = 20'000;
    static constexpr std::size_t kMostTicksInFrame = 50'000;
    static constexpr std::size_t kMostEdgesInFrame = 50'000;
    static constexpr std::size_t kMostNotesOfKind = 200;

    using Numbers = std::vector<std::uint32_t>;

    // An event or a warning.
    struct Note {
        std::string_view kind;
        std::string text;
        std::size_t ticks_before = 0;
        bool is_inside_tick = false;  // The last of those.
    };

    struct ShownFrame {
        FrameNumber number = 0;
        std::string real_time;  // When it starts, if the scenario uses seconds.
        Instant time;
        Seconds delta;
        bool paused = false;
        std::size_t tick_count = 0;
        std::uint32_t order = 0;
        std::uint32_t plan = 0;
        std::vector<Note> notes;
    };

    // `scenario` is that of the run, and is needed until finish(). `active` says which of the
    // things that are not from a class may tick in the frames to come. It decides which rows are
    // left out.
    PageTimeline(const Scenario& scenario, IdVector<ObjectId, bool> active);

    // The run must not give the ids of what this frame names to later actors.
    void add(const Frame& frame, const Reasons& reasons, std::span<const std::string> warnings);

    // Call it after the last frame. It puts the rows of spawned actors among the others.
    void finish();

    // About what the frames so far will take on the page.
    std::size_t bytes() const { return bytes_; }

    const std::vector<std::string>& row_names() const { return row_names_; }
    std::optional<std::uint32_t> row_of(const std::string& name) const;
    std::size_t rows_left_out() const { return rows_left_out_; }
    const std::vector<ShownFrame>& frames() const { return frames_; }

    // Four numbers a tick: its place in the frame, its row, its step and the text of its dt.
    std::vector<Numbers> orders() const;
    std::vector<std::string> dt_texts() const { return dt_texts_.in_order(); }

    // For each function with something to say: its row, then the number of each of its lines.
    std::vector<std::vector<Numbers>> plans() const;

    // Each is a CSS class and a text.
    using ReasonLine = std::pair<std::string, std::string>;
    std::vector<ReasonLine> reason_lines() const { return lines_.in_order(); }

private:
    void choose_rows(std::vector<ObjectId>& rows);
    void add_spawned_rows(const Frame& frame);
    void add_dropped_edges(std::span<const DroppedEdge> edges);
    std::uint32_t dt_number(Seconds dt);
    std::uint32_t line_number(std::string kind, std::string text);
    std::uint32_t edge_line(ObjectId dependant, const EdgeReason& reason);
    std::uint32_t order_number(const Frame& frame);
    std::uint32_t plan_number(const Reasons& reasons);
    std::vector<Note> notes_of(const Frame& frame, std::span<const std::string> warnings) const;

    const Scenario* scenario_;
    MatchLookup recorded_;
    IdVector<ObjectId, bool> active_;
    std::size_t rows_left_out_ = 0;

    // Until finish(), a spawned actor's rows follow the others, in the order that they first tick.
    std::vector<ObjectId> rows_;
    IdVector<ObjectId, std::optional<std::uint32_t>> row_of_;
    std::array<std::size_t, 2> spawned_rows_{};  // How many that `record` does not name, and does.

    // From finish() on.
    std::vector<std::optional<std::uint32_t>> final_rows_;  // For each of rows_.
    std::vector<std::string> row_names_;
    std::map<std::string, std::uint32_t> rows_by_name_;

    NumberedSet<std::string> dt_texts_;
    std::map<Seconds, std::uint32_t> dt_numbers_;
    NumberedSet<ReasonLine> lines_;
    std::map<std::tuple<ObjectId, ObjectId, SourceOffset, EdgeOutcome>, std::uint32_t> edge_lines_;
    std::map<ObjectId, Numbers> dropped_edge_lines_;  // By dependant.
    std::size_t dropped_edges_shown_ = 0;
    NumberedSet<Numbers> orders_;
    NumberedSet<std::vector<Numbers>> plans_;
    std::vector<ShownFrame> frames_;
    std::size_t bytes_ = 0;
};

}  // namespace ticksim
