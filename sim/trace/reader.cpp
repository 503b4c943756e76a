#include "sim/trace/reader.hpp"

#include <cassert>
#include <tuple>

#include "sim/base/text.hpp"
#include "sim/trace/json_text.hpp"
#include "sim/trace/summary/summary_json.hpp"

namespace ticksim {

TraceReader::TraceReader(ByteSource& source, NameTable& names, bool is_known_utf8)
    : json_(source, is_known_utf8), records_(json_, names) {
    static constexpr Words<5> kKeys{"format", "frames", "instances", "detail", "summary"};
    if (json_.peek() == kByteOrderMark.front()) {
        for (const char byte : kByteOrderMark) {
            json_.expect(byte);
        }
    }
    if (json_.peek() != '{' && json_.peek() != '\0' && json_.peek() != '<') {
        json_.fail("this is not a JSON trace; 'run' makes one from a scenario");
    }
    top_.emplace(json_, kKeys, 1);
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
            if (summary_) {
                json_.fail("a summary has no key 'frames' here");
            }
            json_.expect('[');
            is_in_frames_ = has_frames_ = true;
            return;
        }
        if (key == "format") {
            read_format();
        } else if (key == "detail") {
            detail_ = records_.word<Detail>();
        } else if (key == "summary") {
            summary_ = read_summary(json_, records_);
        } else {
            meshes_ = records_.read_meshes();
        }
    }
    check_keys();
    json_.expect_end();
}

void TraceReader::check_keys() const {
    const bool is_summary = detail_ == Detail::Summary;
    for (const auto& [key, is_given, belongs] :
         {std::tuple("frames", has_frames_, !is_summary),
          std::tuple("instances", meshes_.has_value(), !is_summary),
          std::tuple("summary", summary_.has_value(), is_summary)}) {
        if (is_given != belongs) {
            json_.fail(
                belongs
                    ? fmt::format("the key '{}' is missing from the object that ends here", key)
                    : fmt::format("a trace in {} detail has no key '{}'", word_for(detail_), key));
        }
    }
}

std::vector<RecordedMesh> TraceReader::take_meshes() {
    assert(!is_in_frames_ && meshes_);
    return std::move(*meshes_);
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

}  // namespace ticksim
