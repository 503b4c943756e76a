#include <algorithm>

#include <fmt/format.h>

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

std::string results_table(const std::vector<ChoiceResult>& results, const RemovalChoice& written) {
    std::vector<TableRow> rows{
        {"removal", "right", "bystanders", "misses", "entries", "hidden", "moved", "compared", ""}};
    for (const ChoiceResult& result : results) {
        std::vector<std::string> settings = lines_to_paste(result.choice, written);
        settings.front() = word_for(result.choice.removal);
        rows.push_back({listed(settings), result.is_right ? "yes" : "no",
                        with_commas(result.count(MeshList::WronglyRemoved)),
                        with_commas(result.count(MeshList::Missed)),
                        with_commas(result.submitted()),
                        with_commas(result.count(MeshList::Hidden)), with_commas(result.cost.moved),
                        with_commas(result.cost.compared), other_faults(result)});
        if (!rows.back().back().empty()) {
            rows.front().back() = "other faults";
        }
    }
    return laid_out(rows, "  ", 2, rows.front().size() - 1);
}

// Whether `other` is right and as good as `result` in every way, with no more changes.
bool is_as_good(const ChoiceResult& other, const ChoiceResult& result,
                const RemovalChoice& written) {
    return other.is_right && other.choice.removal == result.choice.removal &&
           other.price() <= result.price() &&
           other.out_of_range.count <= result.out_of_range.count &&
           lines_to_paste(other.choice, written).size() <
               lines_to_paste(result.choice, written).size();
}

// The alternatives that are right and gain something over a simpler form of the same strategy.
std::vector<ChoiceResult> worth_knowing(const MeshComparison& mesh) {
    std::vector<ChoiceResult> results;
    for (const ChoiceResult& result : mesh.alternatives) {
        const auto is_simpler = [&](const ChoiceResult& other) {
            return is_as_good(other, result, mesh.written);
        };
        if (result.is_right && std::ranges::none_of(mesh.strategies, is_simpler) &&
            std::ranges::none_of(mesh.alternatives, is_simpler)) {
            results.push_back(result);
        }
    }
    return results;
}

// For a game that keeps no table yet.
std::string advice_on_tables(const MeshComparison& mesh) {
    std::vector<std::string> tables;
    for (const ChoiceResult& result : mesh.alternatives) {
        if (!mesh.written.game_table && result.choice.game_table && result.is_right) {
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
        return "  Nothing was removed, so this run cannot tell the strategies apart.\n";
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
    return fmt::format(
        "  Recommended, as the cheapest choice that is right in this run{}:\n    {}\n{}",
        choice == mesh.written ? " (it is as written)" : "",
        fmt::join(lines_to_paste(choice, mesh.written), "\n    "), text);
}

// For each mesh a table of the strategies, the alternatives worth knowing, and a recommendation.
std::string comparison_text(const std::vector<MeshComparison>& meshes) {
    std::vector<std::string> parts;
    for (const MeshComparison& mesh : meshes) {
        std::string text = fmt::format("{} (written with 'removal: {}')\n{}\n",
                                       printable(mesh.mesh), word_for(mesh.written.removal),
                                       results_table(mesh.strategies, mesh.written));
        if (const std::vector<ChoiceResult> others = worth_knowing(mesh); !others.empty()) {
            text += fmt::format("  Right, or cheaper, with other settings:\n{}\n",
                                results_table(others, mesh.written));
        }
        parts.push_back(text + recommendation_text(mesh));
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
        line.add("compare", "Run a scenario under each removal strategy, and recommend one");
    CompareArguments& arguments = command.runs(compare_removals);
    command.option("FILE", arguments.file, "The scenario").required();
    command.option("--format", arguments.format, "How to print the results")
        .one_of({"text", "json"});
    add_scenario_options(command, arguments.scenario);
    command.examples({"ticksim compare scenarios/first.yaml"});
}

}  // namespace ticksim::cli
