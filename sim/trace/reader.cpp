#include "sim/trace/reader.hpp"

#include "sim/base/text.hpp"
#include "sim/trace/json_text.hpp"

namespace ticksim {

TraceReader::TraceReader(ByteSource& source, NameTable& names)
    : json_(source), records_(json_, names) {
    static constexpr Words<4> kKeys{"format", "frames", "instances", "detail"};
    if (json_.peek() == '\xEF') {
        for (const char byte : std::string_view("\xEF\xBB\xBF")) {
            json_.expect(byte);
        }
    }
    if (json_.peek() == '\xFF' || json_.peek() == '\xFE') {
        json_.fail(
            "this file is UTF-16, as PowerShell's '>' writes it; write a trace with 'run -o FILE'");
    }
    if (json_.peek() != '{' && json_.peek() != '\0' && json_.peek() != '<') {
        json_.fail("this is not a JSON trace; 'run' makes one from a scenario");
    }
    top_.emplace(json_, kKeys, 3);
    read_until_frames();
}

void TraceReader::read_format() {
    const std::string& format = json_.string();
    if (format == kTraceFormat) {
        return;
    }
    if (!format.starts_with(kAnyTraceFormat)) {
        json_.fail(fmt::format("this is not a ticksim trace: its format is {}", in_quotes(format)));
    }
    throw TraceVersionError(json_.error(fmt::format(
        "this trace has the unknown version {}, and this ticksim reads '{}'; upgrade ticksim",
        in_quotes(format), kTraceFormat)));
}

// Or to the end of the file, if the frames are behind.
void TraceReader::read_until_frames() {
    while (const auto key = top_->next()) {
        if (key == "frames") {
            json_.expect('[');
            is_in_frames_ = true;
            return;
        }
        if (key == "format") {
            read_format();
        } else if (key == "detail") {
            detail_ = records_.word<Detail>();
        } else {
            meshes_ = records_.read_meshes();
        }
    }
    json_.expect_end();
}

const RecordedFrame* TraceReader::next_frame() {
    if (is_in_frames_ && json_.next_item(']', is_first_frame_)) {
        records_.read_frame(frame_);
        return &frame_;
    }
    if (std::exchange(is_in_frames_, false)) {
        read_until_frames();
    }
    return nullptr;
}

bool starts_like_a_trace(std::string_view start) {
    std::string compact(start);
    std::erase_if(compact, [](char c) { return c <= ' ' || c > '~'; });
    const std::size_t format = compact.find(fmt::format("{}{}", R"("format":")", kAnyTraceFormat));
    // Nothing but flat members may come first: a trace nested in another file makes that no trace.
    return format != std::string::npos && compact.starts_with('{') &&
           compact.find_first_of("{[", 1) > format;
}

}  // namespace ticksim
