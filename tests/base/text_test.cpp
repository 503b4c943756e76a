#include "sim/base/text.hpp"

#include <string>

#include "sim/base/encoding.hpp"
#include "sim/base/pattern.hpp"
#include "sim/base/unicode.hpp"
#include "tests/support/simulate.hpp"

namespace ticksim::test {
namespace {

TEST(Text, WidthsAreThoseOfATerminal) {
    EXPECT_EQ(display_width("Door"), 4);
    EXPECT_EQ(display_width("森の木"), 6);
    EXPECT_EQ(display_width("ผู้เล่น"), 4);  // Three of its seven characters stand above or below.
    EXPECT_EQ(display_width("✅⭐"), 4);
    EXPECT_EQ(display_width("\u2764\uFE0F"), 2);
    EXPECT_EQ(display_width("\U0001F468\u200D\U0001F469\u200D\U0001F467"), 2);
    EXPECT_EQ(display_width("\u1112\u1161\u11AB"), 2);  // One syllable, as macOS spells it.
}

TEST(Text, OnlyTheShortestFormOfACharacterIsUtf8) {
    EXPECT_TRUE(is_utf8("a\xC3\xA9\xF0\x9F\x8C\xB2"));
    for (const char* bad : {"\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE6\xA3", "\x80"}) {
        EXPECT_FALSE(is_utf8(bad)) << printable(bad);
    }
}

TEST(Text, AYamlScalarReadsBackAsItWas) {
    for (const std::string_view text :
         {"Hero", "null", "No", "~", "-a", "@a", "12", "a, b", "it's", "a: b", "why?", "*.Mesh",
          "A_#.*", "[x]", "a\\b", "say \"hi\"\tnow", "森", "a\nb"}) {
        EXPECT_EQ(load(fmt::format("{{frames: 1, name: {}}}", yaml_scalar(text))).name, text);
    }
    EXPECT_EQ(yaml_scalar("Hero.Mesh"), "Hero.Mesh");
}

TEST(Text, AStarStopsAtASeparator) {
    EXPECT_TRUE(matches_pattern("enemy_*", "Enemy_12"));
    EXPECT_TRUE(matches_pattern("*a*b.*", "xaab.Mesh"));
    EXPECT_FALSE(matches_pattern("Enemy_*", "Enemy_1.Mesh"));
    EXPECT_FALSE(matches_pattern("*.*", "Enemy:Fire"));
    EXPECT_FALSE(matches_pattern("a*a", "a"));
}

class SourceInPieces final : public ByteSource {
public:
    SourceInPieces(std::string_view bytes, std::size_t piece) : rest_(bytes), piece_(piece) {}

    std::string_view read() override {
        const std::string_view next = rest_.substr(0, piece_);
        rest_.remove_prefix(next.size());
        return next;
    }

private:
    std::string_view rest_;
    std::size_t piece_;
};

// With a byte-order mark.
std::string as_utf16_bytes(std::u16string_view units, bool is_big_endian) {
    std::string bytes = is_big_endian ? "\xFE\xFF" : "\xFF\xFE";
    for (const char16_t unit : units) {
        const auto high = static_cast<char>(unit >> 8U);
        const auto low = static_cast<char>(unit & 0xFFU);
        bytes += is_big_endian ? std::string{high, low} : std::string{low, high};
    }
    return bytes;
}

TEST(Encoding, Utf16MayBeCutAnywhere) {
    std::u16string units;
    std::string wanted(kByteOrderMark);
    for (int i = 0; i < 40; ++i) {
        units += u"tree 森🌲\n";
        wanted += "tree 森🌲\n";
    }
    for (const bool is_big_endian : {false, true}) {
        const std::string bytes = as_utf16_bytes(units, is_big_endian);
        for (const std::size_t piece : {1U, 2U, 3U, 7U, 300U}) {
            SourceInPieces pieces(bytes, piece);
            Utf8Source source(pieces);
            std::string text;
            for (std::string_view next = source.read(); !next.empty(); next = source.read()) {
                text += next;
            }
            EXPECT_EQ(text, wanted) << piece;
        }
    }
}

TEST(Encoding, BrokenUtf16HarmsOnlyItsOwnCharacter) {
    const std::u16string lone{u'#', char16_t{0xD83C}, u'\n'};
    EXPECT_EQ(load(as_utf16_bytes(lone + u"frames: 7", false)).frames, 7);
    EXPECT_FALSE(is_utf8(to_utf8(as_utf16_bytes(lone, false))));
    EXPECT_FALSE(is_utf8(to_utf8(as_utf16_bytes(u"odd length", true) + "x")));
}

TEST(Encoding, AScenarioInUtf16MayStartWithALongJapaneseComment) {
    EXPECT_EQ(
        load(as_utf16_bytes(u"#" + std::u16string(300, u'一') + u"\nframes: 7", false)).frames, 7);
}

}  // namespace
}  // namespace ticksim::test
