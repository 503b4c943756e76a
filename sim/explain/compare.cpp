#include "sim/explain/compare.hpp"

#include <algorithm>
#include <functional>
#include <tuple>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/engine/instances/breaking_play.hpp"
#include "sim/model/phrases.hpp"
#include "sim/model/spawning.hpp"
#include "sim/run/run.hpp"

namespace ticksim {
namespace {

RemovalChoice choice_of(const MeshDeclaration& mesh) {
    return {mesh.removal, mesh.dedupe, mesh.remove_at_swap, mesh.game_table};
}

// Each strategy with each setting that can make a difference to it. A table is varied only if the
// game keeps one.
std::vector<RemovalChoice> choices_for(const MeshDeclaration& mesh) {
    std::vector<RemovalChoice> all;
    for (const Strategy& strategy : kStrategies) {
        std::vector choices{choice_of(mesh)};
        choices.front().removal = strategy.removal;
        const auto add_opposite = [&](bool RemovalChoice::*setting) {
            for (RemovalChoice choice : std::vector(choices)) {
                choice.*setting = !(choice.*setting);
                choices.push_back(choice);
            }
        };
        if (strategy.find_by != FindBy::Id) {
            add_opposite(&RemovalChoice::dedupe);
        }
        if (strategy.take_out == TakeOut::RemoveInstance && !mesh.hierarchical) {
            add_opposite(&RemovalChoice::remove_at_swap);
        }
        for (RemovalChoice choice : choices) {
            all.push_back(choice);
            for (const GameTable table : all_of_enum<GameTable>()) {
                if (mesh.game_table && table != mesh.game_table) {
                    choice.game_table = table;
                    all.push_back(choice);
                }
            }
        }
    }
    return all;
}

Safety safety_of(MeshDeclaration mesh, EngineVersion engine, PlayKind kind) {
    PlayKinds kinds;
    kinds.add_if(true, PlayKind::OneHit);
    kinds.add_if(true, kind);
    kinds.add_if(kind == PlayKind::SameOneTwice, PlayKind::SeveralAtOnce);
    if (!find_breaking_play(mesh, engine, kinds)) {
        return Safety::Safe;
    }
    mesh.dedupe = true;
    return find_breaking_play(mesh, engine, kinds) ? Safety::Breaks : Safety::SafeWithDedupe;
}

// `kinds` are those of the run as it is written.
ChoiceResult result_of(const MeshState& state, const MeshDeclaration& mesh, EngineVersion engine,
                       PlayKinds kinds) {
    kinds.add(state.kinds_of_play);
    ChoiceResult result{.choice = choice_of(mesh),
                        .is_right = is_right(state),
                        .is_safe = is_right(state) && !find_breaking_play(mesh, engine, kinds),
                        .is_in_engine = !setting_not_in(engine, mesh),
                        .cost = state.cost,
                        .out_of_range = state.out_of_range,
                        .fatal_in = engines_where_fatal(state.out_of_range, mesh),
                        .removed_anything = state.removed_count > 0,
                        .most_hidden = state.most_hidden};
    std::ranges::transform(state.lists, result.counts.begin(),
                           [](const std::vector<InstanceId>& ids) { return ids.size(); });
    return result;
}

class StrategyComparer {
public:
    explicit StrategyComparer(Scenario scenario) : scenario_(std::move(scenario)) {
        // This run shows each mesh's kinds of play, and which meshes are spawned. Each of those is
        // declared, so that it has settings of its own and the same id in every run.
        const Scenario loaded = scenario_;
        Run run(loaded);
        std::map<std::string, PlayKinds> kinds;
        for (const MeshState& state : run.finish().meshes()) {
            declare_named_copy(scenario_, run.scenario().names[state.mesh]);
            kinds[run.scenario().names[state.mesh]] = state.kinds_of_play;
        }
        for (MeshDeclaration mesh : scenario_.meshes) {
            const std::string& name = scenario_.names[mesh.component];
            MeshComparison& comparison = comparisons_[comparisons_.add(
                {.mesh = name, .written = choice_of(mesh), .kinds_of_play = kinds[name]})];
            for (const Removal removal : all_of_enum<Removal>()) {
                mesh.removal = removal;
                for (const PlayKind kind : all_of_enum<PlayKind>()) {
                    comparison.safety[{removal, kind}] = safety_of(mesh, scenario_.engine, kind);
                }
            }
        }
    }

    std::vector<MeshComparison> compare() {
        try_choices([this](MeshId mesh) { return choices_for(scenario_.meshes[mesh]); });
        for (const MeshId mesh : comparisons_.ids()) {
            comparisons_[mesh].recommended = cheapest_safe(comparisons_[mesh]);
        }
        try_choices([this](MeshId mesh) { return tables_to_add(comparisons_[mesh]); });

        std::vector<MeshComparison> in_play;
        in_play.reserve(in_play_.size());
        for (const MeshId mesh : in_play_) {
            in_play.push_back(std::move(comparisons_[mesh]));
        }
        return in_play;
    }

private:
    // Meshes do not affect each other, so one run tries the nth choice of every mesh.
    void try_choices(const std::function<std::vector<RemovalChoice>(MeshId)>& choices_of_mesh) {
        IdVector<MeshId, std::vector<RemovalChoice>> choices;
        std::size_t runs = 0;
        for (const MeshId mesh : scenario_.meshes.ids()) {
            runs = std::max(runs, choices[choices.add(choices_of_mesh(mesh))].size());
        }
        for (std::size_t run = 0; run < runs; ++run) {
            for (const MeshId id : scenario_.meshes.ids()) {
                if (run < choices[id].size()) {
                    MeshDeclaration& mesh = scenario_.meshes[id];
                    const RemovalChoice& choice = choices[id][run];
                    mesh.removal = choice.removal;
                    mesh.dedupe = choice.dedupe;
                    mesh.remove_at_swap = choice.remove_at_swap;
                    mesh.game_table = choice.game_table;
                }
            }
            Run played(scenario_);
            in_play_.clear();
            for (const MeshState& state : played.finish().meshes()) {
                const MeshId id = in_play_.emplace_back(*scenario_.ticks[state.mesh].mesh);
                if (run < choices[id].size()) {
                    add_result(result_of(state, scenario_.meshes[id], scenario_.engine,
                                         comparisons_[id].kinds_of_play),
                               comparisons_[id]);
                }
            }
        }
    }

    static void add_result(ChoiceResult result, MeshComparison& comparison) {
        const bool is_as_written = lines_to_paste(result.choice, comparison.written).size() == 1;
        if (is_as_written || result.is_in_engine) {
            (is_as_written ? comparison.strategies : comparison.alternatives)
                .push_back(std::move(result));
        }
    }

    // At one price: no index out of range, then what is written, then the safest strategy, then
    // the fewest changes.
    static std::optional<ChoiceResult> cheapest_safe(const MeshComparison& comparison) {
        const auto rank = [&](const ChoiceResult& result) {
            return std::tuple(result.price(), result.out_of_range.count > 0,
                              result.choice != comparison.written,
                              strategy_of(result.choice.removal).safety_rank,
                              lines_to_paste(result.choice, comparison.written).size());
        };
        std::optional<ChoiceResult> best;
        bool removed_anything = false;
        for (const auto* results : {&comparison.strategies, &comparison.alternatives}) {
            for (const ChoiceResult& result : *results) {
                removed_anything = removed_anything || (result.is_right && result.removed_anything);
                if (result.is_safe && result.is_in_engine &&
                    (!best || rank(result) < rank(*best))) {
                    best = result;
                }
            }
        }
        return removed_anything ? best : std::nullopt;
    }

    // For a game that keeps no table yet: which kinds would go with the recommendation.
    static std::vector<RemovalChoice> tables_to_add(const MeshComparison& comparison) {
        std::vector<RemovalChoice> choices;
        for (const GameTable table : all_of_enum<GameTable>()) {
            if (comparison.recommended && !comparison.written.game_table) {
                choices.emplace_back(comparison.recommended->choice).game_table = table;
            }
        }
        return choices;
    }

    Scenario scenario_;
    IdVector<MeshId, MeshComparison> comparisons_;
    std::vector<MeshId> in_play_;  // Those that begin play, in declaration order.
};

}  // namespace

std::vector<MeshComparison> compare_strategies(Scenario scenario) {
    return StrategyComparer(std::move(scenario)).compare();
}

std::vector<std::string> lines_to_paste(const RemovalChoice& choice, const RemovalChoice& written) {
    std::vector lines{fmt::format("removal: {}", word_for(choice.removal))};
    if (choice.dedupe != written.dedupe) {
        lines.push_back(fmt::format("dedupe: {}", choice.dedupe));
    }
    if (choice.remove_at_swap != written.remove_at_swap) {
        lines.push_back(fmt::format("remove_at_swap: {}", choice.remove_at_swap));
    }
    if (choice.game_table && choice.game_table != written.game_table) {
        lines.push_back(fmt::format("game_table: {}", word_for(*choice.game_table)));
    }
    return lines;
}

}  // namespace ticksim
