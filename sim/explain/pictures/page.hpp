// A run as one HTML page, which needs no other file and no network.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "sim/base/bytes.hpp"
#include "sim/base/diagnostics.hpp"
#include "sim/engine/instances/mesh.hpp"
#include "sim/model/finding.hpp"
#include "sim/model/frame.hpp"
#include "sim/model/reasons.hpp"
#include "sim/model/scenario.hpp"
#include "sim/model/spawning.hpp"

namespace ticksim {

// When a page stops taking frames.
struct PageRoom {
    FrameNumber frames = 0;
    std::size_t bytes = 0;
    std::size_t ticks = 0;  // Repeated frames take no bytes, but still take time.
};

// How much one page holds, so that a browser can open it. A page counts what it leaves out.
struct PageBudget {
    static constexpr PageRoom kQuick{100'000, 2 << 20, 2'000'000};
    static constexpr PageRoom kLargest{100'000, 64 << 20, SIZE_MAX};  // With --window.
    static constexpr FrameNumber kBars = 600;  // In the strip of the whole run.
    static constexpr std::size_t kRows = 20'000;
    static constexpr std::size_t kPerFrame = 50'000;  // Ticks, and prerequisites.
    static constexpr std::size_t kPerList = 200;      // Messages, findings, events and the like.
    static constexpr std::size_t kMeshes = 24;
    static constexpr std::size_t kInstancesPerMesh = 10'000;
    static constexpr std::size_t kInstances = 60'000;
    static constexpr std::size_t kLinesSideBySide = 1'000;
};

// As many of the first items as a list on the page holds.
template <class Items>
auto first_for_page(const Items& items) {
    return std::span(items).first(std::min(items.size(), PageBudget::kPerList));
}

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
    std::size_t recorded_spawned_rows_ = 0;  // Those that `record.ticks` names.
    std::size_t other_spawned_rows_ = 0;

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

struct FateChange {
    FrameNumber frame = 0;
    Fate fate{};
};

struct InstancePicture {
    InstanceId id{};
    Point point;
    std::vector<FateChange> changes;  // Ascending. It is Absent until the first.
};

// One mesh over the frames of a page.
struct MeshPicture {
    using Tally = std::array<std::int64_t, kWords<Fate>.size()>;

    std::string name;
    Removal removal{};
    std::size_t instance_count = 0;
    std::vector<InstancePicture> instances;  // A sample, if there are too many to draw.
    std::map<FrameNumber, Tally> tallies;    // Of all instances, from each frame that changes one.
    std::vector<std::string> final_faults;
};

// Observes one mesh, and notes after each frame of a page whose fate has changed.
class FateRecorder final : public MeshObserver {
public:
    explicit FateRecorder(FrameNumber first_frame) : first_frame_(first_frame) {}

    void on_begin_play(const Mesh& mesh) override { mesh_ = &mesh; }
    void after_batch(const RemovalRecord& record) override;
    void on_brought_back(InstanceId old_id, InstanceId /*new_id*/) override { touch(old_id); }
    void on_cleared() override { was_emptied_ = true; }
    void on_destroyed() override { was_emptied_ = true; }

    // Forgets the frames so far, for a page that starts later after all.
    void start_again(FrameNumber first_frame) {
        const Mesh* mesh = mesh_;
        *this = FateRecorder(first_frame);
        mesh_ = mesh;
    }

    // Call it after each frame of the page. What happened earlier shows as of the first.
    void end_frame(FrameNumber frame);

    // While the world still exists. `final_state` is of the whole run.
    MeshPicture picture(const Scenario& scenario, const MeshState& final_state,
                        std::size_t most_instances);

private:
    struct Change {
        InstanceId id{};
        FateChange to;
    };

    void touch(InstanceId id);
    void look_at(InstanceId id, FrameNumber frame);

    template <class Visit>
    void for_each_instance(Visit visit) const;

    FrameNumber first_frame_;
    const Mesh* mesh_ = nullptr;  // Null until it begins play.

    std::vector<Fate> fates_;  // By id, as of the last end_frame().
    std::vector<InstanceId> touched_;
    bool was_emptied_ = false;
    std::size_t first_id_since_emptied_ = 0;

    std::vector<Change> changes_;
};

// Ticks per frame over the whole run, however long.
struct Overview {
    FrameNumber frames = 0;
    FrameNumber frames_per_bar = 1;
    std::vector<std::size_t> bars;  // The most in any of its frames.
    std::vector<double>
        bar_starts;  // In real seconds, and then the end. Empty unless they are used.
    FrameSet paused;
    std::map<std::string, FrameRange>
        lives;  // Of the first spawned actors that are not on the page.
    FrameNumber busiest_frame = 1;
    std::size_t most_ticks = 0;
    std::set<FrameNumber> fault_frames;  // The first with a warning or a failed expectation.
};

// One of lint's findings.
struct PageFinding {
    // A value that goes from one row of the timeline to another, too late or only by luck.
    struct Link {
        std::uint32_t writer_row = 0;
        std::uint32_t reader_row = 0;
        std::string value;
        FrameSet frames;
    };

    Finding finding;
    std::string place;
    std::vector<Link> links;
};

// A dependency that the engine never adds, because one side can never tick.
struct PageDroppedEdge {
    bool is_hidden = false;
    std::string text;
};

struct RunPicture {
    Overview overview;
    FrameRange window;
    FrameNumber opens_at = 1;
    PageTimeline timeline;
    std::vector<MeshPicture> meshes;
    std::size_t meshes_left_out = 0;
    bool is_shuffled = false;  // Then there are no findings about order.

    // Each list may hold only the first of its count.
    std::vector<PageFinding> findings;
    std::size_t finding_count = 0;
    std::vector<PageDroppedEdge> dropped_edges;
    std::size_t dropped_edge_count = 0;
};

// A golden file beside a run, where they first differ.
struct SideBySide {
    enum class Mark : std::uint8_t { Same, Changed, Moved, Gone, New, Skipped };

    struct Cell {
        std::string place;  // A tick's number in its frame.
        std::string subject;
        std::string detail;
    };

    struct Row {
        Mark mark{};
        Cell golden;
        Cell run;
    };

    // None if only the meshes' final state differs. A summary can tell at most that the two differ
    // by this frame.
    std::optional<FrameNumber> frame;
    bool is_summary = false;
    std::map<std::string, std::set<InstanceId>> instances;  // That end otherwise, by mesh.
    std::vector<Row> rows;
};

constexpr Words<6> words_of(SideBySide::Mark /*tag*/) {
    return {"same", "changed", "moved", "gone", "new", "skipped"};
}

// What a page says above its pictures.
struct PageHeading {
    std::string file;
    std::string name;
    std::string description;
    std::vector<Message> messages;

    // Those of the command that change the run, such as "--fps 30 --shuffle 7". Hints repeat them.
    std::string options;

    // Of a failed check.
    std::string verdict;
    bool fails_for_findings = false;
    std::vector<std::string> differences;
    std::string accept_command;
    std::optional<SideBySide> side_by_side;
};

void write_page(const PageHeading& heading, const RunPicture& picture, ByteSink& sink);

// The graph says the same of functions and the edges between them as the page does.

constexpr bool is_hidden_edge(const Edge& edge) { return edge.cause > EdgeCause::Event; }

// Why the dependant did not wait, said of the prerequisite. Empty if it did wait.
constexpr std::string_view why_not_waited(EdgeOutcome outcome) {
    switch (outcome) {
        case EdgeOutcome::Waited:
            break;
        case EdgeOutcome::ClosedCycle:
            return "closes a cycle";
        case EdgeOutcome::NotRegistered:
            return "not registered";
        case EdgeOutcome::Disabled:
            return "disabled";
        case EdgeOutcome::Cooling:
            return "cooling";
        case EdgeOutcome::AlreadyDone:
            return "already done";
    }
    return {};
}

// Light enough for black text, and the same on the page and in the graph.
constexpr std::string_view colour_of(Step step) {
    constexpr auto kColours = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"NetReceive", "#8fd0c8"},
        {"PreActorTick", "#c9dcf7"},
        {"PrePhysics", "#6fb1f2"},
        {"StartPhysics", "#a5e3e8"},
        {"DuringPhysics", "#62c9a0"},
        {"EndPhysics", "#c3df7d"},
        {"PostPhysics", "#f5b04d"},
        {"Latent", "#fbd5a5"},
        {"Timers", "#f3e070"},
        {"Tickables", "#d2b48f"},
        {"Cameras", "#f4b6d2"},
        {"PostUpdateWork", "#b79cf0"},
        {"LastDemotable", "#de83b8"},
        {"NewlySpawned", "#f58a72"},
        {"PostActorTick", "#dfd0f5"},
        {"NetSend", "#9fb86a"},
        {"Engine", "#d9d4c5"},
    });
    for (const auto& [name, colour] : kColours) {
        if (name == word_for(step)) {
            return colour;
        }
    }
    return "#aeb7c4";
}

}  // namespace ticksim
