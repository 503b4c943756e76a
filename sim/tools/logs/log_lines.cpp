#include "sim/tools/logs/log_lines.hpp"

#include <algorithm>
#include <array>
#include <cassert>

#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"
#include "sim/model/limits.hpp"

namespace ticksim::enginelog {

std::string_view Utf8Source::read_start() {
    constexpr std::size_t kSampleBytes = 256;
    for (std::string_view piece;
         start_.size() < kSampleBytes && !(piece = source_.read()).empty();) {
        start_ += piece;
    }
    // Without a byte-order mark, UTF-16 shows by the zero halves of its ASCII characters.
    const std::size_t sample = std::min(start_.size(), kSampleBytes);
    std::array<std::size_t, 2> zeros{};
    for (std::size_t at = 0; at < sample; ++at) {
        zeros.at(at % 2) += start_[at] == '\0' ? 1U : 0U;
    }
    if (start_.starts_with("\xFF\xFE") || zeros[1] > zeros[0] + sample / 8) {
        encoding_ = Encoding::Utf16Little;
    } else if (start_.starts_with("\xFE\xFF") || zeros[0] > zeros[1] + sample / 8) {
        encoding_ = Encoding::Utf16Big;
    } else {
        encoding_ = Encoding::Utf8;
    }
    return start_;
}

void Utf8Source::add_unit(char32_t unit) {
    const char32_t high = std::exchange(high_surrogate_, 0);
    if (high != 0 && (unit & 0xFC00U) == 0xDC00) {
        append_utf8(decoded_, 0x10000 + ((high & 0x3FFU) << 10U) + (unit & 0x3FFU));
        return;
    }
    if (high != 0) {
        append_utf8(decoded_, high);
    }
    if (unit < 0x80) {
        decoded_ += static_cast<char>(unit);
    } else if ((unit & 0xFC00U) == 0xD800) {
        high_surrogate_ = unit;
    } else {
        append_utf8(decoded_, unit);
    }
}

void Utf8Source::decode(std::string_view bytes) {
    for (const char c : bytes) {
        const auto byte = static_cast<unsigned char>(c);
        if (has_half_unit_) {
            add_unit(encoding_ == Encoding::Utf16Big ? half_unit_ * 0x100U + byte
                                                     : byte * 0x100U + half_unit_);
        }
        half_unit_ = byte;
        has_half_unit_ = !has_half_unit_;
    }
}

std::string_view Utf8Source::read() {
    decoded_.clear();
    while (decoded_.empty()) {
        const std::string_view bytes =
            encoding_ == Encoding::Unknown ? read_start() : source_.read();
        if (bytes.empty() || encoding_ == Encoding::Utf8) {
            return bytes;
        }
        decode(bytes);
    }
    return decoded_;
}

const LogLine* LogLines::next() {
    constexpr auto kMost = static_cast<std::size_t>(limits::kLogLineBytes.most);
    joined_.clear();
    std::size_t end = unread_.find('\n');
    while (end == npos && !at_end_) {
        joined_ += unread_.substr(0, kMost + 1 - joined_.size());
        unread_ = source_.read();
        at_end_ = unread_.empty();
        end = unread_.find('\n');
    }
    if (at_end_ && joined_.empty()) {
        return nullptr;
    }
    std::string_view text = unread_.substr(0, end);
    unread_.remove_prefix(at_end_ ? 0 : end + 1);
    if (!joined_.empty()) {
        joined_ += text.substr(0, kMost + 1 - joined_.size());
        text = joined_;
    }
    line_.is_too_long = text.size() > kMost;
    text = text.substr(0, kMost);
    while (text.ends_with('\r')) {
        text.remove_suffix(1);
    }
    // Not only on the first line, since logs get joined end to end.
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    line_.text = text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
    line_.is_ended = !at_end_;
    ++line_.number;
    assert(line_.text.size() <= kMost && line_.text.find('\n') == npos);
    return &line_;
}

}  // namespace ticksim::enginelog
