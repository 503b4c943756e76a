#include <algorithm>

#include "cli/commands/commands.hpp"
#include "cli/commands/scenario_file.hpp"
#include "cli/system/console.hpp"
#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"
#include "sim/model/phrases.hpp"
#include "sim/tools/compare/compare.hpp"
#include "sim/trace/json_text.hpp"

namespace ticksim::cli {
namespace {

using Cells = std::vector<std::string>;

std::string other_faults(const StrategyResult& result) {
    Cells faults;
    for (const MeshList list :
         {MeshList::SolidNotDrawn, MeshList::DrawnNotSolid, MeshList::WrongCustomData}) {
        if (result.count(list) > 0) {
            faults.push_back(fmt::format("{} {}", with_commas(result.count(list)), describe(list)));
        }
    }
    return listed(faults);
}

// The first two columns and the last are words, and the rest numbers.
std::string aligned(const std::vector<Cells>& rows) {
    std::vector<std::size_t> widths(rows.front().size());
    for (const Cells& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], row[column].size());
        }
    }
    std::string text;
    for (const Cells& row : rows) {
        for (std::size_t column = 0; column + 1 < row.size(); ++column) {
            const std::string gap(widths[column] - row[column].size(), ' ');
            text += column < 2 ? fmt::format("  {}{}", row[column], gap)
                               : fmt::format("  {}{}", gap, row[column]);
        }
        text += fmt::format("{}{}\n", row.back().empty() ? "" : "  ", row.back());
    }
    return text;
}

std::string comparison_table(const MeshComparison& mesh, const Names& names) {
    std::vector<Cells> rows{
        {"removal", "right", "bystanders", "misses", "entries", "hidden", "moved", "compared", ""}};
    for (const StrategyResult& result : mesh.results) {
        rows.push_back({std::string(word_for(result.removal)), result.is_right ? "yes" : "no",
                        with_commas(result.count(MeshList::WronglyRemoved)),
                        with_commas(result.count(MeshList::Missed)), with_commas(result.entries()),
                        with_commas(result.count(MeshList::Hidden)), with_commas(result.cost.moved),
                        with_commas(result.cost.compared), other_faults(result)});
        if (!rows.back().back().empty()) {
            rows.front().back() = "other faults";
        }
    }
    return fmt::format("{} (written with 'removal: {}')\n{}", printable(names[mesh.mesh]),
                       word_for(mesh.declared), aligned(rows));
}

std::string comparison_json(const MeshComparison& mesh, const Names& names) {
    std::string text = fmt::format("{}{}{}{}{}", R"(    {"mesh": )", json_string(names[mesh.mesh]),
                                   R"(, "declared": )", json_string(word_for(mesh.declared)),
                                   R"(, "strategies": [)");
    for (const StrategyResult& result : mesh.results) {
        text += fmt::format("{}{}{}{}{}{}{}", text.ends_with('[') ? "\n" : ",\n",
                            R"(      {"removal": )", json_string(word_for(result.removal)),
                            R"(, "right": )", true_or_false(result.is_right), R"(, "entries": )",
                            result.entries());
        for (const MeshList list : all_of_enum<MeshList>()) {
            text += fmt::format(", {}: {}", json_string(word_for(list)), result.count(list));
        }
        text += fmt::format("{}{}{}{}}}", R"(, "moved": )", result.cost.moved, R"(, "compared": )",
                            result.cost.compared);
    }
    return text + "\n    ]}";
}

}  // namespace

Exit CompareCommand::execute() const {
    const ScenarioFile input(path_from(file));
    if (!input.loaded.is_valid) {
        print_messages(input.locate_all(input.loaded.diagnostics));
        return Exit::Trouble;
    }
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
    const bool as_json = format == "json";
    print(as_json ? "{\n  \"format\": \"ticksim-compare/1\",\n  \"meshes\": [\n" : "");
    for (const MeshComparison& mesh : meshes) {
        if (&mesh != meshes.data()) {
            print(as_json ? ",\n" : "\n");
        }
        print(as_json ? comparison_json(mesh, scenario.names)
                      : comparison_table(mesh, scenario.names));
    }
    print(as_json ? "\n  ]\n}\n" : "");
    print_messages(input.warnings({}));
    return Exit::Success;
}

}  // namespace ticksim::cli
