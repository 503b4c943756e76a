#include "sim/load/values/variants.hpp"

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "sim/base/pattern.hpp"
#include "sim/base/text.hpp"
#include "sim/base/unicode.hpp"

namespace ticksim {
namespace {

// With the scenario's name, '@' and '.json', it must fit the 255 bytes of a file's name.
constexpr std::size_t kMostVariantNameBytes = 100;

struct Variant {
    std::vector<std::string> parts;  // Of its name: from `variants`, `fps` and `engine`.
    std::vector<std::string> parts_under_options;  // With --fps and --engine for a list's item.
    SourceOffset place{};
    Fields settings;
};

std::string joined_name(const std::vector<std::string>& parts) {
    std::string name;
    for (const std::string& part : parts) {
        name += fmt::format("{}{}", name.empty() ? "" : "-", part);
    }
    return name;
}

std::string fps_variant_name(double fps) {
    return without_needless_zeros(six_decimals(fps)) + "fps";
}

std::string engine_variant_name(EngineVersion version) {
    return "ue" + engine_version_text(version);
}

// It becomes part of a golden file's name, which every system must be able to check out.
bool check_variant_name(const Value& written) {
    const std::string_view name = written.key();
    std::string fault;
    if (const std::size_t at = name.find_first_of("/\\:*?\"<>|@"); at != npos) {
        fault = fmt::format("it holds '{}'", name[at]);
    } else if (printable(name) != name) {
        fault = "it holds a control character";
    } else if (name.empty() || name != trimmed(name) || name.starts_with('.') ||
               name.ends_with('.')) {
        fault = "it is empty, or starts or ends with a space or a point";
    } else if (name.size() > kMostVariantNameBytes) {
        fault = fmt::format("it is longer than {} bytes", kMostVariantNameBytes);
    } else {
        return true;
    }
    written.document().error(written.key_place(),
                             fmt::format("the variant name {} cannot be part of a file name: {}",
                                         in_quotes(name), fault),
                             "each variant has a golden file, such as level@slow-server.json");
    return false;
}

std::vector<Variant> read_named_variants(const Fields& top) {
    std::vector<Variant> variants;
    for (const Value& entry : top["variants"].entries()) {
        enforce(limits::kVariants, variants.size() + 1, entry.key_place());
        Variant variant{.parts = {std::string(entry.key())},
                        .parts_under_options = {std::string(entry.key())},
                        .place = entry.key_place(),
                        .settings = top};
        if (!entry.is(YamlNode::Kind::Empty)) {
            const Fields own(entry, Section::Variant);
            const bool has_frame_rate = own["fps"] || own["delta"];
            for (const KeySpec& key : Section::Variant.keys) {
                if (own[key.name] ||
                    (has_frame_rate && (key.name == "fps" || key.name == "delta"))) {
                    variant.settings.replace(key.name, own[key.name]);
                }
            }
        }
        if (check_variant_name(entry)) {
            variants.push_back(std::move(variant));
        }
    }
    if (variants.empty()) {
        variants.push_back({.settings = top});
    }
    return variants;
}

// Each variant that has a list under `key` becomes one for each item that `name_of` can name.
template <class NameOf>
std::vector<Variant> multiply(const std::vector<Variant>& variants, std::string_view key,
                              const std::optional<std::string>& option, NameOf name_of) {
    std::vector<Variant> product;
    for (const Variant& variant : variants) {
        const Value list = variant.settings[key];
        if (!list.is(YamlNode::Kind::List)) {
            enforce(limits::kVariants, product.size() + 1, variant.place);
            product.push_back(variant);
            continue;
        }
        const std::vector<Value> items = list.items();
        enforce(limits::kVariants, product.size() + items.size(), list.place());
        if (items.empty()) {
            list.error(fmt::format("a list under '{}' needs at least one item", key));
        }
        for (const Value& item : items) {
            if (const std::optional<std::string> name = name_of(item)) {
                Variant& next = product.emplace_back(variant);
                next.parts.push_back(*name);
                next.parts_under_options.push_back(option.value_or(*name));
                next.place = item.place();
                next.settings.replace(key, item);
            }
        }
    }
    return product;
}

std::vector<Variant> read_variants(const Fields& top) {
    const LoadOptions& options = top["variants"].document().options;
    const auto fps_name = [](std::optional<double> fps) {
        return fps ? std::optional(fps_variant_name(*fps)) : std::nullopt;
    };
    const auto engine_name = [](std::optional<EngineVersion> version) {
        return version ? std::optional(engine_variant_name(*version)) : std::nullopt;
    };
    const std::vector<Variant> with_fps =
        multiply(read_named_variants(top), "fps", fps_name(options.fps),
                 [&](const Value& item) { return fps_name(item.number(Sign::Positive)); });
    return multiply(with_fps, "engine", engine_name(options.engine),
                    [&](const Value& item) { return engine_name(read_engine_version(item)); });
}

// Letter case does not count, since the golden files may be on a disk where it does not.
void refuse_equal_names(const std::vector<Variant>& variants, const Document& document) {
    std::set<std::string> seen;
    std::set<SourceOffset> reported;
    for (const Variant& variant : variants) {
        const std::string name = joined_name(variant.parts);
        if (!seen.insert(fold_case(name)).second && reported.insert(variant.place).second) {
            document.error(variant.place,
                           fmt::format("two variants have the name {}", in_quotes(name)),
                           "they would share a golden file, so remove or rename one");
        }
    }
}

// Whether `pattern` fits any of the names, where '*' stands for points and dashes too.
bool fits_any(std::string_view pattern, const std::set<std::string>& names, const Value& where) {
    return std::ranges::any_of(names, [&](const std::string& name) {
        std::uint64_t steps = 1;
        const bool fits = matches_pattern(pattern, name, steps, "");
        where.document().variants.comparisons.spend(steps, where.place());
        return fits;
    });
}

// Its whole name, and each part of that.
std::set<std::string> words_in(const std::vector<std::string>& parts) {
    std::set<std::string> words(parts.begin(), parts.end());
    if (!parts.empty()) {
        words.insert(joined_name(parts));
    }
    return words;
}

// Lists the variants that the options select, and returns the one to load; null if there is none.
const Variant* find_wanted(const std::vector<Variant>& variants, const Value& where) {
    VariantNames& names = where.document().variants;
    const std::string wanted = where.document().options.variant.value_or("");
    if (wanted.empty()) {
        names.selected = names.names;
        return &variants.front();
    }
    const Variant* found = nullptr;
    bool is_exact = false;
    for (const Variant& variant : variants) {
        const std::string name = joined_name(variant.parts_under_options);
        const bool has_the_name = fold_case(wanted) == fold_case(name);
        if (!has_the_name && !fits_any(wanted, words_in(variant.parts), where) &&
            !fits_any(wanted, words_in(variant.parts_under_options), where)) {
            continue;
        }
        if (found == nullptr || (has_the_name && !is_exact)) {
            found = &variant;
            is_exact = has_the_name;
        }
        if (std::ranges::count(names.selected, name) == 0) {
            names.selected.push_back(name);
        }
    }
    return found;
}

}  // namespace

std::string engine_version_text(EngineVersion version) {
    return fmt::format("{}.{}", version.major_number, version.minor_number);
}

Parsed<EngineVersion> parse_engine_version(std::string_view text) {
    const std::string plain = plain_ascii(text);
    text = plain;
    for (const std::string_view prefix : {"unreal", "engine", "ue", "_", "-", "v"}) {
        text = trimmed(text.substr(text.starts_with(prefix) ? prefix.size() : 0));
    }
    // The editor's About box adds a changelist and a branch: 5.6.1-44394996+++UE5+Release-5.6.
    const std::vector<std::string_view> parts =
        split(text.substr(0, text.find("+++") == npos ? npos : text.find('-')), '.');
    const auto is_number = [](std::string_view part) {
        return !part.empty() && part.size() <= 4 && part.find_first_not_of("0123456789") == npos;
    };
    if (parts.size() < 2 || parts.size() > 3 || !std::ranges::all_of(parts, is_number)) {
        return {.help = "write both of its numbers with a point between them, as in 5.6 or 4.27"};
    }
    const EngineVersion version{std::stoi(std::string(parts[0])), std::stoi(std::string(parts[1]))};
    if (version < kOldestEngine) {
        return {.help = fmt::format("the oldest version that ticksim models is {}",
                                    engine_version_text(kOldestEngine))};
    }
    return {.value = version};
}

std::optional<EngineVersion> read_engine_version(const Value& value) {
    const std::string wanted =
        fmt::format("an engine version, {} or later", engine_version_text(kOldestEngine));
    if (!value.is(YamlNode::Kind::Scalar)) {
        return value ? value.refuse(wanted) : std::optional<EngineVersion>();
    }
    auto [version, help] = parse_engine_version(*value.text());
    return version ? version : value.refuse(wanted, std::move(help));
}

EngineVersion read_engine(const Value& value) {
    const Document& document = value.document();
    const std::optional<EngineVersion>& option = document.options.engine;
    const EngineVersion version =
        option.value_or(read_engine_version(value).value_or(kDefaultEngine));
    if (version <= kNewestEngine) {
        return version;
    }
    const std::string text = engine_version_text(version);
    document.findings.add(
        {FindingCode::UnknownEngine,
         option ? document.source.add_option("--engine " + text) : value.place(),
         fmt::format("engine {} is taken as {}, the newest version that ticksim knows", text,
                     engine_version_text(kNewestEngine))});
    return kNewestEngine;
}

bool select_variant(Fields& top) {
    const Document& document = top["variants"].document();
    const std::vector<Variant> variants = read_variants(top);
    if (variants.empty()) {
        // Each item of a list was bad, and has been reported.
        top.remove("fps");
        top.remove("engine");
        return true;
    }
    refuse_equal_names(variants, document);
    VariantNames& names = document.variants;
    for (const Variant& variant : variants) {
        names.words_of_all.merge(words_in(variant.parts));
        const std::string name = joined_name(variant.parts_under_options);
        if (!name.empty() && std::ranges::count(names.names, name) == 0) {
            names.names.push_back(name);
        }
    }
    const Variant* wanted = find_wanted(variants, top["variants"]);
    if (wanted == nullptr) {
        return false;
    }
    names.loaded = joined_name(wanted->parts_under_options);
    names.words_of_loaded = words_in(wanted->parts_under_options);
    top = wanted->settings;
    return true;
}

bool is_for_loaded_variant(const Value& variants) {
    if (variants && variants.items().empty()) {
        variants.error("'variants' names nothing", "leave the key out to mean every variant");
    }
    const VariantNames& names = variants.document().variants;
    bool is_for_loaded = !variants;
    for (const Value& item : variants.items()) {
        const std::optional<std::string_view> pattern = item.text();
        if (!pattern) {
            continue;
        }
        enforce(limits::kReferenceBytes, pattern->size(), item.place());
        if (fits_any(*pattern, names.words_of_loaded, item)) {
            is_for_loaded = true;
        } else if (!fits_any(*pattern, names.words_of_all, item)) {
            item.error(fmt::format("{} matches no variant", in_quotes(*pattern)),
                       names.names.empty()
                           ? "this scenario has none: a list under 'fps' or 'engine' makes some, "
                             "and so does 'variants' at the top level"
                           : "the variants are " + listed(names.names));
        }
    }
    return is_for_loaded;
}

}  // namespace ticksim
