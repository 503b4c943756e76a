#include "sim/load/settings_file.hpp"

#include "sim/load/values/read_document.hpp"

namespace ticksim {

SettingsFile read_settings_file(std::string_view bytes, const Section& section,
                                const std::function<void(const Fields&)>& read) {
    SettingsFile file;
    Scenario holder;
    file.diagnostics = read_document(bytes, {}, holder, [&](const Value& root) {
        file.is_scenario = root.under("frames") || root.under("duration");
        if (!file.is_scenario) {
            const bool is_empty = root.is(YamlNode::Kind::Empty);
            read(Fields(Value(root.document(), section.noun, root.place(),
                              is_empty ? nullptr : &root.node()),
                        section));
        }
    });
    file.source = std::move(holder.source);
    file.is_valid = file.diagnostics.empty();
    return file;
}

}  // namespace ticksim
