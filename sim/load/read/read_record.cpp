#include "sim/load/read/read_record.hpp"

#include <algorithm>

#include "sim/load/read/read_values.hpp"

namespace ticksim {

Recording read_record(const Value& value, Resolver& resolver) {
    const Fields fields(value, Section::Record);
    Recording record{.detail = fields["detail"].choice<Detail>().value_or(Detail::Full)};
    if (fields["ticks"]) {
        record.ticks = resolver.keep(read_references(fields["ticks"]), Wanted::AnyTick);
    }
    if (fields["frames"]) {
        std::vector<FrameRange>& ranges = record.frames.emplace();
        for (const Value& item : fields["frames"].items()) {
            ranges.push_back(read_range(item));
        }
        std::ranges::stable_sort(ranges, {}, &FrameRange::from);
    }
    return record;
}

}  // namespace ticksim
