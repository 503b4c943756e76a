#include "cli/system/command_line.hpp"

#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <set>

#include "cli/system/console.hpp"
#include "sim/base/spelling.hpp"
#include "sim/base/text.hpp"

namespace ticksim::cli {
namespace {

// CLI11 would show its own notation, such as "--no-lint{false}" and "TEXT:{text,json}=text".
class PlainHelp final : public CLI::Formatter {
public:
    std::string make_option_name(const CLI::Option* option, bool is_positional) const override {
        return CLI::detail::find_and_replace(
            CLI::Formatter::make_option_name(option, is_positional), "{false}", "");
    }

    // What follows the name. The usage line shows a positional argument's form.
    std::string make_option_opts(const CLI::Option* option) const override {
        if (option->get_positional() || option->get_type_size() == 0) {
            return "";
        }
        return " " + option->get_type_name() + (option->get_expected_max() > 1 ? " ..." : "");
    }

    std::string make_option_desc(const CLI::Option* option) const override {
        std::string text = option->get_description();
        if (!option->get_default_str().empty()) {
            text += " (default: " + option->get_default_str() + ")";
        }
        const auto add_names = [&](const char* relation, const std::set<CLI::Option*>& others) {
            std::set<std::string> names;  // CLI11 has them in the order of their addresses.
            for (const CLI::Option* other : others) {
                names.insert(other->get_name());
            }
            text += names.empty() ? "" : fmt::format(" ({} {})", relation, fmt::join(names, ", "));
        };
        add_names("needs", option->get_needs());
        add_names("not with", option->get_excludes());
        return text;
    }
};

// Newer versions of CLI11 read '[a,b]' as a list, and an empty value as none. So such a word goes
// through it behind this character, which each option takes off again.
constexpr char kShield = '\x01';

std::vector<std::string> shielded(const std::string& word) {
    const std::size_t equals = word.starts_with("--") ? word.find('=') : npos;
    const std::string value = equals == npos ? word : word.substr(equals + 1);
    if (!value.empty() && value.front() != '[' && value.front() != kShield) {
        return {word};
    }
    return equals == npos ? std::vector{kShield + word}
                          : std::vector{word.substr(0, equals), kShield + value};
}

std::string unshielded(const std::string& word) {
    return word.substr(word.starts_with(kShield) ? 1 : 0);
}

// What may follow these words, one to a line, for the completion scripts.
std::string completions(const CLI::App& app, std::span<const std::string> words) {
    const auto named = app.get_subcommands(
        [&](const CLI::App* sub) { return !words.empty() && sub->get_name() == words.front(); });
    std::string lines;
    for (const CLI::App* sub : words.empty() ? app.get_subcommands({}) : decltype(named){}) {
        lines += sub->get_name() + "\n";
    }
    for (const CLI::Option* option : (named.empty() ? &app : named.front())->get_options()) {
        for (const std::string& name : option->get_lnames()) {
            if (words.size() > 1 && words.back() == "--" + name && option->get_type_size() > 0) {
                const std::string choices = option->get_type_name();
                return choices.find('|') == npos ? "" : escaped(choices, {{{'|', "\n"}}}) + "\n";
            }
            lines += "--" + name + "\n";
        }
    }
    return lines;
}

Problem usage_problem(const CLI::App& app, const CLI::ParseError& error,
                      const std::string& first_word) {
    if (const std::vector<CLI::App*> chosen = app.get_subcommands(); !chosen.empty()) {
        return {"ticksim", escaped(error.what(), {{{kShield, ""}}}),
                "see 'ticksim " + chosen.front()->get_name() + " --help'"};
    }
    SpellingSuggester nearest(first_word);
    for (const CLI::App* sub : app.get_subcommands({})) {
        nearest.consider(sub->get_name());
    }
    return {"ticksim", "'" + first_word + "' is not a command",
            nearest.hint_or("see 'ticksim --help'")};
}

}  // namespace

Option Option::required() const { return Option(option_->required()); }

Option Option::value_name(const std::string& name) const {
    return Option(option_->type_name(name));
}

Option Option::one_of(const std::vector<std::string>& choices) const {
    return Option(option_->check(CLI::IsMember(choices).description(""))
                      ->type_name(fmt::format("{}", fmt::join(choices, "|")))
                      ->capture_default_str());
}

Option Option::in_range(int least, int most) const {
    return Option(option_->check(CLI::Range(least, most).description("")));
}

Option Option::show_default() const { return Option(option_->capture_default_str()); }

Option Option::needs(Option other) const { return Option(option_->needs(other.option_)); }

Option Option::excludes(Option other) const { return Option(option_->excludes(other.option_)); }

// CLI11's callbacks return nothing, and it carries an exit status in an exception.
void Subcommand::runs(std::function<Exit()> job) {
    app_->callback([job = std::move(job)] { throw CLI::RuntimeError(static_cast<int>(job())); });
}

Option Subcommand::option(const std::string& names, std::string& value, const std::string& help) {
    return Option(app_->add_option(names, value, help)->transform(unshielded));
}

Option Subcommand::option(const std::string& names, std::optional<std::string>& value,
                          const std::string& help) {
    return Option(app_->add_option_function<std::string>(
        names, [&value](const std::string& word) { value = unshielded(word); }, help));
}

Option Subcommand::option(const std::string& names, std::vector<std::string>& values,
                          const std::string& help) {
    // So that --only takes one word each time.
    CLI::Option* option =
        app_->add_option(names, values, help)->transform(unshielded)->allow_extra_args(false);
    if (option->get_positional()) {
        option->expected(-CLI::detail::expected_max_vector_size)
            ->allow_extra_args(false)
            ->take_all();
    }
    return Option(option);
}

Option Subcommand::option(const std::string& names, unsigned& value, const std::string& help) {
    return Option(app_->add_option(names, value, help));
}

Option Subcommand::flag(const std::string& names, bool& value, const std::string& help) {
    return Option(app_->add_flag(names, value, help));
}

void Subcommand::examples(const std::vector<std::string>& commands) {
    std::string footer = commands.size() == 1 ? "Example:" : "Examples:";
    for (const std::string& command : commands) {
        footer += "\n  " + command;
    }
    app_->footer(footer);
}

CommandLine::CommandLine(std::vector<std::string> arguments, const std::string& description,
                         const std::string& version, const std::string& footer)
    : arguments_(std::move(arguments)), app_(std::make_unique<CLI::App>(description, "ticksim")) {
    app_->formatter(std::make_shared<PlainHelp>());
    app_->set_version_flag("--version", version);
    app_->allow_windows_style_options(false);  // So that /x is a path there too.
    app_->require_subcommand(1);
    app_->footer(footer);
}

CommandLine::~CommandLine() = default;

Subcommand CommandLine::add(const std::string& name, const std::string& description) {
    return Subcommand(app_->add_subcommand(name, description));
}

Exit CommandLine::run() {
    if (arguments_.size() < 2) {
        print_aside(app_->help());
        return Exit::Trouble;
    }
    if (arguments_[1] == "--complete") {
        print(completions(*app_, std::span(arguments_).subspan(2)));
        return Exit::Success;
    }
    std::vector<std::string> words;
    for (const std::string& argument : std::span(arguments_).subspan(1)) {
        std::ranges::move(shielded(argument), std::back_inserter(words));
    }
    try {
        app_->parse(std::vector(words.rbegin(), words.rend()));
    } catch (const CLI::RuntimeError& finished) {
        return static_cast<Exit>(finished.get_exit_code());
    } catch (const CLI::CallForVersion& version) {
        print(std::string(version.what()) + "\n");
    } catch (const CLI::Success&) {
        print(app_->help());
    } catch (const CLI::ParseError& error) {
        throw usage_problem(*app_, error, arguments_.at(1));
    }
    return Exit::Success;
}

}  // namespace ticksim::cli
