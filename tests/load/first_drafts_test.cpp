// What people write before they have read the manual, and what exporters write.
#include "sim/base/text.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

TEST(FirstDrafts, AHintIsNeverTheOpposite) {
    const auto errors = [](std::string_view action) {
        return errors_of(fmt::format("{{frames: 1, events: {{frame: 1, do: {}}}}}", action));
    };
    EXPECT_THAT(errors("unpause"), ElementsAre(HasSubstr("did you mean 'resume'")));
    EXPECT_THAT(errors("despawn"), ElementsAre(HasSubstr("did you mean 'destroy'")));
    EXPECT_THAT(errors("stop_delay"), ElementsAre(HasSubstr("it is one of")));
}

TEST(FirstDrafts, AnUnknownClassHidesNoOtherErrorAndBringsNoFalseOne) {
    EXPECT_THAT(errors_of(R"(
        frames: 2
        actors:
          - {name: A, class: Nonesuch, components: [{name: Gun, remove: true}, {name: M, cloth: true}]}
          - {name: B, tick: {intervall: 1, depends_on: [A.Mesh, Nobody]}}
        events: {by: "A:Fire", do: destroy, target: A})"),
                ElementsAre(HasSubstr("Nonesuch"), HasSubstr("intervall"), HasSubstr("Nobody")));
}

TEST(FirstDrafts, EachGuessIsToldTheWayToWriteIt) {
    for (const auto& [guess, hint] : std::map<std::string, std::string>{
             {"actors: {name: A, timelines: [{name: T}]}", "timeline: {length"},
             {"levels: [Town]", "not modelled"},
             {"sublevels: [Cave]", "placed: false"},
             {"max_ticks_per_frame: 9", "max_per_frame"},
             {"actors: {name: A, components: {name: T, instances: {at: trees.csv}}}",
              "at: {csv: trees.csv}"}}) {
        EXPECT_THAT(errors_of("frames: 1\n" + guess), ElementsAre(HasSubstr(hint)));
    }
}

TEST(FirstDrafts, EveryAloneRepeatsFromTheStart) {
    EXPECT_THAT(simulate("{frames: 6, classes: {B: {}}, events: {every: 2, do: spawn, class: B}}")
                    .events(5),
                ElementsAre("spawn B_2"));
}

TEST(FirstDrafts, ABlankOrCommentLineMayHoldATab) {
    EXPECT_EQ(trace_of("\t\nframes: 1\n\t\nactors:\n \t# a comment\n  - {name: A, tick: true}\n\t"),
              trace_of("{frames: 1, actors: {name: A, tick: true}}"));
}

LoadResult with_table(const std::string& table) {
    return load_scenario(
        "{frames: 1, actors: {name: F, components: {name: T, instances: {at: {csv: t.csv}}}}}",
        {.read_file = [&](const std::string& /*path*/) { return FileContent{table}; }});
}

TEST(ExportedForests, GiveTheSamePoints) {
    for (const char* table :
         {"Px,Py,Pz,Nx\n150,-25.5,0,1\n", "name;qx;tx;ty;tz\nFir;0;150;-25,5;0\n",
          "---,Location,Scale\nA,\"(X=150.000000,Y=-25.500000,Z=0.000000)\",\"(X=1,Y=1,Z=1)\"\n",
          "Name\tTranslation\nA\tX=150 Y=-25.5 Z=0\n",
          "Row,Transform\nA,\"(Rotation=(X=0,Y=0,Z=0,W=1),Translation=(X=150,Y=-25.5,Z=0))\"\n",
          "Px,Py,Pz,x,y,z\n1,2,3,150,-25.5,0\n",
          "Location,North wood\nLocation,tx,ty,tz\nHill,150,-25.5,0\n"}) {
        const LoadResult loaded = with_table(table);
        ASSERT_TRUE(loaded.is_valid) << table;
        EXPECT_THAT(*std::get<Points>(loaded.scenario.meshes[MeshId{}].placement),
                    ElementsAre(Point{150, -25.5, 0}))
            << table;
    }
}

TEST(ExportedForests, TwoPositionsInOneFileAreAnErrorThatNamesBoth) {
    EXPECT_THAT(
        with_table("Px,Py,Pz,Location\n1,2,3,\"(X=1,Y=2,Z=3)\"\n").diagnostics.at(0).message,
        AllOf(HasSubstr("Px, Py, Pz"), HasSubstr("Location")));
    EXPECT_THAT(with_table("Location\n\"(X=1,5,Y=2,Z=3)\"\n").diagnostics.at(0).message,
                HasSubstr("row 2"));
}

}  // namespace
}  // namespace ticksim::test
