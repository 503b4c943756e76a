#include "sim/base/diagnostics.hpp"

#include <algorithm>

#include "sim/base/text.hpp"

namespace ticksim {

void Diagnostics::error(SourceOffset place, std::string message, std::string help) {
    if (errors_.emplace(place, message).second) {
        all_.push_back({Severity::Error, place, std::move(message), std::move(help)});
    }
}

std::vector<Diagnostic> Diagnostics::in_file_order() const {
    std::vector<Diagnostic> sorted = all_;
    std::ranges::stable_sort(sorted, {}, &Diagnostic::place);
    return sorted;
}

std::string over_limit_message(const Limit& limit) {
    return fmt::format("over the limit of {} {}", with_commas(limit.most), limit.name);
}

}  // namespace ticksim
