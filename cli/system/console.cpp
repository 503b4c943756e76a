#include "cli/system/console.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <new>

#include "cli/system/files.hpp"
#include "cli/system/platform.hpp"
#include "cli/system/problem.hpp"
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

Message current_problem(const std::string& file) {
    try {
        throw;
    } catch (const Problem& problem) {
        return problem.message();
    } catch (const fs::filesystem_error& error) {
        return {.file = error.path1().empty() ? file : shown(error.path1()),
                .text = error.code().message()};
    } catch (const std::bad_alloc&) {
        return {.file = file, .text = "out of memory"};
    } catch (const std::exception& error) {
        return {.file = file, .text = error.what()};
    }
}

namespace {

bool needs_quotes(std::string_view word, std::string_view special) {
    return word.empty() || std::ranges::any_of(word, [&](char c) {
               return static_cast<unsigned char>(c) <= ' ' ||
                      special.find(c) != std::string_view::npos;
           });
}

std::string posix_word(const std::string& word) {
    static constexpr std::array<Escape, 1> kInQuotes{{{'\'', R"('\'')"}}};
    return needs_quotes(word, R"(!"#$&'()*;<>?[\]^`{|}~)")
               ? fmt::format("'{}'", escaped(word, kInQuotes))
               : word;
}

// Double quotes are the only ones that cmd and PowerShell share.
std::string windows_word(std::string_view word) {
    if (!needs_quotes(word, R"("#$&'(),;<>^`{|})") && !word.starts_with('@')) {
        return std::string(word);
    }
    std::string quoted = "\"";
    std::size_t backslashes = 0;  // Those just before a quote must be doubled.
    for (const char c : word) {
        if (c == '"') {
            quoted.append(backslashes, '\\') += '"';
        }
        quoted += c;
        backslashes = c == '\\' ? backslashes + 1 : 0;
    }
    return quoted.append(backslashes, '\\') + '"';
}

// Even inside double quotes, PowerShell expands $ and `, and cmd expands %NAME%, and no escape
// suits both. So each becomes the wildcard ?, which ticksim expands again as it starts.
std::string windows_argument(std::string word) {
    const bool has_two_percents = std::ranges::count(word, '%') > 1;
    for (std::size_t at = 0; at < word.size(); ++at) {
        const bool ends_a_name =
            at + 1 == word.size() || word[at + 1] == '/' || word[at + 1] == '\\';
        if ((word[at] == '$' && !ends_a_name) || word[at] == '`' ||
            (word[at] == '%' && has_two_percents)) {
            word[at] = '?';
        }
    }
    return windows_word(word);
}

// PowerShell takes a command that starts with a quote for a string, and cmd takes a slash for an
// option. Both run C:\"Program Files"\ticksim.exe.
std::string windows_program(std::string path) {
    std::ranges::replace(path, '/', '\\');
    std::string program;
    for (const std::string_view part : split(path, '\\')) {
        program += part.empty() ? "" : windows_word(part);
        program += '\\';
    }
    program.pop_back();
    return program.starts_with('"') ? ".\\" + program : program;
}

}  // namespace

std::string shell_command(const std::vector<std::string>& words) {
    std::string command;
    for (const std::string& word : words) {
        if (command.empty()) {
            command = kIsWindows ? windows_program(word) : posix_word(word);
        } else {
            command += ' ' + (kIsWindows ? windows_argument(word) : posix_word(word));
        }
    }
    return command;
}

}  // namespace ticksim::cli
