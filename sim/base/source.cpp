#include "sim/base/source.hpp"

#include <algorithm>
#include <cassert>

#include "sim/base/id_vector.hpp"
#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"

namespace ticksim {
namespace {

// Offsets from here up are places of add_use(). The limit on a scenario's bytes is far below it.
constexpr std::uint32_t kFirstUse = 1U << 31U;

}  // namespace

SourceText::SourceText(std::string text) { add_file({}, std::move(text)); }

SourceFile SourceText::add_file(std::string path, std::string text) {
    // A string this large is on the heap, where it stays put while files_ grows.
    text.reserve(std::max(text.size(), sizeof(std::string)));
    File file{.name = std::move(path), .text = std::move(text), .line_starts = {0}};
    if (!files_.empty()) {
        // One more, so that the end of a file is a place in that file.
        file.start =
            files_.back().start + static_cast<std::uint32_t>(files_.back().text.size()) + 1;
    }
    assert(file.start + file.text.size() < kFirstUse);
    for (auto end = file.text.find('\n'); end != npos; end = file.text.find('\n', end + 1)) {
        file.line_starts.push_back(static_cast<std::uint32_t>(end + 1));
    }
    files_.push_back(std::move(file));
    return {files_.back().text, SourceOffset{files_.back().start}};
}

SourceOffset SourceText::add_option(std::string option) {
    const SourceOffset place = add_file(std::move(option), {}).start;
    files_.back().is_option = true;
    return place;
}

SourceOffset SourceText::add_use(SourceOffset written, SourceOffset used_at) {
    assert(uses_.size() < kFirstUse);
    uses_.push_back({written_at(written), written_at(used_at)});
    return id_at<SourceOffset>(kFirstUse + uses_.size() - 1);
}

SourceOffset SourceText::written_at(SourceOffset place) const {
    return index_of(place) < kFirstUse ? place : uses_.at(index_of(place) - kFirstUse).written;
}

std::optional<SourceOffset> SourceText::used_at(SourceOffset place) const {
    if (index_of(place) < kFirstUse) {
        return std::nullopt;
    }
    return uses_.at(index_of(place) - kFirstUse).used_at;
}

const SourceText::File& SourceText::file_of(SourceOffset place) const {
    return *(std::ranges::upper_bound(files_, index_of(written_at(place)), {}, &File::start) - 1);
}

std::string_view SourceText::path_of(SourceOffset place) const {
    const File& file = file_of(place);
    return file.is_option ? std::string_view() : file.name;
}

std::string_view SourceText::option_at(SourceOffset place) const {
    const File& file = file_of(place);
    return file.is_option ? file.name : std::string_view();
}

SourceFile SourceText::file_at(SourceOffset place) const {
    const File& file = file_of(place);
    return {file.text, SourceOffset{file.start}};
}

std::string SourceText::describe_line(SourceOffset place) const {
    const File& file = file_of(place);
    if (file.is_option) {
        return file.name;
    }
    return fmt::format("line {}{}{}", line_number(place), file.name.empty() ? "" : " of ",
                       file.name);
}

// A place past the end stands for the end of the last line, which a message can show.
std::size_t SourceText::byte_in_file(SourceOffset place) const {
    const File& file = file_of(place);
    return std::min<std::size_t>(index_of(written_at(place)) - file.start,
                                 file.text.size() - (file.text.ends_with('\n') ? 1 : 0));
}

std::size_t SourceText::line_number(SourceOffset place) const {
    const std::vector<std::uint32_t>& starts = file_of(place).line_starts;
    return static_cast<std::size_t>(std::ranges::upper_bound(starts, byte_in_file(place)) -
                                    starts.begin());
}

Position SourceText::position(SourceOffset place) const {
    return {line_number(place), count_characters(line_before(place)) + 1};
}

std::string_view SourceText::line_before(SourceOffset place) const {
    const std::size_t start = file_of(place).line_starts[line_number(place) - 1];
    return file_at(place).text.substr(start, byte_in_file(place) - start);
}

std::string_view SourceText::line_from(SourceOffset place) const {
    const std::string_view rest = file_at(place).text.substr(byte_in_file(place));
    return rest.substr(0, rest.find('\n'));
}

}  // namespace ticksim
