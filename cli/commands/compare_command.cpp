#include <algorithm>

#include <fmt/ranges.h>

#include "cli/commands/commands.hpp"
#include "cli/commands/scenario_file.hpp"
#include "cli/reports/reports.hpp"
#include "cli/system/console.hpp"
#include "sim/base/columns.hpp"
#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"
#include "sim/model/phrases.hpp"

namespace ticksim::cli {
namespace {

std::string other_faults(const ChoiceResult& result) {
    std::vector<std::string> faults;
    for (const MeshList list : all_of_enum<MeshList>()) {
        if (list > MeshList::Missed && result.count(list) > 0) {
            faults.push_back(fmt::format("{} {}", with_commas(result.count(list)), describe(list)));
        }
    }
    if (const std::uint64_t count = result.out_of_range.count; count > 0) {
        faults.push_back(fmt::format(
            "{} {} out of range{}", with_commas(count), count == 1 ? "index" : "indices",
            result.fatal_in.empty() ? "" : fmt::format(" (fatal in {})", result.fatal_in)));
    }
    return listed(faults);
}

// The strategies that the scenario's engine has, and the one that is written.
std::vector<ChoiceResult> strategies_to_show(const MeshComparison& mesh) {
    std::vector<ChoiceResult> results = mesh.strategies;
    std::erase_if(results, [&](const ChoiceResult& result) {
        return !result.is_in_engine && result.choice != mesh.written;
    });
    return results;
}

std::string safety_table(const MeshComparison& mesh) {
    TableRow heading{"removal"};
    TableRow run{"(this run has it)"};
    for (const PlayKind kind : all_of_enum<PlayKind>()) {
        heading.emplace_back(word_for(kind));
        run.emplace_back(mesh.kinds_of_play.has(kind) ? "(yes)" : "(no)");
    }
    heading.emplace_back("safe here");
    run.emplace_back();
    std::vector<TableRow> rows{heading, run};
    for (const ChoiceResult& result : strategies_to_show(mesh)) {
        TableRow& row = rows.emplace_back(TableRow{std::string(word_for(result.choice.removal))});
        for (const PlayKind kind : all_of_enum<PlayKind>()) {
            row.emplace_back(word_for(mesh.safety.at({result.choice.removal, kind})));
        }
        row.emplace_back(result.is_safe ? "yes" : "no");
    }
    return laid_out(rows, "  ");
}

std::string results_table(const MeshComparison& mesh) {
    std::vector<TableRow> rows{{"removal", "this run", "bystanders", "misses", "entries",
                                "most hidden", "moved", "compared", ""}};
    for (const ChoiceResult& result : strategies_to_show(mesh)) {
        const char* const if_right = result.is_safe ? "right" : "lucky";
        rows.push_back(
            {std::string(word_for(result.choice.removal)), result.is_right ? if_right : "wrong",
             with_commas(result.count(MeshList::WronglyRemoved)),
             with_commas(result.count(MeshList::Missed)), with_commas(result.submitted()),
             with_commas(result.most_hidden), with_commas(result.cost.moved),
             with_commas(result.cost.compared), other_faults(result)});
        if (!rows.back().back().empty()) {
            rows.front().back() = "other faults";
        }
    }
    return laid_out(rows, "  ", 2, rows.front().size() - 1);
}

// For a game that keeps no table yet.
std::string advice_on_tables(const MeshComparison& mesh) {
    std::vector<std::string> tables;
    for (const ChoiceResult& result : mesh.alternatives) {
        if (!mesh.written.game_table && result.choice.game_table && result.is_safe) {
            tables.push_back(fmt::format("'game_table: {}'", word_for(*result.choice.game_table)));
        }
    }
    return tables.empty() || tables.size() == kWords<GameTable>.size()
               ? ""
               : fmt::format("  If the game keeps an array by instance index, it must be {}.\n",
                             fmt::join(tables, " or "));
}

std::string recommendation_text(const MeshComparison& mesh) {
    if (!mesh.recommended) {
        return "  Nothing was removed, so this run cannot say what play the game has.\n";
    }
    const RemovalChoice& choice = mesh.recommended->choice;
    std::string text = advice_on_tables(mesh);
    if (choice.removal == Removal::ById) {
        text += fmt::format("  {}.\n", kByIdCaveat);
    } else if (choice.removal == Removal::ScaleToZero) {
        text += "  A hidden instance is still sent for drawing, in every frame until it regrows.\n";
    }
    if (!mesh.recommended->fatal_in.empty()) {
        text += fmt::format("  It has an index out of range, which is fatal in Unreal {}.\n",
                            mesh.recommended->fatal_in);
    }
    return fmt::format("  Recommended, as the cheapest choice that is safe here{}:\n    {}\n{}",
                       choice == mesh.written ? " (it is as written)" : "",
                       fmt::join(lines_to_paste(choice, mesh.written), "\n    "), text);
}

// For each mesh: which strategies are safe, what each did in this run, and a recommendation.
std::string comparison_text(const std::vector<MeshComparison>& meshes) {
    std::vector<std::string> parts;
    parts.reserve(meshes.size());
    for (const MeshComparison& mesh : meshes) {
        parts.push_back(fmt::format("{} (written with 'removal: {}')\n{}\n{}\n{}",
                                    printable(mesh.mesh), word_for(mesh.written.removal),
                                    safety_table(mesh), results_table(mesh),
                                    recommendation_text(mesh)));
    }
    return fmt::format("{}", fmt::join(parts, "\n"));
}

struct CompareArguments {
    std::string file;
    ScenarioOptions scenario;
    std::string format = "text";
};

Exit compare_removals(const CompareArguments& arguments) {
    const ScenarioFile input = open_scenario(arguments.file, arguments.scenario);
    const Scenario& scenario = input.loaded.scenario;
    if (scenario.meshes.size() == 0) {
        throw Problem(input.name, "this scenario has no mesh, so there is nothing to compare",
                      "a mesh is a component with 'instances'");
    }
    const std::vector<MeshComparison> meshes =
        input.run([&] { return compare_strategies(scenario); });
    if (meshes.empty()) {
        throw Problem(input.name, "no mesh begins play, so there is nothing to compare",
                      "place or spawn the actor of one");
    }
    print(arguments.format == "json" ? comparison_json(meshes) : comparison_text(meshes));
    return Exit::Success;
}

}  // namespace

void add_compare_command(CommandLine& line) {
    Subcommand command =
        line.add("compare", "Say which removal strategies are safe, and recommend one");
    CompareArguments& arguments = command.runs(compare_removals);
    command.option("FILE", arguments.file, "The scenario").required();
    command.option("--format", arguments.format, "How to print the results")
        .one_of({"text", "json"});
    add_scenario_options(command, arguments.scenario);
    command.examples({"ticksim compare scenarios/first.yaml"});
}

}  // namespace ticksim::cli
