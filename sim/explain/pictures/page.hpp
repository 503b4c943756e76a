#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sim/base/bytes.hpp"
#include "sim/base/message.hpp"
#include "sim/explain/pictures/mesh_picture.hpp"
#include "sim/explain/pictures/timeline.hpp"
#include "sim/model/frame_set.hpp"

// A run as one HTML page, which needs no other file and no network.
namespace ticksim {

// Ticks per frame over the whole run, however long.
struct Overview {
    FrameNumber frames = 0;
    FrameNumber frames_per_bar = 1;
    std::vector<std::size_t> bars;  // The most in any of its frames.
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

    FindingCode code{};
    Severity severity{};
    std::string place;
    std::string text;
    FrameSet frames;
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

    std::optional<FrameNumber> frame;  // None if only the meshes' final state differs.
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
    std::vector<std::string> differences;
    std::string accept_command;
    std::optional<SideBySide> side_by_side;
};

void write_page(const PageHeading& heading, const RunPicture& picture, ByteSink& sink);

}  // namespace ticksim
