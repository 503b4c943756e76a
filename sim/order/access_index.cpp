#include "sim/order/access_index.hpp"

#include <numeric>
#include <tuple>
#include <utility>

#include "sim/base/pattern.hpp"
#include "sim/base/text.hpp"
#include "sim/model/spawning.hpp"

namespace ticksim {
namespace {

// Whether `name` is `form` with one number for its stars. Both are in lower case.
bool has_form(std::string_view name, std::string_view form) {
    if (name.size() < form.size()) {
        return false;
    }
    const auto stars = static_cast<std::size_t>(std::ranges::count(form, '*'));
    const std::string_view digits =
        name.substr(form.find('*'), (name.size() - form.size()) / stars + 1);
    return digits.find_first_not_of("0123456789") == npos &&
           (digits.size() == 1 || digits.front() != '0') && with_number(form, '*', digits) == name;
}

// Calls `visit` with each entry whose key starts as `pattern` does before its first star.
template <class Visit>
void for_each_candidate(const std::map<std::string, ValueId>& by_name, std::string_view pattern,
                        Visit visit) {
    const std::string start = ascii_lower(pattern.substr(0, pattern.find('*')));
    for (auto entry = by_name.lower_bound(start);
         entry != by_name.end() && entry->first.starts_with(start); ++entry) {
        visit(entry->first, entry->second);
    }
}

// An id that was given back, or else `next`.
template <class Id>
Id take_free_or(std::vector<Id>& free, Id next) {
    if (!free.empty()) {
        next = free.back();
        free.pop_back();
    }
    return next;
}

}  // namespace

AccessIndex::AccessIndex(const Scenario& scenario)
    : scenario_(scenario),
      ticks_(scenario.ticks.size()),
      values_(scenario.values.size()),
      spawned_(scenario.spawned_classes.size()) {
    for (const ValueId value : scenario.values.ids()) {
        values_[value].name = {value};
    }
    // One tick's accesses get consecutive numbers, so that going through them reads a table by
    // number from front to back. For a million accesses that is several times as fast.
    std::vector<std::uint32_t> next_number(scenario.ticks.size());
    for (const Access& access : scenario.accesses) {
        ++next_number[index_of(access.tick)];
    }
    std::exclusive_scan(next_number.begin(), next_number.end(), next_number.begin(), 0U);
    for (const Access& access : scenario.accesses) {
        free_numbers_.push_back(next_number[index_of(access.tick)]++);
        add(access);
    }
    if (can_grow()) {
        index_open_accesses();
    }
    changes_ = {};
}

void AccessIndex::index_open_accesses() {
    for (const ValueId value : scenario_.values.ids()) {
        by_name_.emplace(ascii_lower(scenario_.values[value]), value);
    }
    for (const ValueId form : scenario_.value_forms) {
        const std::string text = ascii_lower(scenario_.values[form]);
        for_each_candidate(by_name_, text, [&](const std::string& name, ValueId value) {
            if (has_form(name, text)) {
                values_[value].form = form;
            }
        });
    }
    for (const OpenAccess& open : scenario_.open_accesses) {
        const bool is_pattern = open.text.find('*') != npos;
        if (is_from_class(scenario_, open.access.tick)) {
            of_templates_.emplace(open.access.tick, &open);
        }
        if (open.text.find('#') != npos) {
            numbered_places_.insert(open.access.place);
            if (!is_pattern) {
                classes_of_form_[by_name_.at(ascii_lower(with_number(open.text, '#', "*")))].insert(
                    *scenario_.actors[*scenario_.ticks[open.access.tick].actor].spawned_class);
            }
        } else if (is_pattern) {
            patterns_[open.text].push_back(open.access);
        }
    }
}

std::span<const Access> AccessIndex::at_begin_play(ObjectId actor, bool writes) const {
    const auto found = begin_plays_.find(actor);
    return found == begin_plays_.end() ? std::span<const Access>{} : found->second[writes ? 1 : 0];
}

const AccessIndex::PastWriters* AccessIndex::past_writers_of(ValueId value) const {
    const auto found = past_writers_.find(value);
    return found == past_writers_.end() ? nullptr : &found->second;
}

std::optional<ValueId> AccessIndex::find(std::string_view name) const {
    const std::string wanted = ascii_lower(name);
    for (const ValueId value : values_.ids()) {
        if (!is_dropped(value) && ascii_lower(name_of(value)) == wanted) {
            return value;
        }
    }
    return std::nullopt;
}

bool AccessIndex::belongs_to_one_copy(ValueId value) const {
    return !is_declared(value) && classes_of_form_.at(*form_of(value)).size() == 1;
}

std::vector<Access>& AccessIndex::list_for(const Access& access) {
    Lists& lists = access.at_begin_play ? begin_plays_[access.tick] : ticks_[access.tick];
    return lists[access.writes ? 1 : 0];
}

void AccessIndex::add(Access access) {
    living_.spend(1, access.place);
    access.number = take_free_or(free_numbers_, static_cast<std::uint32_t>(access_count_));
    access_count_ = std::max<std::size_t>(access_count_, access.number + 1);
    list_for(access).push_back(access);
    values_[access.value].lists[access.writes ? 1 : 0].push_back(access);
    if (can_grow()) {
        changes_.ticks.push_back(access.tick);
        changes_.new_accesses.push_back(access.number);
    }
}

// A value that is new joins the accesses of every pattern that it fits.
ValueId AccessIndex::value_for(const OpenAccess& written, std::uint32_t number) {
    const std::string name = ascii_lower(with_number(written.text, '#', std::to_string(number)));
    if (const auto known = by_name_.find(name); known != by_name_.end()) {
        return known->second;
    }
    const ValueId form = by_name_.at(ascii_lower(with_number(written.text, '#', "*")));
    const ValueId value = take_free_or(free_values_, values_.next_id());
    values_.grow_to(index_of(value) + std::size_t{1});
    values_[value] = {.name = {form, number}, .form = form};
    by_name_.emplace(name, value);
    changes_.new_values.push_back(value);
    std::vector<Access> matching;
    for (const auto& [pattern, users] : patterns_) {
        if (matches_pattern(pattern, name)) {
            matching.insert(matching.end(), users.begin(), users.end());
        }
    }
    // Of one tick's patterns, the first in the file gets it.
    std::ranges::stable_sort(matching, {}, &Access::place);
    for (Access& access : matching) {
        access.value = value;
        if (const std::vector<Access>& own = list_for(access);
            own.empty() || own.back().value != value) {
            add(access);
        }
    }
    return value;
}

std::vector<ValueId> AccessIndex::matches_of(const std::string& pattern, bool by_form) const {
    std::vector<ValueId> matches;
    for_each_candidate(by_name_, pattern, [&](const std::string& name, ValueId value) {
        if (matches_pattern(pattern, name)) {
            matches.push_back(value);
        }
    });
    for (const ValueId form : by_form ? scenario_.value_forms : std::span<const ValueId>{}) {
        if (can_match_with_a_number(pattern, scenario_.values[form])) {
            matches.push_back(form);
        }
    }
    return matches;
}

void AccessIndex::add_all_copies(const std::vector<ActorId>& actors) {
    for (const ActorId actor : actors) {
        add_actor(actor);
    }
    sort_changed_lists();
    changes_ = {};
}

void AccessIndex::add_actor(ActorId actor) {
    const ActorDeclaration& declared = scenario_.actors[actor];
    spawned_[*declared.spawned_class] = *declared.number + 1;
    ticks_.grow_to(scenario_.ticks.size());
    for (const ObjectId part : declared.ticks) {
        add_tick(part, *declared.number);
    }
}

// As in a declared tick, a value that two entries name goes by the one that spells it out.
void AccessIndex::add_tick(ObjectId tick, std::uint32_t number) {
    const auto [first, last] = of_templates_.equal_range(template_of(scenario_, tick));
    std::set<std::tuple<ValueId, bool, bool>> added;
    const auto add_once = [&](Access access, ValueId value) {
        access.tick = tick;
        access.value = value;
        if (added.emplace(value, access.writes, access.at_begin_play).second) {
            add(access);
        }
    };
    for (auto entry = first; entry != last; ++entry) {
        if (const OpenAccess& open = *entry->second; open.text.find('*') == npos) {
            const ValueId value = value_for(open, number);
            ++values_[value].users;
            spelled_by_.emplace(tick, value);
            add_once(open.access, value);
        }
    }
    for (auto entry = first; entry != last; ++entry) {
        if (const OpenAccess& open = *entry->second; open.text.find('*') != npos) {
            const std::string pattern = with_number(open.text, '#', std::to_string(number));
            patterns_[pattern].emplace_back(open.access).tick = tick;
            for (const ValueId value :
                 matches_of(pattern, !open.access.writes && pattern == open.text)) {
                add_once(open.access, value);
            }
        }
    }
}

// Shield_7.hp outlives Shield_7 while a Bullet_7 that reads `Shield_#.hp` is still to come.
bool AccessIndex::may_be_named_again(ValueId value) const {
    return is_declared(value) ||
           std::ranges::any_of(classes_of_form_.at(*form_of(value)), [&](SpawnedClassId id) {
               return spawned_[id] <= *values_[value].name.number;
           });
}

void AccessIndex::note_past_writer(const Access& write) {
    PastWriters& past = leaving_writers_[write.value];
    if (past.count++ == 0) {
        const std::uint32_t number = *scenario_.actors[*scenario_.ticks[write.tick].actor].number;
        past.first = write;
        past.first_name = scenario_.names[write.tick];
        if (!spawned_class_of(scenario_, write.tick)->named.contains(number)) {
            past.first.tick = template_of(scenario_, write.tick);
        }
    }
}

void AccessIndex::drop(const std::vector<ActorId>& actors) {
    std::vector<bool> is_gone(scenario_.ticks.size());
    std::set<ValueId> values_to_sweep;
    const auto release = [&](Lists& lists) {
        for (std::vector<Access>& accesses : lists) {
            for (const Access& access : std::exchange(accesses, {})) {
                // An access between a tick and a value that both go is met twice.
                if (!is_dropped(access.value) || !is_gone[index_of(access.tick)]) {
                    free_numbers_.push_back(access.number);
                    living_.refund(1);
                    changes_.ticks.push_back(access.tick);
                    values_to_sweep.insert(access.value);
                }
            }
        }
    };
    std::vector<ValueId> unused;
    for (const ActorId actor : actors) {
        for (const ObjectId part : scenario_.actors[actor].ticks) {
            is_gone[index_of(part)] = true;
            release(ticks_[part]);
            if (auto lists = begin_plays_.extract(part)) {
                release(lists.mapped());
            }
            while (const auto entry = spelled_by_.extract(part)) {
                if (--values_[entry.mapped()].users == 0 && !may_be_named_again(entry.mapped())) {
                    unused.push_back(entry.mapped());
                }
            }
        }
    }
    for (const ValueId value : unused) {
        values_[value].is_dropped = true;
        by_name_.erase(ascii_lower(name_of(value)));
        past_writers_.erase(value);
        release(values_[value].lists);
    }
    changes_.dropped_values = std::move(unused);
    sweep_lists(is_gone, values_to_sweep);
}

// Takes the dropped ticks and values out of the lists of those that stay. Each list is swept once,
// however many actors go.
void AccessIndex::sweep_lists(const std::vector<bool>& is_gone,
                              const std::set<ValueId>& values_to_sweep) {
    const auto sweep = [&](std::vector<Access>& accesses, bool by_value) {
        std::erase_if(accesses, [&](const Access& access) {
            return by_value ? is_dropped(access.value) : is_gone[index_of(access.tick)];
        });
    };
    for (const ValueId value : values_to_sweep) {
        sweep(values_[value].lists[0], false);
        sweep(values_[value].lists[1], false);
    }
    for (const ObjectId tick : std::set(changes_.ticks.begin(), changes_.ticks.end())) {
        const auto begin_play = begin_plays_.find(tick);
        for (Lists* lists :
             {&ticks_[tick],
              begin_play == begin_plays_.end() ? &ticks_[tick] : &begin_play->second}) {
            sweep((*lists)[0], true);
            sweep((*lists)[1], true);
        }
    }
    for (auto entry = patterns_.begin(); entry != patterns_.end();) {
        sweep(entry->second, false);
        entry = entry->second.empty() ? patterns_.erase(entry) : std::next(entry);
    }
}

void AccessIndex::sort_changed_lists() {
    std::vector<ObjectId>& ticks = changes_.ticks;
    std::ranges::sort(ticks);
    ticks.erase(std::unique(ticks.begin(), ticks.end()), ticks.end());
    for (const ObjectId tick : ticks) {
        for (std::vector<Access>& accesses : ticks_[tick]) {
            const auto added = std::ranges::is_sorted_until(accesses, {}, &Access::value);
            std::ranges::sort(added, accesses.end(), {}, &Access::value);
            std::ranges::inplace_merge(accesses, added, {}, &Access::value);
        }
    }
}

void AccessIndex::show(const Frame& frame) {
    if (!can_grow()) {
        return;
    }
    const Changes last = std::exchange(changes_, {});
    free_values_.insert(free_values_.end(), last.dropped_values.begin(), last.dropped_values.end());
    // Their ids may be those of new actors by now, so what is said of them was noted in time.
    for (const auto& [value, past] : std::exchange(leaving_writers_, {})) {
        past_writers_.try_emplace(value, PastWriters{0, past.first, past.first_name})
            .first->second.count += past.count;
    }
    if (!last.destroyed.empty()) {
        drop(last.destroyed);
    }
    for (const ObjectId id : frame.spawned_ids) {
        if (scenario_.ticks[id].kind == ObjectKind::Actor) {
            add_actor(*scenario_.ticks[id].actor);
        }
    }
    sort_changed_lists();
    for (const EventRecord& event : frame.events) {
        if (event.action == Action::Destroy && !event.ignored &&
            is_from_class(scenario_, *event.target)) {
            note_destroyed(*scenario_.ticks[*event.target].actor);
        }
    }
}

void AccessIndex::note_destroyed(ActorId actor) {
    changes_.destroyed.push_back(actor);
    for (const ObjectId part : scenario_.actors[actor].ticks) {
        for (const Access& write : writes_of(part)) {
            note_past_writer(write);
        }
    }
}

}  // namespace ticksim
