#include "cli/reports/check_result.hpp"

#include <map>

#include "sim/base/text.hpp"

namespace ticksim::cli {
namespace {

// One finding or message, wherever the variants of a file have it.
template <class Item>
struct Shared {
    std::vector<Item*> items;
    std::vector<std::string> variants;
};

// Groups the items of each result's `list` by `key_of`, in the order that they first come.
template <class Item, class Result, class List, class KeyOf>
std::vector<Shared<Item>> group_variants(std::span<Result> results, List list, KeyOf key_of) {
    std::vector<Shared<Item>> groups;
    std::map<std::string, std::size_t> numbers;
    for (Result& result : results) {
        for (Item& item : result.*list) {
            const auto [entry, is_new] = numbers.try_emplace(key_of(item), groups.size());
            Shared<Item>& group = is_new ? groups.emplace_back() : groups[entry->second];
            group.items.push_back(&item);
            if (!result.variant.empty() && (is_new || group.variants.back() != result.variant)) {
                group.variants.push_back(result.variant);
            }
        }
    }
    return groups;
}

// A mend for an order is tried on one variant, and may not suit another.
void note_other_help(const std::string& help, const std::string& variant, Finding& shown) {
    const bool is_of_order =
        shown.code == FindingCode::StaleRead || shown.code == FindingCode::OrderByLuck;
    if (is_of_order && help != shown.help &&
        std::ranges::none_of(shown.notes,
                             [&](const std::string& note) { return note.ends_with(help); })) {
        shown.notes.push_back(fmt::format("in variant {} the help differs: {}", variant, help));
    }
}

}  // namespace

void merge_variants(std::span<CheckResult> results, std::size_t all_variants) {
    if (all_variants == 0) {
        return;
    }
    const auto key_of = [](const LocatedFinding& found) {
        return fmt::format("{} {} {} {}", headline(found.where, {}), word_for(found.finding.code),
                           found.finding.cause, found.finding.is_expected);
    };
    for (const auto& [items, variants] :
         group_variants<LocatedFinding>(results, &CheckResult::findings, key_of)) {
        items.front()->variants = variants;
        items.front()->is_in_every_variant = variants.size() == all_variants;
        for (std::size_t i = 1; i < items.size(); ++i) {
            items[i]->is_repeat = true;
            note_other_help(items[i]->finding.help, variants[std::min(i, variants.size() - 1)],
                            items.front()->finding);
        }
    }
}

std::vector<Message> merged_messages(std::span<const CheckResult> results,
                                     std::vector<Message> CheckResult::*list) {
    const auto variants_run = std::ranges::count_if(
        results, [](const CheckResult& result) { return !result.variant.empty(); });
    std::vector<Message> messages;
    for (const auto& [items, variants] : group_variants<const Message>(
             results, list, [](const Message& message) { return headline(message, {}); })) {
        messages.push_back(*items.front());
        if (!variants.empty() && std::ssize(variants) < variants_run) {
            messages.back().text += fmt::format(" (in {})", noun_and_list("variant", variants));
        }
    }
    return messages;
}

Exit worst_exit(std::span<const CheckResult> results) {
    Exit worst = Exit::Success;
    for (const CheckResult& result : results) {
        worst = std::max(worst, exit_for(result.status));
    }
    return worst;
}

}  // namespace ticksim::cli
