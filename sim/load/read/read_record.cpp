#include "sim/load/read/read_record.hpp"

#include <algorithm>
#include "sim/base/spelling.hpp"
#include "sim/base/text.hpp"
#include "sim/load/values/read_time.hpp"

namespace ticksim {

Recording read_record(const Value& value, Resolver& resolver) {
    if (value.is(YamlNode::Kind::Scalar)) {
        const std::string word = fold_word(value.text().value_or(""));
        if (const std::optional<Detail> detail = from_word<Detail>(word)) {
            return {.detail = *detail};
        }
        if (word != "none") {
            value.refuse(
                "full, folded, digest, summary, none, or a mapping of ticks, frames and detail");
        }
        return {.place = value.place(), .has_golden_file = false};
    }
    const Fields fields(value, Section::Record);
    Recording record{.place = fields["frames"] ? fields["frames"].place() : SourceOffset{},
                     .detail = fields["detail"].choice<Detail>().value_or(Detail::Full)};
    if (fields["ticks"]) {
        record.ticks = resolver.keep(read_references(fields["ticks"]), ReferenceKind::AnyTick);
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
