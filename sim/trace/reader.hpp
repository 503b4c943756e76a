#pragma once

#include <vector>

#include "sim/model/recording.hpp"
#include "sim/trace/record_reader.hpp"
#include "sim/trace/summary/summary.hpp"

namespace ticksim {

// A trace of a later or unknown version, which must be neither compared nor replaced.
class TraceVersionError : public TraceError {
public:
    explicit TraceVersionError(const TraceError& error) : TraceError(error) {}
};

// Reads a trace one frame at a time, however it is indented and in whatever order its keys come.
// Throws TraceError.
class TraceReader {
public:
    TraceReader(ByteSource& source, NameTable& names, bool is_known_utf8 = false);

    // Null after the last frame. It reads no further than the frame that it returns.
    const RecordedFrame* next_frame();

    // Complete once next_frame() has returned null.
    std::vector<RecordedMesh> take_meshes();
    Detail detail() const { return detail_; }

    // A summary has no frames, and is read whole at once.
    const std::optional<Summary>& summary() const { return summary_; }

private:
    void read_until_frames();
    void read_format();
    void check_keys() const;

    JsonCursor json_;
    RecordReader records_;
    std::optional<ObjectReader> top_;
    bool is_in_frames_ = false;
    bool is_first_frame_ = true;
    RecordedFrame frame_;
    bool has_frames_ = false;
    std::optional<std::vector<RecordedMesh>> meshes_;
    std::optional<Summary> summary_;
    Detail detail_ = Detail::Full;
};

}  // namespace ticksim
