#include "cli/system/shell.hpp"

#include <algorithm>
#include <array>

#include "sim/base/text.hpp"

namespace ticksim::cli {
namespace {

std::string shell_word(const std::string& word) {
    const auto is_special = [](char c) {
        return static_cast<unsigned char>(c) <= ' ' ||
               std::string_view("!\"#$&'()*;<>?[\\]^`{|}~").find(c) != std::string_view::npos;
    };
    if (!word.empty() && std::ranges::none_of(word, is_special)) {
        return word;
    }
    static constexpr std::array<Escape, 1> kInQuotes{{{'\'', R"('\'')"}}};
    return fmt::format("'{}'", escaped(word, kInQuotes));
}

}  // namespace

std::string shell_command(const std::vector<std::string>& words) {
    std::string command;
    for (const std::string& word : words) {
        command += command.empty() ? "" : " ";
        command += shell_word(word);
    }
    return command;
}

}  // namespace ticksim::cli
