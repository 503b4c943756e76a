#include "sim/explain/removal_step_log.hpp"

#include <algorithm>

#include "sim/base/text.hpp"

namespace ticksim {
namespace {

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

}  // namespace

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

}  // namespace ticksim
