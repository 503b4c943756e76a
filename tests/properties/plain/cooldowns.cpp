#include "tests/properties/plain/cooldowns.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <span>

namespace plain {
namespace {

using Range = std::span<Cooldown>;

void sink_cooldown(Range range, std::size_t i) {
    for (std::size_t left = 2 * i + 1; left < range.size(); left = 2 * i + 1) {
        const bool is_left =
            left + 1 == range.size() || range[left].seconds > range[left + 1].seconds;
        const std::size_t larger = is_left ? left : left + 1;
        if (range[larger].seconds <= range[i].seconds) {
            return;
        }
        std::swap(range[i], range[larger]);
        i = larger;
    }
}

void heap_sort(Range range) {
    for (std::size_t i = (range.size() - 2) / 2 + 1; i-- > 0;) {
        sink_cooldown(range, i);
    }
    for (std::size_t last = range.size() - 1; last >= 1; --last) {
        std::swap(range[0], range[last]);
        sink_cooldown(range.first(last), 0);
    }
}

void selection_sort(Range range) {
    for (std::size_t last = range.size() - 1; last >= 1; --last) {
        std::swap(*std::ranges::max_element(range.first(last + 1), {}, &Cooldown::seconds),
                  range[last]);
    }
}

// Returns the two parts that are left to sort.
std::pair<Range, Range> partition(Range range) {
    std::swap(range[0], range[range.size() / 2]);
    std::size_t i = 0;
    std::size_t j = range.size();
    while (true) {
        do {
            ++i;
        } while (i < range.size() && range[i].seconds <= range[0].seconds);
        do {
            --j;
        } while (j > 0 && range[j].seconds >= range[0].seconds);
        if (i > j) {
            break;
        }
        std::swap(range[i], range[j]);
    }
    std::swap(range[0], range[j]);
    return {range.first(j), range.subspan(i)};
}

void sort_cooldowns(Range range, int budget, Branches& branches) {  // NOLINT(misc-no-recursion)
    if (range.size() < 2) {
        return;
    }
    // Only equal cooldowns can show which way they were sorted.
    std::set<float> different;
    for (const Cooldown& cooldown : range) {
        different.insert(cooldown.seconds);
    }
    const int has_equals = different.size() < range.size() ? 1 : 0;
    if (budget == 0) {
        branches["equal cooldowns in a heap sort"] += has_equals;
        heap_sort(range);
    } else if (range.size() <= 8) {
        branches["equal cooldowns in a selection sort"] += has_equals;
        selection_sort(range);
    } else {
        branches["equal cooldowns in a partition"] += has_equals;
        const auto [smaller, larger] = partition(range);
        sort_cooldowns(smaller, budget - 1, branches);
        sort_cooldowns(larger, budget - 1, branches);
    }
}

}  // namespace

bool Cooldowns::repost(Id id, float cooldown) {
    const auto found = std::ranges::find(inbox_, id, &Cooldown::id);
    if (found == inbox_.end()) {
        return false;
    }
    found->seconds = cooldown;
    return true;
}

void Cooldowns::withdraw(Id id) {
    if (const auto found = std::ranges::find(inbox_, id, &Cooldown::id); found != inbox_.end()) {
        ++branches_["withdrawn from the inbox"];
        *found = inbox_.back();
        inbox_.pop_back();
    }
    if (const auto found = std::ranges::find(line_, id, &Cooldown::id); found != line_.end()) {
        ++branches_["withdrawn from the line"];
        remove_from_line(static_cast<std::size_t>(found - line_.begin()));
    }
}

void Cooldowns::remove_from_line(std::size_t position) {
    if (position + 1 < line_.size()) {
        line_[position + 1].seconds += line_[position].seconds;
    }
    line_.erase(line_.begin() + static_cast<std::ptrdiff_t>(position));
}

std::vector<Cooldown> Cooldowns::file() {
    if (!inbox_.empty()) {
        const auto budget = static_cast<int>(2 * std::log(static_cast<double>(inbox_.size())));
        sort_cooldowns(inbox_, budget, branches_);
    }
    float total = 0;
    std::size_t cursor = 0;
    for (const Cooldown& posted : inbox_) {
        while (cursor < line_.size() && total + line_[cursor].seconds <= posted.seconds) {
            total += line_[cursor++].seconds;
        }
        const float gap = posted.seconds - total;
        line_.insert(line_.begin() + static_cast<std::ptrdiff_t>(cursor++), {posted.id, gap});
        if (cursor < line_.size()) {
            line_[cursor].seconds -= gap;
        }
        total += gap;
    }
    return std::exchange(inbox_, {});
}

std::vector<Cooldown> Cooldowns::count_down(float delta) {
    std::vector<Cooldown> due;
    float total = 0;
    while (!line_.empty()) {
        Cooldown& first = line_.front();
        if (total + first.seconds >= delta) {
            first.seconds -= delta - total;
            break;
        }
        total += first.seconds;
        due.push_back({first.id, total});
        line_.erase(line_.begin());
    }
    return due;
}

std::vector<Cooldown> Cooldowns::take_out(const std::function<bool(Id)>& ticks_when_paused) {
    std::vector<Cooldown> taken;
    float total = 0;
    for (std::size_t position = 0; position < line_.size();) {
        const Cooldown entry = line_[position];
        total += entry.seconds;
        if (ticks_when_paused(entry.id)) {
            taken.push_back({entry.id, total});
            remove_from_line(position);
            total -= entry.seconds;
        } else {
            ++position;
        }
    }
    return taken;
}

}  // namespace plain
