#include "sim/tools/explain/mesh_replay.hpp"

#include <algorithm>

#include "sim/model/phrases.hpp"
#include "sim/base/text.hpp"
#include "sim/tools/explain/removal_step_log.hpp"

namespace ticksim {
namespace {

constexpr std::size_t kMostRequestsTold = 8;
constexpr std::size_t kMostHappeningsTold = 100;

bool holds_id(const std::vector<InstanceId>& ids, InstanceId id) {
    return std::ranges::find(ids, id) != ids.end();
}

}  // namespace

MeshReplay::MeshReplay(const Scenario& scenario, const MeshQuestion& question)
    : scenario_(scenario),
      question_(question),
      declaration_(scenario.meshes[*scenario.ticks[question.mesh].mesh]),
      mesh_(declaration_),
      ids_given_(mesh_.array().ids_given()) {
    lines_.push_back(concat(scenario.names[question.mesh], " (line ",
                            scenario.source.line_number(declaration_.place), ") starts with ",
                            counted(ids_given_, "instance"),
                            " and uses 'removal: ", word_for(declaration_.removal), "'."));
    if (const std::optional<std::size_t> index = followed_index()) {
        lines_.push_back(concat("Id ", *question.instance, " starts at index ", *index, "."));
    }
}

std::optional<std::size_t> MeshReplay::followed_index() const {
    return question_.instance && index_of(*question_.instance) < mesh_.array().ids_given()
               ? mesh_.array().index_of_drawn(*question_.instance)
               : std::nullopt;
}

void MeshReplay::tell(const std::string& headline, const Explanation& details) {
    if (question_.frame.value_or(frame_) == frame_ && ++told_ <= kMostHappeningsTold) {
        lines_.emplace_back();
        lines_.push_back(concat("Frame ", frame_, ": ", headline));
        append_lines(lines_, details, "  ");
    }
}

void MeshReplay::on_frame(const Frame& frame) {
    frame_ = frame.number;
    for (const EventRecord& record : frame.events) {
        if (!record.ignored && record.target) {
            apply(record);
        }
    }
    if (auto due = waiting_.extract(frame_)) {
        carry_out(std::move(due.mapped()));
    }
}

void MeshReplay::apply(const EventRecord& record) {
    if (record.action == Action::Destroy &&
        scenario_.ticks[*record.target].actor == scenario_.ticks[question_.mesh].actor) {
        tell(concat("its actor is destroyed by ", describe_cause(scenario_, record, frame_),
                    waiting_.empty() ? "" : "; the requests that wait are dropped"));
        mesh_.clear();
        waiting_.clear();
    }
    if (record.target != question_.mesh) {
        return;
    }
    if (record.action == Action::DestroyInstances) {
        request(record, scenario_.events[*record.event]);
    } else if (record.action == Action::AddInstances) {
        const bool was_there = followed_index().has_value();
        mesh_.add(scenario_.events[*record.event].placement);
        const std::size_t first = std::exchange(ids_given_, mesh_.array().ids_given());
        const std::string cause = describe_cause(scenario_, record, frame_);
        if (!question_.instance) {
            tell(concat(cause, ", adds ", counted(ids_given_ - first, "instance"), " from id ",
                        first));
        } else if (!was_there && followed_index()) {
            tell(concat(cause, ", adds id ", *question_.instance, " at index ", *followed_index()));
        }
    }
}

void MeshReplay::request(const EventRecord& record, const Event& event) {
    const Request read = mesh_.read(event.selector);
    Batch at_once;
    Batch& batch = event.immediate ? at_once : waiting_[frame_ + event.delay_frames];
    batch.request.append(read);
    ++batch.requests;
    if (batch.origins.size() < kMostRequestsTold) {
        std::vector<InstanceIndex> indices(read.hits.size());
        std::ranges::transform(read.hits, indices.begin(), &Hit::index);
        batch.origins.push_back(concat(describe_cause(scenario_, record, frame_),
                                       ", read indices [", listed(indices), "] for ids [",
                                       listed(read.intended), "]"));
    }
    if (event.immediate) {
        carry_out(std::move(at_once));
    }
}

void MeshReplay::carry_out(Batch batch) {
    if (question_.frame.value_or(frame_) != frame_ ||
        (told_ >= kMostHappeningsTold && !question_.instance)) {
        mesh_.remove(std::move(batch.request));
        tell({});
        return;
    }
    const InstanceArray& array = mesh_.array();
    Explanation details = std::move(batch.origins);
    if (batch.requests > details.size()) {
        details.push_back(concat("and ", counted(batch.requests - details.size(), "more request")));
    }
    const auto stray = std::ranges::find_if(
        batch.request.hits, [&](const Hit& hit) { return !array.in_range(hit.index); });
    if (declaration_.removal == Removal::RemoveInstances && stray != batch.request.hits.end()) {
        details.push_back(concat("index ", stray->index,
                                 " is out of range, so RemoveInstances does nothing at all"));
    } else if (declaration_.removal == Removal::RemoveInstances ||
               declaration_.removal == Removal::SwapDescending) {
        details.emplace_back("the indices are sorted descending");
    }
    if (declaration_.dedupe && declaration_.removal != Removal::ById) {
        details.emplace_back("each repeat of an index is dropped");
    }

    const std::optional<std::size_t> from = followed_index();
    RemovalStepLog teller(array, declaration_, batch.request, question_.instance);
    const RemovalRecord record = mesh_.remove(std::move(batch.request), &teller);
    const Explanation steps = teller.finish();
    append_lines(details, steps);
    const std::optional<std::size_t> to = followed_index();
    if (from && to && from != to) {
        details.push_back(
            concat("id ", *question_.instance, " moves from index ", *from, " to index ", *to));
    }
    if (!question_.instance || from != to || !steps.empty() ||
        holds_id(record.intended, *question_.instance)) {
        tell(describe(record), details);
    }
}

std::string MeshReplay::describe_fate(const MeshState& state) const {
    const InstanceId id = *question_.instance;
    std::string fate = concat("id ", id, " is ");
    if (const std::optional<std::size_t> index = followed_index()) {
        fate += concat(mesh_.array().survives(id) ? "drawn" : "hidden", " at index ", *index);
    } else {
        fate += "gone";
    }
    for (const MeshList list : all_of_enum<MeshList>()) {
        if (is_fault(list) && holds_id(state[list], id)) {
            fate += concat(", and ", describe(list));
        }
    }
    return fate;
}

void MeshReplay::on_end(const std::vector<MeshState>& meshes) {
    if (question_.instance && index_of(*question_.instance) >= ids_given_) {
        throw ScenarioError(declaration_.place,
                            concat(scenario_.names[question_.mesh],
                                   " never has an instance with id ", *question_.instance),
                            concat("ids count from 0, and it is given ",
                                   counted(ids_given_, "instance"), " in all"));
    }
    lines_.emplace_back();
    const auto state = std::ranges::find(meshes, question_.mesh, &MeshState::mesh);
    if (state == meshes.end()) {
        lines_.emplace_back("Its actor is never spawned.");
        return;
    }
    if (told_ == 0) {
        lines_.push_back(
            concat(question_.instance ? concat("No batch touches id ", *question_.instance)
                                      : "No batch is carried out",
                   question_.frame ? concat(" in frame ", *question_.frame) : "", "."));
    } else if (told_ > kMostHappeningsTold) {
        lines_.push_back(
            concat("And ", told_ - kMostHappeningsTold, " more; --frame and --id narrow it down."));
    }
    if (!waiting_.empty()) {
        lines_.push_back(concat("A batch that falls due in frame ", waiting_.begin()->first,
                                " is still waiting when the run ends."));
    }
    const std::string faults = has_faults(*state) ? describe_faults(*state) : "nothing is wrong";
    lines_.push_back(concat(
        "At the end ",
        question_.instance
            ? describe_fate(*state)
            : concat("the array is ", describe_array(mesh_.array(), declaration_, 0), "; ", faults),
        "."));
}

}  // namespace ticksim
