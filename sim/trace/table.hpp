#pragma once

#include <array>
#include <string>
#include <vector>

#include "sim/base/bytes.hpp"
#include "sim/model/frame.hpp"
#include "sim/model/scenario.hpp"
#include "sim/trace/record_filter.hpp"

namespace ticksim {

// Writes a run as a table for people. Its layout is no contract; scripts read the JSON trace.
class TableWriter final : public FrameSink {
public:
    TableWriter(const Scenario& scenario, ByteSink& sink);

    void on_frame(const Frame& frame) override;
    void on_end(const std::vector<MeshState>& meshes) override;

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
    void write_row(std::string_view rest);
    void write_note(std::string_view note);
    void write_repeats();
    void write_mesh(const MeshState& mesh);
    bool repeats_shown(const Frame& frame) const;

    const Scenario& scenario_;
    ByteSink& sink_;
    std::array<std::size_t, Columns> widths_{};
    std::string lead_;  // The frame and time cells, which only a frame's first row shows.

    // The last frame written in full, and the frames after it that were the same.
    Frame shown_;
    FrameNumber last_repeat_ = 0;
    Instant first_repeat_time_;
};

}  // namespace ticksim
