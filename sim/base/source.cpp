#include "sim/base/source.hpp"

#include <algorithm>

#include "sim/base/id_vector.hpp"
#include "sim/base/unicode.hpp"

namespace ticksim {

SourceText::SourceText(std::string text) : text_(std::move(text)), line_starts_{0} {
    for (auto end = text_.find('\n'); end != std::string::npos; end = text_.find('\n', end + 1)) {
        line_starts_.push_back(static_cast<std::uint32_t>(end + 1));
    }
}

// A place past the end stands for the end of the last line, which a message can show.
std::size_t SourceText::offset(SourceOffset place) const {
    return std::min<std::size_t>(index_of(place), text_.size() - (text_.ends_with('\n') ? 1 : 0));
}

std::size_t SourceText::line_number(SourceOffset place) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(line_starts_, offset(place)) -
                                    line_starts_.begin());
}

Position SourceText::position(SourceOffset place) const {
    return {line_number(place), count_characters(line_before(place)) + 1};
}

std::string_view SourceText::line_before(SourceOffset place) const {
    const std::size_t start = line_starts_[line_number(place) - 1];
    return text().substr(start, offset(place) - start);
}

std::string_view SourceText::line_from(SourceOffset place) const {
    const std::string_view rest = text().substr(offset(place));
    return rest.substr(0, rest.find('\n'));
}

}  // namespace ticksim
