#pragma once

#include <array>
#include <string>
#include <vector>

#include "sim/base/bytes.hpp"
#include "sim/run/run.hpp"
#include "sim/trace/recorder.hpp"

namespace ticksim {

// Writes what a scenario's `record` selects of a run as a table for people. Its layout is no
// contract; scripts read the JSON trace.
class TableWriter final : public Observer {
public:
    TableWriter(const Scenario& scenario, ByteSink& sink);

    void on_frame(Run& run) override;
    void on_end(Run& run) override;

private:
    enum Column : std::uint8_t {
        FrameColumn,
        TimeColumn,
        NumberColumn,
        NameColumn,
        GroupColumn,
        Columns
    };

    std::string cell(Column column, std::string_view text) const;
    void write_heading();
    void write_frame(const Frame& frame);
    void write_row(std::string_view rest);
    void write_note(std::string_view note);
    void write_repeats();
    void write_mesh(const MeshState& mesh);
    bool repeats_shown(const Frame& frame) const;

    const Scenario& scenario_;
    ByteSink& sink_;
    RecordFilter filter_;
    std::array<std::size_t, Columns> widths_{};
    std::string lead_;  // The frame and time cells, which only a frame's first row shows.

    // The last frame written in full, and the frames after it that were the same.
    Frame shown_;
    FrameNumber last_repeat_ = 0;
    Instant first_repeat_time_;
};

}  // namespace ticksim
