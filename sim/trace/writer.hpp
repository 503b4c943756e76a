#pragma once

#include <string>

#include "sim/base/bytes.hpp"
#include "sim/model/recording.hpp"
#include "sim/trace/digest.hpp"
#include "sim/trace/fold_window.hpp"
#include "sim/trace/record_filter.hpp"

namespace ticksim {

// Writes frames as a JSON trace, in any detail but a summary. The layout is written by hand, since
// it is part of the format: one tick a line, so that a change shows as a short diff. Each call
// hands all of its text to the sink before it returns.
class TraceWriter final : public FrameSink {
public:
    TraceWriter(const Names& names, Detail detail, ByteSink& sink);

    void on_frame(const Frame& frame) override;
    void on_end(const std::vector<MeshState>& meshes) override;

private:
    void write_lists(const Frame& frame, const FoldWindow::Entry* same);
    void write_digests(const Frame& frame);
    void write_ticks(const Frame& frame);
    void add_tick_text(const TickRecord& tick);
    void write_removal(const RemovalRecord& removal);
    void write_mesh(const MeshState& mesh);
    void write_digest(const Digest& digest);

    template <class Record, class Write>
    void write_records(std::string_view key, const std::vector<Record>& records, Write write);
    template <class Number>
    void write_numbers(const std::vector<Number>& numbers, std::string_view indent);

    bool repeats_last(const Frame& frame) const {
        return frame.repeats_ticks && frame.renamed.empty() && frame.number == last_frame_ + 1;
    }
    void flush();
    void flush_if_long();

    const Names& names_;
    Detail detail_;
    ByteSink& sink_;
    std::string text_;
    FrameNumber last_frame_ = 0;

    IdVector<TickId, std::string> tick_heads_;  // A tick's line up to its name; made on first use.
    GroupAndDtCache<std::string> tick_tails_;   // The rest of the line.
    FoldWindow window_;
    Digester digester_;

    // The last frame's ticks, which are written again as they are if the next frame repeats them.
    std::string ticks_text_;
    Digest ticks_digest_;
};

}  // namespace ticksim
