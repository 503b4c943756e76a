#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "sim/base/bytes.hpp"
#include "sim/base/source.hpp"
#include "sim/trace/recorder.hpp"
#include "sim/trace/rows.hpp"

namespace ticksim {

// A trace that cannot be read.
class TraceError : public std::runtime_error {
public:
    TraceError(const ByteSource& source, Position position, const std::string& message)
        : std::runtime_error(message), source_(&source), position_(position) {}

    bool is_from(const ByteSource& source) const { return source_ == &source; }
    Position position() const { return position_; }

private:
    const ByteSource* source_;
    Position position_;
};

// A trace of a later or unknown version, which must be neither compared nor replaced.
class TraceVersionError : public TraceError {
public:
    explicit TraceVersionError(const TraceError& error) : TraceError(error) {}
};

struct RecordedTrace {
    Detail detail = Detail::Full;
    bool is_older_format = false;
    std::vector<RecordedFrame> frames;
    TraceRows rows;  // Of the whole run: a summary's entries, the meshes and the prerequisites.
};

// Reads a trace in UTF-8 or UTF-16, however it is indented and in whatever order its keys come.
// With `on_frame` it hands each frame over as it ends, and keeps none. Throws TraceError.
RecordedTrace read_trace(ByteSource& source, NameTable& names,
                         const std::function<void(RecordedFrame)>& on_frame = {});

}  // namespace ticksim
