#include "sim/tools/explain/removal_step_log.hpp"

#include <algorithm>

#include "sim/base/text.hpp"

namespace ticksim {
namespace {

constexpr std::size_t kLongestArrayShown = 16;
constexpr std::size_t kEntriesEachSide = 4;

// Past the first, only steps that go wrong are told, and past the second, none.
constexpr std::size_t kMostStepsTold = 20;
constexpr std::size_t kMostWrongStepsTold = 40;

std::string describe_entry(const InstanceArray::Entry& entry, const MeshDeclaration& mesh) {
    if (entry.hidden) {
        return fmt::format("({})", entry.drawn);
    }
    return fmt::format("{}{}{}", entry.drawn,
                       entry.body != entry.drawn ? fmt::format(" with body {}", entry.body) : "",
                       mesh.custom_data && entry.custom_data != entry.drawn
                           ? fmt::format(" with data {}", entry.custom_data)
                           : "");
}

}  // namespace

std::string describe_array(const InstanceArray& array, const MeshDeclaration& mesh,
                           std::size_t focus) {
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
        parts.push_back(describe_entry(array[index], mesh));
    }
    // The last entry is the one that a swap moves.
    if (end + 1 < array.size()) {
        parts.push_back(fmt::format("..{}..", array.size() - end - 1));
    }
    if (end < array.size()) {
        parts.push_back(describe_entry(array[array.size() - 1], mesh));
    }
    return fmt::format("[{}]", listed(parts, parts.size()));
}

RemovalStepLog::RemovalStepLog(const InstanceArray& array, const MeshDeclaration& mesh,
                               const Request& batch, std::optional<InstanceId> followed)
    : array_(array),
      mesh_(mesh),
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
    if (mesh_.removal != Removal::ById && mesh_.removal != Removal::Search) {
        return describe_index(hit);
    }
    if (!hit.drawn) {
        return fmt::format("index {} held nothing when it was read", hit.index);
    }
    const std::optional<std::size_t> index = array_.index_of_drawn(*hit.drawn);
    return fmt::format(
        "{}{}{}",
        mesh_.removal == Removal::Search ? "searches for the position of id " : "looks up id ",
        *hit.drawn, index ? fmt::format(", which is at index {}", *index) : ", which is gone");
}

void RemovalStepLog::before_step(const Hit& hit) {
    ++steps_;
    if (told_ >= kMostWrongStepsTold) {
        return;
    }
    focus_ = static_cast<std::size_t>(std::max<InstanceIndex>(hit.index, 0));
    if (hit.drawn && (mesh_.removal == Removal::ById || mesh_.removal == Removal::Search)) {
        focus_ = array_.index_of_drawn(*hit.drawn).value_or(focus_);
    }
    aim_ = describe_aim(hit);
    before_ = describe_array(array_, mesh_, focus_);
}

void RemovalStepLog::after_step(const Hit& hit, std::optional<InstanceId> removed) {
    if (followed_ && hit.drawn != followed_ && removed != followed_) {
        return;
    }
    const bool is_bystander = removed && !intended_.contains(*removed);
    if (told_ >= (is_bystander || removed != hit.drawn ? kMostWrongStepsTold : kMostStepsTold)) {
        ++left_out_;
        return;
    }
    ++told_;
    lines_.push_back(fmt::format("step {}: {}", steps_, aim_));
    if (!removed) {
        lines_.push_back(fmt::format("  removes nothing: {}", before_));
        return;
    }
    lines_.push_back(fmt::format(
        "{}{}{}{} -> {}", mesh_.removal == Removal::ScaleToZero ? "  hides id " : "  removes id ",
        *removed, is_bystander ? ", a bystander: " : ": ", before_,
        describe_array(array_, mesh_, focus_)));
}

Explanation RemovalStepLog::finish() {
    if (left_out_ > 0) {
        lines_.push_back(fmt::format("and {}{}", counted(left_out_, "more step"),
                                     followed_ ? "" : "; --id follows one instance"));
    }
    return std::move(lines_);
}

}  // namespace ticksim
