#pragma once

#include "tests/support/sandbox.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {

inline constexpr std::string_view kTwoActors =
    "frames: 2\nactors: [{name: A, tick: true}, {name: B, tick: true}]\n";
inline constexpr std::string_view kTwoSwapped =
    "frames: 2\nactors: [{name: B, tick: true}, {name: A, tick: true}]\n";

// A folder with the scenarios a.yaml and deep/b.yml, and their golden files.
class Suite : public testing::Test {
protected:
    Suite() {
        box.write("scenarios/a.yaml", kTwoActors);
        box.write("scenarios/deep/b.yml", kTwoActors);
        box.write("golden/a.json", trace_of(kTwoActors));
        box.write("golden/deep/b.json", trace_of(kTwoActors));
    }

    // Returns standard output and then standard error.
    std::string expect_exit(int exit, std::string_view script) const {
        const Result result = box.run(script);
        EXPECT_EQ(result.exit, exit) << script << "\n" << result.out << result.err;
        return result.out + result.err;
    }

    Sandbox box;
};

}  // namespace ticksim::test
