// Writes small packages, in the layouts of several engines.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace ticksim::test {

struct PackageVersion {
    std::int32_t ue4 = 522;
    std::int32_t ue5 = 0;
};

class SyntheticPackage {
public:
    using Index = std::int32_t;

    struct Export {
        std::string name;
        Index type = 0;
        Index outer = 0;
        std::string tags{};
        Index super = 0;
    };

    explicit SyntheticPackage(PackageVersion version = {}) : version_(version) {}

    // "/Script/Engine.Actor", or "/Game/Town.Town.PersistentLevel".
    Index import(std::string_view path);
    Index engine(std::string_view type) { return import("/Script/Engine." + std::string(type)); }
    Index add(Export object);

    // The generated class of a Blueprint, and its default object, which has the next index.
    Index add_blueprint(const std::string& name, std::string_view parent,
                        const std::string& defaults = "");

    // Tagged properties, which can be joined with +.
    std::string flag(std::string_view name, bool value);
    std::string number(std::string_view name, float value);
    std::string word(std::string_view name, std::string_view value);
    std::string text(std::string_view name, std::string_view value);
    std::string object(std::string_view name, Index value);
    std::string objects(std::string_view name, const std::vector<Index>& values);
    std::string members(std::string_view name, std::string_view type, const std::string& tags);

    std::string bytes(std::uint32_t flags = 0);

private:
    std::string name(std::string_view text);
    std::string tag(std::string_view property, std::string_view type, std::string_view inner,
                    const std::string& value, bool is_true = false);
    std::string summary(std::uint32_t flags, std::size_t names, std::size_t imports,
                        std::size_t exports) const;
    std::string export_entry(const Export& object, std::size_t size, std::size_t offset);

    PackageVersion version_;
    std::vector<std::string> names_;
    std::string imports_;
    Index import_count_ = 0;
    std::vector<Export> exports_;
};

}  // namespace ticksim::test
