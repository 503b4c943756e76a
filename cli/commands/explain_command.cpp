#include <algorithm>

#include "cli/commands/commands.hpp"
#include "cli/commands/options.hpp"
#include "cli/commands/scenario_file.hpp"
#include "cli/system/console.hpp"
#include "sim/base/pattern.hpp"
#include "sim/base/spelling.hpp"
#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"
#include "sim/explain/explain.hpp"
#include "sim/load/values/numbers.hpp"
#include "sim/model/limits.hpp"
#include "sim/model/spawning.hpp"

namespace ticksim::cli {
namespace {

// For a hint on spelling.
constexpr std::uint32_t kMostSpellingsTried = 20'000;

struct ExplainArguments {
    std::string file;
    std::optional<std::string> first;
    std::optional<std::string> second;
    std::optional<std::string> frame;
    std::optional<std::string> id;
    std::optional<std::string> value;
    ScenarioOptions scenario;
};

// A spawned actor is declared, if it is not yet, so that the run keeps it apart from the others.
std::optional<ObjectId> find_tick(Scenario& scenario, std::string_view typed) {
    const std::string wanted = ascii_lower(typed);
    for (const ObjectId id : scenario.names.ids()) {
        if (ascii_lower(scenario.names[id]) == wanted && !is_part_of_template(scenario, id)) {
            return id;
        }
    }
    return declare_named_copy(scenario, typed);
}

// For a name such as Door:BeginPlay, unless a timer is called that.
std::optional<std::string> why_no_tick(Scenario& scenario, std::string_view typed) {
    const std::size_t colon = std::min(typed.find(':'), typed.size());
    for (const Trigger trigger : {Trigger::BeginPlay, Trigger::EndPlay}) {
        if (ascii_lower(typed.substr(colon)) != ascii_lower(word_for(trigger))) {
            continue;
        }
        const std::optional<ObjectId> namesake = find_tick(scenario, typed);
        const std::optional<ObjectId> owner = find_tick(scenario, typed.substr(0, colon));
        if (!(namesake && scenario.ticks[*namesake].could_tick()) && owner &&
            scenario.ticks[*owner].kind == ObjectKind::Actor &&
            scenario.actors[*scenario.ticks[*owner].actor].has_play_events) {
            return fmt::format("{}{} is not a tick. Its events happen right {}.",
                               scenario.names[*owner], word_for(trigger),
                               trigger == Trigger::BeginPlay ? "after its actor has begun play"
                                                             : "before its actor is destroyed");
        }
    }
    return std::nullopt;
}

ObjectId tick_named(ScenarioFile& file, const std::string& typed) {
    Scenario& scenario = file.loaded.scenario;
    if (const std::optional<ObjectId> id = find_tick(scenario, typed)) {
        return *id;
    }
    const Names& names = scenario.names;
    const std::size_t owner_end = std::min(typed.find_first_of(".:"), typed.size());
    std::string help = typed.find('*') == npos ? "" : "explain takes one name, not a pattern";
    if (const auto first_copy = find_tick(scenario, std::string(typed).insert(owner_end, "_0"))) {
        help = fmt::format(
            "{} {}, so name one copy, such as {}", typed.substr(0, owner_end),
            is_from_class(scenario, *first_copy) ? "is spawned from a class" : "has a 'count'",
            names[*first_copy]);
    }
    for (const SpawnedClassId spawned : scenario.spawned_classes.ids()) {
        declare_named_copy(scenario, scenario.spawned_classes[spawned].stem + "_0");  // To suggest.
    }
    SpellingSuggester nearest(typed);
    for (std::size_t i = 0; i < names.size() && i < kMostSpellingsTried; ++i) {
        const std::string_view name = names[id_at<ObjectId>(i)];
        if (!is_part_of_template(scenario, id_at<ObjectId>(i))) {
            nearest.consider(name);
            nearest.consider(name, name.substr(name.find_last_of(".:") + 1));
        }
    }
    throw Problem(file.name, fmt::format("nothing in this scenario is named {}", in_quotes(typed)),
                  help.empty()
                      ? nearest.hint_or("names look like Actor, Actor.Component or Actor:Timer")
                      : help);
}

std::string value_named(const ScenarioFile& file, const std::string& typed) {
    const Scenario& scenario = file.loaded.scenario;
    const std::string wanted = ascii_lower(typed);
    SpellingSuggester nearest(typed);
    for (const ValueId value : scenario.values.ids()) {
        if (ascii_lower(scenario.values[value]) == wanted ||
            (scenario.values[value].find('*') != npos && typed.find('*') == npos &&
             can_match_with_a_number(typed, scenario.values[value]))) {
            return typed;
        }
        if (index_of(value) < kMostSpellingsTried) {
            nearest.consider(scenario.values[value]);
        }
    }
    throw Problem(
        file.name, fmt::format("no 'reads' or 'writes' names {}", in_quotes(typed)),
        scenario.values.size() == 0
            ? "give the ticks 'reads' and 'writes', as in 'tick: {reads: input, writes: view}'"
            : nearest.hint_or(fmt::format("--value takes one of {}", listed(scenario.values))));
}

std::int64_t whole_option(std::string_view option, const std::string& typed, std::int64_t least,
                          std::int64_t most) {
    const std::int64_t number = parse_whole_number(typed).value.value_or(least - 1);
    if (number < least || number > most) {
        throw Problem("ticksim",
                      fmt::format("{} must be a whole number from {} to {}, but it is {}", option,
                                  least, most, in_quotes(typed)));
    }
    return number;
}

Explanation answer(const ExplainArguments& command, ScenarioFile& file) {
    Scenario& scenario = file.loaded.scenario;
    std::optional<FrameNumber> frame;
    if (command.frame) {
        frame = chosen_frame(*command.frame, scenario);
    }
    if (command.value) {
        return explain_value(scenario, value_named(file, *command.value), frame);
    }
    for (const std::string& name : {*command.first, command.second.value_or("")}) {
        if (const auto reason = command.id ? std::nullopt : why_no_tick(scenario, name)) {
            return {*reason};
        }
    }
    const ObjectId first = tick_named(file, *command.first);
    const ObjectDeclaration declaration = scenario.ticks[first];
    if (command.id) {
        if (command.second || !declaration.mesh) {
            throw Problem("ticksim", "--id needs one name, that of a mesh",
                          "a mesh is a component with 'instances'");
        }
        const std::int64_t id =
            whole_option("--id", *command.id, 0, std::int64_t{limits::kInstances.most} - 1);
        return explain_mesh(scenario,
                            {first, frame, id_at<InstanceId>(static_cast<std::size_t>(id))});
    }
    if (command.second) {
        const ObjectId second = tick_named(file, *command.second);
        if (second == first) {
            throw Problem("ticksim", "an order needs two different names",
                          "name it once to ask why it ticks where it does");
        }
        return explain_ticks(scenario, {first, second}, frame);
    }
    if (!declaration.mesh) {
        return explain_ticks(scenario, {first}, frame);
    }
    Explanation lines = explain_mesh(scenario, {first, frame, std::nullopt});
    if (declaration.settings.can_ever_tick) {
        lines.emplace_back();
        append_lines(lines, explain_ticks(scenario, {first}, frame));
    }
    return lines;
}

Exit explain_in_file(const ExplainArguments& arguments) {
    if (arguments.value && (arguments.first || arguments.id)) {
        throw Problem("ticksim", "--value takes no other name, and no --id");
    }
    if (!arguments.value && !arguments.first) {
        throw Problem("ticksim", "explain needs something to explain",
                      "name something that ticks or a mesh, or give --value and a name from "
                      "'reads' or 'writes'");
    }
    ScenarioFile file = open_scenario(arguments.file, arguments.scenario);
    std::string text;
    for (const std::string& line : file.run([&] { return answer(arguments, file); })) {
        text += printable(line) + "\n";
    }
    print(text);
    return Exit::Success;
}

}  // namespace

void add_explain_command(CommandLine& line) {
    Subcommand command =
        line.add("explain", "Say why something ticks where it does, or why an instance went");
    ExplainArguments& arguments = command.runs(explain_in_file);
    command.option("FILE", arguments.file, "The scenario").required();
    command.option("A", arguments.first, "Something that ticks, or a mesh");
    command.option("B", arguments.second, "Something else that ticks, to ask about their order");
    command.option("--frame", arguments.frame, "The frame to explain, or a time such as 12s")
        .value_name("N");
    command.option("--id", arguments.id, "Of a mesh: the instance to follow").value_name("K");
    command
        .option("--value", arguments.value,
                "A name from reads or writes: how old it is, and where frames are lost")
        .value_name("NAME");
    add_scenario_options(command, arguments.scenario);
    command.examples({"ticksim explain scenarios/first.yaml Camera Player --frame 2",
                      "ticksim explain scenarios/first.yaml Forest.Trees --id 3",
                      "ticksim explain scenarios/first.yaml --value Player.location"});
}

}  // namespace ticksim::cli
