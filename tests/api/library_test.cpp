#include <map>

#include "sim/api/ticksim.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

api::LoadSettings with_files(const std::map<std::string, std::string>& files) {
    return {.path = "levels/a.yaml", .read_file = [files](const std::string& path) {
                const auto file = files.find(path);
                return file == files.end() ? std::nullopt : std::optional(file->second);
            }};
}

constexpr std::string_view kIncludesHero =
    "{include: hero.yaml, duration: 1s, fps: [10, 20], actors: {name: H, class: Hero}, record: "
    "{detail: summary}}";

TEST(Library, ReadsIncludesThroughTheCallerAndRunsEachVariant) {
    api::LoadSettings settings =
        with_files({{"levels/hero.yaml", "classes: {Hero: {tick: true}}"}});
    const api::Loaded first = api::load_with(kIncludesHero, settings);
    EXPECT_THAT(first.variants(), ElementsAre("10fps", "20fps"));
    EXPECT_THAT(first.run().trace, HasSubstr(R"("tick": "H", "count": 10,)"));
    settings.variant = "20fps";
    const std::string second = api::load_with(kIncludesHero, settings).run().trace;
    EXPECT_THAT(api::compare(first.run().trace, second).differences,
                Contains(StartsWith("H: 20 ticks, was 10")));
    EXPECT_TRUE(api::compare(second, trace_of("frames: 1")).error);
}

TEST(Library, ANoteAboutAnIncludedLineNamesItsFile) {
    const std::vector<api::Note> errors =
        api::load_with(kIncludesHero,
                       with_files({{"levels/hero.yaml", "\nclasses: {Hero: {tick: maybe}}"}}))
            .errors();
    ASSERT_THAT(errors, SizeIs(1));
    EXPECT_EQ(errors[0].line, 2U);
    EXPECT_THAT(errors[0].message, StartsWith("in levels/hero.yaml: "));
}

TEST(Library, WhatCannotRunAlwaysHasAnError) {
    EXPECT_THAT(api::load(kIncludesHero).run().errors, Not(IsEmpty()));
    EXPECT_THAT(api::load_with(kIncludesHero, with_files({})).run().errors, Not(IsEmpty()));
    EXPECT_THAT(api::load("classes: {Hero: {tick: true}}").run().errors, Not(IsEmpty()));
    EXPECT_THAT(api::load_with("frames: 1", {.fps = 0}).run().errors, SizeIs(1));
    EXPECT_THAT(api::load_with("frames: 1", {.engine = "five"}).run().errors, SizeIs(1));
}

}  // namespace
}  // namespace ticksim::test
