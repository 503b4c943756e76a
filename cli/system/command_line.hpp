#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/system/problem.hpp"

namespace CLI {
class App;
class Option;
}  // namespace CLI

// A thin wrapper around CLI11, whose header would add seconds to the compilation of every command.
// Each command declares its own options:
//
//     void add_greet_command(CommandLine& line) {
//         Subcommand command = line.add("greet", "Say hello");
//         GreetArguments& arguments = command.runs(greet);  // Exit greet(const GreetArguments&)
//         command.option("NAME", arguments.name, "Whom to greet").required();
//         command.flag("--loud", arguments.is_loud, "In capitals");
//         command.examples({"ticksim greet world"});
//     }
namespace ticksim::cli {

// An option that has been declared. Each call refines it and returns it.
class Option {
public:
    explicit Option(CLI::Option* option) : option_(option) {}

    Option required() const;
    Option value_name(const std::string& name) const;  // In the help: FILE, N.
    Option one_of(const std::vector<std::string>& choices) const;
    Option in_range(int least, int most) const;
    Option show_default() const;
    Option needs(Option other) const;
    Option excludes(Option other) const;

private:
    CLI::Option* option_;
};

class Subcommand {
public:
    explicit Subcommand(CLI::App* app) : app_(app) {}

    // Says what to do when this command is chosen. Returns the arguments that `job` will be given,
    // for the options to fill in.
    template <class Arguments>
    Arguments& runs(Exit (*job)(const Arguments&)) {
        const auto arguments = std::make_shared<Arguments>();
        runs([=] { return job(*arguments); });
        return *arguments;
    }
    void runs(std::function<Exit()> job);

    // `names` is "-o,--output", or a word in capitals for a positional argument. An option with a
    // list takes one value each time it is given, and a positional one takes all that are left.
    Option option(const std::string& names, std::string& value, const std::string& help);
    Option option(const std::string& names, std::optional<std::string>& value,
                  const std::string& help);
    Option option(const std::string& names, std::vector<std::string>& values,
                  const std::string& help);
    Option option(const std::string& names, unsigned& value, const std::string& help);
    Option flag(const std::string& names, bool& value, const std::string& help);

    void examples(const std::vector<std::string>& commands);

private:
    CLI::App* app_;
};

class CommandLine {
public:
    // `arguments` starts with the program's name.
    CommandLine(std::vector<std::string> arguments, const std::string& description,
                const std::string& version, const std::string& footer);
    CommandLine(const CommandLine&) = delete;
    CommandLine& operator=(const CommandLine&) = delete;
    ~CommandLine();

    // The program as the user called it, for the commands that it suggests.
    std::string program() const { return arguments_.empty() ? "ticksim" : arguments_.front(); }

    Subcommand add(const std::string& name, const std::string& description);

    // Parses the arguments and runs the command that they choose. Bad usage is a Problem.
    Exit run();

private:
    std::vector<std::string> arguments_;
    std::unique_ptr<CLI::App> app_;
};

}  // namespace ticksim::cli
