#include "sim/load/values/read_values.hpp"

#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"
#include "sim/load/yaml/text_faults.hpp"
#include "sim/model/limits.hpp"

namespace ticksim {

std::optional<std::string_view> read_name(const Value& value) {
    const std::optional<std::string_view> name = value.text();
    if (!name) {
        return std::nullopt;
    }
    enforce(limits::kNameBytes, name->size(), value.place());
    if (trimmed(*name).empty() || name->find_first_of(".:*#") != std::string_view::npos) {
        return value.refuse("text without . : * or #",
                            "references give these characters a meaning");
    }
    if (ascii_lower(*name) == "self") {
        return value.refuse("another word", "in a reference, 'self' stands for an actor");
    }
    // Nobody can see these, so the name would only seem to match its references.
    for (const std::size_t from_end : {name->size(), std::size_t{2}, std::size_t{3}}) {
        const std::string_view end = name->substr(name->size() - std::min(from_end, name->size()));
        const std::string_view space = odd_space_at(end);
        if (!space.empty() &&
            (from_end == name->size() || first_character(end).bytes == end.size())) {
            value.error(fmt::format("this name starts or ends with {}", space), "delete it");
        }
    }
    return name;
}

std::optional<TickGroup> read_group(const Value& value) {
    const std::optional<TickGroup> group = value.choice<TickGroup>();
    if (group == TickGroup::NewlySpawned) {
        return value.refuse("one of PrePhysics to LastDemotable",
                            "only the engine puts a tick in NewlySpawned, when it joins late");
    }
    return group;
}

std::optional<Dilation> read_dilation(const Value& value, Sign sign) {
    const std::optional<double> factor = value.number(sign);
    return factor ? std::optional(Dilation{static_cast<float>(*factor)}) : std::nullopt;
}

}  // namespace ticksim
