#include "cli/system/console.hpp"

#include <cstdlib>

#include "cli/system/files.hpp"
#include "cli/system/platform.hpp"
#include "sim/base/text.hpp"

namespace ticksim::cli {
namespace {

constexpr std::chrono::milliseconds kProgressPeriod{200};

}  // namespace

std::string_view environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

Style style_of(std::FILE* stream) {
    return {is_terminal(stream) && environment_variable("NO_COLOR").empty() &&
            environment_variable("TERM") != "dumb"};
}

void print(std::string_view text) {
    OutputFile out;
    out.write(text);
    out.commit();
}

void print_aside(std::string_view text) {
    // There is nowhere left to report that this failed.
    static_cast<void>(std::fwrite(text.data(), 1, text.size(), stderr));
    static_cast<void>(std::fflush(stderr));
}

void print_messages(std::span<const Message> messages) {
    const Style style = style_of(stderr);
    for (const Message& message : messages) {
        print_aside(in_full(message, style));
    }
}

ProgressLine::ProgressLine(std::string label, std::uint64_t total)
    : label_(std::move(label)),
      total_(total),
      is_on_terminal_(is_terminal(stderr)),
      next_update_(std::chrono::steady_clock::now() + kProgressPeriod) {}

void ProgressLine::show(std::uint64_t done) {
    if (!is_on_terminal_ || std::chrono::steady_clock::now() < next_update_) {
        return;
    }
    next_update_ = std::chrono::steady_clock::now() + kProgressPeriod;
    const std::string line =
        fmt::format("{} {} of {}", label_, with_commas(done), with_commas(total_));
    width_shown_ = line.size();
    print_aside("\r" + line);
}

void ProgressLine::clear() {
    if (width_shown_ > 0) {
        print_aside(fmt::format("\r{}\r", std::string(std::exchange(width_shown_, 0), ' ')));
    }
}

}  // namespace ticksim::cli
