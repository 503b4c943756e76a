#include "sim/trace/diff/renames.hpp"

#include <bit>
#include <set>

#include "sim/base/text.hpp"
#include "sim/trace/json_text.hpp"
#include "sim/trace/pairing.hpp"

namespace ticksim {
namespace {

constexpr TraceSide other_side(TraceSide side) {
    return side == TraceSide::Old ? TraceSide::New : TraceSide::Old;
}

// ".Gun:Reload" of "Hero.Gun:Reload".
std::string_view part_in(std::string_view name) { return name.substr(owner_in(name).size()); }

}  // namespace

bool RenameFinder::appears(TraceSide side, TickId name) const {
    const auto& histories = histories_.at(static_cast<std::size_t>(side));
    return index_of(name) < histories.size() && histories[name].appears;
}

void RenameFinder::note(TraceSide side, TickId name, std::uint64_t deed, bool is_own) {
    auto& histories = histories_.at(static_cast<std::size_t>(side));
    while (histories.size() <= index_of(name)) {
        histories.add({});
    }
    histories[name].appears = true;
    histories[name].has_own_deed = histories[name].has_own_deed || is_own;
    histories[name].hash += deed;
}

void RenameFinder::note_frame(TraceSide side, const Frame& frame, bool is_shared) {
    const auto note_deed = [&](TickId name, std::uint64_t deed, bool is_own = true) {
        const auto number = static_cast<std::uint64_t>(frame.number);
        note(side, name, is_shared ? mix_hash(mix_hash(deed, number), number) : 0, is_own);
    };
    for (const TickRecord& tick : frame.ticks) {
        note_deed(tick.tick, mix_hash(static_cast<std::uint64_t>(tick.step) << 32U,
                                      std::bit_cast<std::uint32_t>(tick.dt.value)));
    }
    for (const EventRecord& event : frame.events) {
        for (const auto& [key, member] : kEventNames) {
            if (const std::optional<TickId> name = event.*member) {
                // A name that both traces have is no candidate, which spares most events the work.
                note_deed(*name,
                          appears(other_side(side), *name)
                              ? 0
                              : mix_hash(hash_without_names(event), hash_text(key)),
                          false);
            }
        }
    }
    for (const CycleRecord& cycle : frame.cycles) {
        note_deed(cycle.tick, 1);
        note_deed(cycle.ignored, 2);
    }
    const Digester digester(names_);
    for (const RemovalRecord& removal : frame.removals) {
        note_deed(removal.mesh,
                  mix_hash(digester(removal.intended).hash + 1, digester(removal.removed).hash));
    }
}

void RenameFinder::note_mesh(TraceSide side, const RecordedMesh& mesh) {
    const Digester digester(names_);
    std::uint64_t hash = 0;
    for (const MeshList list : all_of_enum<MeshList>()) {
        const auto& digest = mesh.digests.at(static_cast<std::size_t>(list));
        hash = mix_hash(hash, digest.value_or(digester(mesh.state[list])).hash);
    }
    note(side, mesh.state.mesh, hash);
}

std::vector<std::pair<TickId, std::uint64_t>> RenameFinder::only_in(TraceSide side) const {
    const auto& histories = histories_.at(static_cast<std::size_t>(side));
    std::vector<std::pair<TickId, std::uint64_t>> found;
    for (const TickId name : histories.ids()) {
        if (histories[name].hash != 0 && !appears(other_side(side), name)) {
            found.emplace_back(name, histories[name].hash);
        }
    }
    return found;
}

std::map<TickId, TickId> RenameFinder::find(const Scenario* scenario) const {
    auto gone = only_in(TraceSide::Old);
    auto added = only_in(TraceSide::New);
    std::map<TickId, TickId> renames;
    std::set<TickId> taken;
    // First the actors that were renamed and kept their parts' names, then the reverse.
    for (const auto kept_half : {part_in, owner_in}) {
        const Pairing pairing = pair_up(gone, added, [&](const auto& history) {
            return std::pair(history.second, kept_half(names_[history.first]));
        });
        for (std::size_t place = 0; place < added.size(); ++place) {
            if (pairing.old_place_of[place] != kUnpaired) {
                renames[gone[pairing.old_place_of[place]].first] = added[place].first;
                taken.insert(added[place].first);
            }
        }
        std::erase_if(gone, [&](const auto& history) { return renames.contains(history.first); });
        std::erase_if(added, [&](const auto& history) { return taken.contains(history.first); });
    }
    if (!renames.empty()) {
        drop_unlikely(renames, scenario);
    }
    return renames;
}

void RenameFinder::drop_unlikely(std::map<TickId, TickId>& renames,
                                 const Scenario* scenario) const {
    if (scenario != nullptr) {
        const std::set<std::string_view> declared(scenario->names.begin(), scenario->names.end());
        std::erase_if(renames,
                      [&](const auto& rename) { return declared.contains(names_[rename.first]); });
    }
    // What only events name follows its actor, if another part of that was renamed.
    const auto has_own_deed = [this](TickId name) { return histories_.front()[name].has_own_deed; };
    const auto owners_of = [this](const auto& rename) {
        return std::pair(owner_in(names_[rename.first]), owner_in(names_[rename.second]));
    };
    std::set<std::pair<std::string_view, std::string_view>> renamed_owners;
    for (const auto& rename : renames) {
        if (const auto owners = owners_of(rename);
            has_own_deed(rename.first) && owners.first != owners.second) {
            renamed_owners.insert(owners);
        }
    }
    std::erase_if(renames, [&](const auto& rename) {
        return !has_own_deed(rename.first) && !renamed_owners.contains(owners_of(rename));
    });
}

std::vector<Difference> RenameFinder::describe(const std::map<TickId, TickId>& renames) const {
    if (renames.empty()) {
        return {};
    }
    std::set<std::string_view> owners_left;
    for (const TickId name : names_.ids()) {
        if (appears(TraceSide::New, name)) {
            owners_left.insert(owner_in(names_[name]));
        }
    }
    using NamePair = std::pair<std::string, std::string>;
    std::map<NamePair, std::pair<std::size_t, NamePair>> told;  // Its line, and its first copy.
    std::vector<Difference> lines;
    const auto sentence = [](const NamePair& pair) {
        return fmt::format("{} is now {}", pair.first, pair.second);
    };
    for (const auto& [before, after] : renames) {
        NamePair one{names_[before], names_[after]};
        if (!owners_left.contains(owner_in(one.first))) {
            one = {std::string(owner_in(names_[before])), std::string(owner_in(names_[after]))};
        }
        const NamePair all{name_of_all_copies(one.first), name_of_all_copies(one.second)};
        const auto [entry, is_new] = told.try_emplace(all, lines.size(), one);
        if (is_new) {
            lines.push_back({{Change::Rename, after}, sentence(one)});
        } else if (entry->second.second != one) {
            lines[entry->second.first].sentence =
                all.first == all.second ? fmt::format("the copies {} have other numbers", all.first)
                                        : sentence(all);
        }
    }
    return lines;
}

}  // namespace ticksim
