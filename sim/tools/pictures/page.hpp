#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/base/bytes.hpp"
#include "sim/base/message.hpp"
#include "sim/tools/pictures/page_frames.hpp"

// A run as one HTML page, which needs no other file and no network.
namespace ticksim {

// How an instance stands after a frame. It is Absent before it is added and once its actor is gone.
enum class Fate : std::uint8_t { Absent, Survivor, Removed, WronglyRemoved, Missed };

constexpr Words<5> words_of(Fate /*tag*/) {
    return {"absent", "survivor", "removed", "wrong", "missed"};
}

struct FateChange {
    FrameNumber frame = 0;
    Fate fate{};
};

struct InstancePicture {
    InstanceId id{};
    Point point;
    std::vector<FateChange> changes;  // Ascending. It is Absent until the first.
};

struct MeshPicture {
    using Tally = std::array<std::int64_t, kWords<Fate>.size()>;

    std::string name;
    Removal removal{};
    std::size_t instance_count = 0;
    std::vector<InstancePicture> instances;  // A sample, if there are too many to draw.
    std::map<FrameNumber, Tally> tallies;    // Of all instances, from each frame that changes one.
    std::vector<std::string> final_faults;
};

// Ticks per frame over the whole run, however long.
struct Overview {
    FrameNumber frames = 0;
    FrameNumber frames_per_bar = 1;
    std::vector<std::size_t> bars;  // The most in any of its frames.
    FrameNumber busiest_frame = 1;
    std::size_t most_ticks = 0;
};

struct RunPicture {
    Overview overview;
    FrameRange window;
    PageFrames frames;
    std::vector<MeshPicture> meshes;
    std::size_t meshes_left_out = 0;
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

    // Of a failed check.
    std::string verdict;
    std::vector<std::string> differences;
    std::string accept_command;
    std::optional<SideBySide> side_by_side;
};

void write_page(const PageHeading& heading, const RunPicture& picture, ByteSink& sink);

}  // namespace ticksim
