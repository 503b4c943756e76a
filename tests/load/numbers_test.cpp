#include "sim/load/values/numbers.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

TEST(Numbers, AreReadAsPeopleWriteThem) {
    for (const char* text : {"0.25", ".25", "+0.25", "0.25f", "1/4", "1.f / 4.f", "250ms", "250 MS",
                             "0.25 s", "2.5e-1", "0,25", "0,250", "０．２５"}) {
        EXPECT_EQ(parse_number(text, Units::Time).value, 0.25) << text;
    }
    EXPECT_EQ(parse_number("1/60", Units::Time).value, 1.0 / 60);
}

TEST(Numbers, ThatAreAmbiguousOrNotFiniteAreRefused) {
    for (const char* text : {"1,000", "-12,500", "1,000.5", "nan", ".nan", "inf", "1e999", "1/0",
                             "0x10", "1_000", "1 2", "", "s", "+-1"}) {
        EXPECT_EQ(parse_number(text, Units::Time).value, std::nullopt) << text;
    }
    EXPECT_EQ(parse_number("5ms", Units::None).value, std::nullopt);
}

TEST(Numbers, AWholeOneMayHaveZerosButNoSeparators) {
    for (const char* text : {"10", "010", "10.0", "1e1", "+10"}) {
        EXPECT_EQ(parse_whole_number(text).value, 10) << text;
    }
    for (const char* text : {"10.5", "1,0", "1.000", "99999999999999999999"}) {
        EXPECT_EQ(parse_whole_number(text).value, std::nullopt) << text;
    }
}

}  // namespace
}  // namespace ticksim::test
