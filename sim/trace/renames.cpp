#include "sim/trace/renames.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/trace/recorder.hpp"

namespace ticksim {
namespace {

// ".Gun:Reload" of "Hero.Gun:Reload".
std::string_view part_in(std::string_view name) { return name.substr(owner_in(name).size()); }

}  // namespace

void Renames::note_name(TraceSide side, const std::string& name) {
    histories_.at(static_cast<std::size_t>(side)).try_emplace(name);
}

void Renames::note_row(TraceSide side, const TraceRow& row, FrameNumber frame) {
    if (row.kind != RowKind::Tick && row.kind != RowKind::TickTotals && row.kind != RowKind::Mesh) {
        return;
    }
    std::uint64_t hash = mix_hash(kHashStart, static_cast<std::uint64_t>(frame));
    for (const Fact& fact : row.facts) {
        hash = mix_hash(mix_hash(hash, hash_text(fact.text)),
                        fact.digest.value_or(digest_of(fact.ids)).hash);
    }
    histories_.at(static_cast<std::size_t>(side))[row.name] += hash;
}

Renames::Candidates Renames::only_in(TraceSide side) const {
    const auto index = static_cast<std::size_t>(side);
    Candidates found;
    for (const auto& [name, history] : histories_.at(index)) {
        if (history != 0 && !histories_.at(1 - index).contains(name)) {
            found.emplace_back(name, history);
        }
    }
    // Enemy_2 before Enemy_10, so that copies that are alike pair by their numbers.
    std::ranges::stable_sort(found, {}, [](const auto& one) { return owner_in(one.first).size(); });
    return found;
}

bool Renames::has_actor(TraceSide side, std::string_view actor) const {
    const Histories& names = histories_.at(static_cast<std::size_t>(side));
    return std::ranges::any_of(std::array{"", ".", ":"}, [&](const char* separator) {
        const auto next = names.lower_bound(std::string(actor) + separator);
        return next != names.end() && owner_in(next->first) == actor;
    });
}

void Renames::settle() {
    Candidates gone = only_in(TraceSide::Old);
    Candidates added = only_in(TraceSide::New);
    // First the actors that were renamed and kept their parts' names, then the reverse.
    for (const auto kept_half : {part_in, owner_in}) {
        const Pairing pairing = pair_up(gone, added, [&](const auto& candidate) {
            return std::pair(candidate.second, kept_half(candidate.first));
        });
        for (std::size_t place = 0; place < added.size(); ++place) {
            if (const std::uint32_t old = pairing.old_place_of[place]; old != kUnpaired) {
                add(gone[old].first, added[place].first);
                gone[old].second = added[place].second = 0;
            }
        }
        for (Candidates* left : {&gone, &added}) {
            std::erase_if(*left, [](const auto& candidate) { return candidate.second == 0; });
        }
    }
    histories_ = {};
}

void Renames::add(const std::string& before, const std::string& after) {
    const std::string old_actor(owner_in(before));
    const std::string new_actor(owner_in(after));
    if (has_actor(TraceSide::New, old_actor) || has_actor(TraceSide::Old, new_actor)) {
        parts_[before] = after;
        return;
    }
    actors_.try_emplace(old_actor, new_actor);
    families_.try_emplace(name_of_all_copies(old_actor), name_of_all_copies(new_actor));
}

std::string Renames::new_name(const std::string& name) const {
    if (const auto part = parts_.find(name); part != parts_.end()) {
        return part->second;
    }
    const std::string_view actor = owner_in(name);
    if (const auto renamed = actors_.find(actor); renamed != actors_.end()) {
        return renamed->second + std::string(part_in(name));
    }
    // "Enemy_*" and "Enemy_#" follow the copies, and in a summary a copy follows "Enemy_*".
    const std::string all = name_of_all_copies(std::string(actor));
    const auto family = families_.find(all);
    if (family == families_.end() || !all.ends_with('*') || !family->second.ends_with('*')) {
        return name;
    }
    return family->second.substr(0, family->second.size() - 1) + name.substr(all.size() - 1);
}

std::vector<std::pair<std::string, std::string>> Renames::describe() const {
    using NamePair = std::pair<std::string, std::string>;
    std::map<NamePair, std::vector<NamePair>> copies;
    const auto gather = [&](const auto& renames) {
        for (const auto& [before, after] : renames) {
            copies[{name_of_all_copies(before), name_of_all_copies(after)}].emplace_back(before,
                                                                                         after);
        }
    };
    gather(actors_);
    gather(parts_);
    std::vector<NamePair> lines;
    lines.reserve(copies.size());
    for (const auto& [all, each] : copies) {
        const auto& [before, after] = each.size() == 1 ? each.front() : all;
        lines.emplace_back(each.front().second,
                           before == after ? fmt::format("the copies {} have other numbers", before)
                                           : fmt::format("{} is now {}", before, after));
    }
    return lines;
}

}  // namespace ticksim
