// What happened to a mesh's instances, batch by batch and step by step.
#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/engine/instances/mesh.hpp"
#include "sim/explain/causes.hpp"
#include "sim/explain/explain.hpp"
#include "sim/model/phrases.hpp"
#include "sim/run/run.hpp"

namespace ticksim {
namespace {

// Puts the steps of one batch into words, as the simulator takes them:
//
//     step 2: index 3 is stale: it was read for id 3, which is gone, and now holds id 4
//       removes id 4, a bystander: [0, 2, 3, 4, 5] -> [0, 2, 3, 5]
class RemovalStepLog {
public:
    // With `followed`, it keeps only the steps that are meant for that instance or remove it.
    RemovalStepLog(const Mesh& mesh, const MeshDeclaration& declaration, const Request& batch,
                   std::optional<InstanceId> followed);

    void before_step(const Hit& hit);
    void after_step(const Hit& hit, std::optional<InstanceId> removed);

    Explanation finish();

private:
    std::string describe_aim(const Hit& hit) const;
    std::string describe_index(const Hit& hit) const;

    const Mesh& mesh_;
    const InstanceArray& array_;
    const MeshDeclaration& declaration_;
    const Strategy& strategy_;
    std::set<InstanceId> intended_;
    std::optional<InstanceId> followed_;

    std::size_t steps_ = 0;
    std::size_t shown_ = 0;
    std::size_t left_out_ = 0;
    std::size_t focus_ = 0;
    std::string aim_;
    std::string before_;
    Explanation lines_;
};

constexpr std::size_t kLongestArrayShown = 16;
constexpr std::size_t kEntriesEachSide = 4;

// After so many steps only those that go wrong are shown, and after the second number none.
constexpr std::size_t kMostStepsShown = 20;
constexpr std::size_t kMostWrongStepsShown = 40;

std::string describe_entry(const Mesh& mesh, const MeshDeclaration& declaration,
                           std::size_t index) {
    const InstanceArray::Entry& entry = mesh.array()[index];
    if (entry.hidden) {
        return fmt::format("({}{})", entry.drawn, entry.solid ? " with its body" : "");
    }
    std::string text = fmt::format("{}", entry.drawn);
    const auto add_if_foreign = [&](std::string_view what, InstanceId owner) {
        text += owner != entry.drawn ? fmt::format(" with {} {}", what, owner) : "";
    };
    add_if_foreign("body", entry.body);
    if (declaration.custom_data) {
        add_if_foreign("data", entry.custom_data);
    }
    if (mesh.table() != nullptr) {
        add_if_foreign("table entry", (*mesh.table())[index]);
    }
    return text;
}

// "[0, (1), 4 with body 2, 3]": the ids drawn, a hidden one in brackets. Of a long array, only
// those near `focus` and the last, with "..90.." for 90 left out.
std::string describe_array(const Mesh& mesh, const MeshDeclaration& declaration,
                           std::size_t focus) {
    const InstanceArray& array = mesh.array();
    std::size_t first = 0;
    std::size_t end = array.size();
    if (array.size() > kLongestArrayShown) {
        focus = std::min(focus, array.size() - 1);
        first = focus - std::min(focus, kEntriesEachSide);
        end = std::min(end, focus + kEntriesEachSide + 1);
    }
    std::vector<std::string> parts;
    if (first > 0) {
        parts.push_back(fmt::format("..{}..", first));
    }
    for (std::size_t index = first; index < end; ++index) {
        parts.push_back(describe_entry(mesh, declaration, index));
    }
    // The last entry is the one that a swap moves.
    if (end + 1 < array.size()) {
        parts.push_back(fmt::format("..{}..", array.size() - end - 1));
    }
    if (end < array.size()) {
        parts.push_back(describe_entry(mesh, declaration, array.size() - 1));
    }
    return fmt::format("[{}]", listed(parts, parts.size()));
}

RemovalStepLog::RemovalStepLog(const Mesh& mesh, const MeshDeclaration& declaration,
                               const Request& batch, std::optional<InstanceId> followed)
    : mesh_(mesh),
      array_(mesh.array()),
      declaration_(declaration),
      strategy_(strategy_of(declaration.removal)),
      intended_(batch.intended.begin(), batch.intended.end()),
      followed_(followed) {}

std::string RemovalStepLog::describe_index(const Hit& hit) const {
    const std::string index = fmt::format("index {}", hit.index);
    const std::string now =
        array_.in_range(hit.index)
            ? fmt::format("holds id {}", array_[static_cast<std::size_t>(hit.index)].drawn)
            : "is out of range";
    if (!hit.drawn) {
        return fmt::format("{} held nothing when it was read, and now {}", index, now);
    }
    const std::optional<std::size_t> fresh = array_.index_of_drawn(*hit.drawn);
    if (fresh && static_cast<InstanceIndex>(*fresh) == hit.index) {
        return fmt::format("{} {}", index, now);
    }
    return fmt::format(
        "{} is stale: it was read for id {}{}, and now {}", index, *hit.drawn,
        fresh ? fmt::format(", which has moved to index {}", *fresh) : ", which is gone", now);
}

std::string RemovalStepLog::describe_aim(const Hit& hit) const {
    if (strategy_.find_by == FindBy::Index) {
        return describe_index(hit);
    }
    if (!hit.drawn) {
        return fmt::format("index {} held nothing when it was read", hit.index);
    }
    const std::optional<std::size_t> index = array_.index_of_drawn(*hit.drawn);
    return fmt::format(
        "{} id {}, which is {}",
        strategy_.find_by == FindBy::Position ? "searches for the position of" : "looks up",
        *hit.drawn, index ? fmt::format("at index {}", *index) : "gone");
}

void RemovalStepLog::before_step(const Hit& hit) {
    ++steps_;
    if (shown_ >= kMostWrongStepsShown) {
        return;
    }
    focus_ = static_cast<std::size_t>(std::max<InstanceIndex>(hit.index, 0));
    if (hit.drawn && strategy_.find_by != FindBy::Index) {
        focus_ = array_.index_of_drawn(*hit.drawn).value_or(focus_);
    }
    aim_ = describe_aim(hit);
    before_ = describe_array(mesh_, declaration_, focus_);
}

void RemovalStepLog::after_step(const Hit& hit, std::optional<InstanceId> removed) {
    if (followed_ && hit.drawn != followed_ && removed != followed_) {
        return;
    }
    const bool is_bystander = removed && !intended_.contains(*removed);
    if (shown_ >= (is_bystander || removed != hit.drawn ? kMostWrongStepsShown : kMostStepsShown)) {
        ++left_out_;
        return;
    }
    ++shown_;
    lines_.push_back(fmt::format("step {}: {}", steps_, aim_));
    if (!removed) {
        lines_.push_back(fmt::format("  removes nothing: {}", before_));
        return;
    }
    lines_.push_back(fmt::format("  {} id {}{}: {} -> {}",
                                 strategy_.take_out == TakeOut::Hide ? "hides" : "removes",
                                 *removed, is_bystander ? ", a bystander" : "", before_,
                                 describe_array(mesh_, declaration_, focus_)));
}

Explanation RemovalStepLog::finish() {
    if (left_out_ > 0) {
        lines_.push_back(fmt::format("and {}{}", counted(left_out_, "more step"),
                                     followed_ ? "" : "; --id follows one instance"));
    }
    return std::move(lines_);
}

constexpr std::size_t kMostRequestsShown = 8;
constexpr std::size_t kMostEntriesShown = 100;

bool holds_id(const std::vector<InstanceId>& ids, InstanceId id) {
    return std::ranges::find(ids, id) != ids.end();
}

// Writes down what the simulator reports of one mesh, as one entry for each thing that happens.
class MeshExplainer final : public MeshObserver {
public:
    MeshExplainer(const Run& run, const MeshQuestion& question)
        : scenario_(run.scenario()),
          question_(question),
          declaration_(run.loaded().meshes[*scenario_.ticks[question.mesh].mesh]) {
        const std::uint64_t count = instance_count(declaration_.placement);
        lines_.push_back({fmt::format(
            "{} ({}) starts with {} and uses 'removal: {}'{}.", scenario_.names[question.mesh],
            scenario_.source.describe_line(declaration_.place), counted(count, "instance"),
            word_for(declaration_.removal),
            declaration_.game_table
                ? fmt::format(" with 'game_table: {}'", word_for(*declaration_.game_table))
                : "")});
        if (question.instance && index_of(*question.instance) < count) {
            lines_.push_back({fmt::format("Id {0} starts at index {0}.", *question.instance)});
        }
    }

    void on_begin_play(const Mesh& mesh) override { mesh_ = &mesh; }

    void on_event(const Event& /*event*/) override {
        cause_ = event_causes_.emplace_back(std::make_shared<std::string>());
    }

    void on_frame_ending() override { cause_ = nullptr; }

    void on_request(const Request& request, std::optional<FrameNumber> due) override {
        Requests& requests = due ? waiting_[*due] : immediate_;
        if (++requests.count <= kMostRequestsShown) {
            std::vector<InstanceIndex> indices(request.hits.size());
            std::ranges::transform(request.hits, indices.begin(), &Hit::index);
            requests.lines.push_back({"  ", cause_,
                                      fmt::format(", read indices [{}] for ids [{}]",
                                                  listed(indices), listed(request.intended))});
        }
    }

    void before_batch(const Request& batch, const BatchPreparation& preparation) override {
        Requests requests = std::move(cause_ ? immediate_ : waiting_[frame_]);
        immediate_ = {};
        if (!cause_) {
            waiting_.erase(frame_);
        }
        if (!is_frame_asked_about() || (entries_ >= kMostEntriesShown && !question_.instance)) {
            return;
        }
        details_ = std::move(requests.lines);
        if (const std::size_t more = requests.count - details_.size(); more > 0) {
            add_detail(fmt::format("and {}", counted(more, "more request")));
        }
        if (preparation.refused_for) {
            add_detail(
                fmt::format("index {} is out of range, so RemoveInstances does nothing at all",
                            *preparation.refused_for));
        }
        if (preparation.sorted_descending) {
            add_detail("the indices are sorted descending");
        }
        if (preparation.dropped_repeats) {
            add_detail("each repeat of an index is dropped");
        }
        index_before_batch_ = followed_index();
        steps_.emplace(*mesh_, declaration_, batch, question_.instance);
    }

    void before_step(const Hit& hit) override {
        if (steps_) {
            steps_->before_step(hit);
        }
    }

    void after_step(const Hit& hit, std::optional<InstanceId> removed) override {
        if (steps_) {
            steps_->after_step(hit, removed);
        }
    }

    void after_batch(const RemovalRecord& record) override {
        if (!steps_) {
            start_entry({});  // Only counted.
            return;
        }
        const Explanation steps = steps_->finish();
        steps_.reset();
        for (const std::string& step : steps) {
            add_detail(step);
        }
        const std::optional<std::size_t> from = index_before_batch_;
        const std::optional<std::size_t> to = followed_index();
        if (from && to && from != to) {
            add_detail(fmt::format("id {} moves from index {} to index {}", *question_.instance,
                                   *from, *to));
        }
        if ((!question_.instance || from != to || !steps.empty() ||
             holds_id(record.intended, *question_.instance)) &&
            start_entry({describe(record)})) {
            lines_.insert(lines_.end(), details_.begin(), details_.end());
        }
    }

    void on_added(InstanceId first) override {
        const std::size_t count = mesh_->array().ids_given() - index_of(first);
        if (!question_.instance) {
            start_entry({"", cause_,
                         fmt::format(", adds {} from id {}", counted(count, "instance"), first)});
        } else if (*question_.instance >= first && followed_index()) {
            start_entry(
                {"", cause_,
                 fmt::format(", adds id {} at index {}", *question_.instance, *followed_index())});
        }
    }

    void on_brought_back(InstanceId old_id, InstanceId new_id) override {
        if (question_.instance && question_.instance != old_id && question_.instance != new_id) {
            return;
        }
        const std::string how = fmt::format(
            "{} at index {}",
            old_id == new_id ? ", and it is shown again" : fmt::format(" as id {}", new_id),
            *mesh_->array().index_of_drawn(new_id));
        start_entry(cause_ ? Line{"", cause_, fmt::format(", brings back id {}{}", old_id, how)}
                           : Line{fmt::format("id {} regrows{}", old_id, how)});
    }

    void on_cleared() override { start_entry({"", cause_, ", empties the mesh"}); }

    void on_destroyed() override {
        destroy_cause_ = std::make_shared<std::string>();
        start_entry({"its actor is destroyed by ", destroy_cause_,
                     waiting_.empty() ? "" : "; the requests that wait are dropped"});
        waiting_.clear();
    }

    // The frame's records say inside whose tick each of its events happened.
    void end_frame(const Frame& frame) {
        auto cause = event_causes_.begin();
        for (const EventRecord& record : frame.events) {
            if (cause != event_causes_.end() && record.target == question_.mesh &&
                spec_of(record.action).target == TargetKind::Mesh &&
                record.ignored != Ignored::NotAlive) {
                **cause++ = describe_cause(scenario_, record, frame_);
            } else if (destroy_cause_ && record.action == Action::Destroy && !record.ignored &&
                       scenario_.ticks[*record.target].actor ==
                           scenario_.ticks[question_.mesh].actor) {
                *std::exchange(destroy_cause_, nullptr) = describe_cause(scenario_, record, frame_);
            }
        }
        assert(cause == event_causes_.end());
        event_causes_.clear();
        ++frame_;
    }

    Explanation finish(const std::vector<MeshState>& meshes) {
        check_that_id_was_given();
        Explanation lines;
        for (const Line& line : lines_) {
            lines.push_back(line.before + (line.cause ? *line.cause : "") + line.after);
        }
        lines.emplace_back();
        const auto state = std::ranges::find(meshes, question_.mesh, &MeshState::mesh);
        if (state == meshes.end()) {
            lines.emplace_back("Its actor is never spawned.");
        } else {
            append_lines(lines, describe_ending(*state));
        }
        return lines;
    }

private:
    // "the destroy_instances on line 9, inside the tick of Axe in frame 2". Filled in by
    // end_frame().
    using Cause = std::shared_ptr<std::string>;

    struct Line {
        std::string before;
        Cause cause;
        std::string after;
    };

    // The requests of a batch that is yet to be carried out.
    struct Requests {
        std::vector<Line> lines;  // For the first few.
        std::size_t count = 0;
    };

    bool is_frame_asked_about() const { return question_.frame.value_or(frame_) == frame_; }

    std::optional<std::size_t> followed_index() const {
        return question_.instance ? mesh_->array().index_of_drawn(*question_.instance)
                                  : std::nullopt;
    }

    void add_detail(const std::string& text) { details_.push_back({"  " + text}); }

    // Says whether the entry is shown.
    bool start_entry(Line headline) {
        if (!is_frame_asked_about() || ++entries_ > kMostEntriesShown) {
            return false;
        }
        headline.before =
            fmt::format("F{}: {}", scenario_.clock.describe(frame_).substr(1), headline.before);
        lines_.emplace_back();
        lines_.push_back(std::move(headline));
        return true;
    }

    void check_that_id_was_given() const {
        const std::size_t given =
            mesh_ != nullptr ? mesh_->array().ids_given() : instance_count(declaration_.placement);
        if (question_.instance && index_of(*question_.instance) >= given) {
            throw ScenarioError(declaration_.place,
                                fmt::format("{} never has an instance with id {}",
                                            scenario_.names[question_.mesh], *question_.instance),
                                fmt::format("ids count from 0, and it is given {} in all",
                                            counted(given, "instance")));
        }
    }

    std::string describe_fate(const MeshState& state) const {
        const InstanceId id = *question_.instance;
        const std::optional<std::size_t> index = followed_index();
        std::string fate =
            index ? fmt::format("id {} is {} at index {}", id,
                                mesh_->array().survives(id) ? "drawn" : "hidden", *index)
                  : fmt::format("id {} is gone", id);
        for (const MeshList list : all_of_enum<MeshList>()) {
            if (is_fault(list) && holds_id(state[list], id)) {
                fate += fmt::format(", and {}", describe(list));
            }
        }
        return fate;
    }

    Explanation describe_ending(const MeshState& state) const {
        Explanation lines;
        if (entries_ == 0) {
            lines.push_back(fmt::format(
                "{}{}.",
                question_.instance ? fmt::format("No batch touches id {}", *question_.instance)
                                   : "No batch is carried out",
                question_.frame ? " in " + scenario_.clock.describe(*question_.frame) : ""));
        } else if (entries_ > kMostEntriesShown) {
            lines.push_back(fmt::format("And {} more; --frame and --id narrow it down.",
                                        entries_ - kMostEntriesShown));
        }
        if (!waiting_.empty()) {
            lines.push_back(
                fmt::format("A batch that falls due in {} is still waiting when the run ends.",
                            scenario_.clock.describe(waiting_.begin()->first)));
        }
        if (question_.instance) {
            lines.push_back(fmt::format("At the end {}.", describe_fate(state)));
            return lines;
        }
        const bool has_stray_index = state.out_of_range.count > 0;
        if (has_stray_index) {
            lines.push_back(fmt::format(
                "I{}; {}.",
                describe_out_of_range(state.out_of_range, "the mesh", scenario_.clock).substr(1),
                describe_danger(state.out_of_range, declaration_, scenario_.engine)));
        }
        const std::string all_well = has_stray_index ? "nothing else is wrong" : "nothing is wrong";
        lines.push_back(fmt::format("At the end the array is {}; {}.",
                                    describe_array(*mesh_, declaration_, 0),
                                    has_faults(state) ? describe_faults(state) : all_well));
        return lines;
    }

    const Scenario& scenario_;
    MeshQuestion question_;
    const MeshDeclaration& declaration_;  // As loaded, since the tables of a run move as they grow.
    const Mesh* mesh_ = nullptr;          // Null until it begins play.

    FrameNumber frame_ = 1;
    Cause cause_;  // Of the event in progress; null at the end of a frame.
    std::vector<Cause> event_causes_;
    Cause destroy_cause_;

    std::map<FrameNumber, Requests> waiting_;
    Requests immediate_;

    // Of the batch in progress, if it is to be shown.
    std::optional<RemovalStepLog> steps_;
    std::vector<Line> details_;
    std::optional<std::size_t> index_before_batch_;

    std::size_t entries_ = 0;
    std::vector<Line> lines_;
};

}  // namespace

Explanation explain_mesh(const Scenario& scenario, const MeshQuestion& question) {
    Run run(scenario);
    MeshExplainer explainer(run, question);
    run.world().meshes().observe(*scenario.ticks[question.mesh].mesh, explainer);
    while (run.advance()) {
        explainer.end_frame(run.frame());
    }
    require_spawn(run, question.mesh);
    return explainer.finish(run.meshes());
}

}  // namespace ticksim
