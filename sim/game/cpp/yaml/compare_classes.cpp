#include "sim/game/cpp/yaml/compare_classes.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "sim/base/text.hpp"

namespace ticksim::scan {
namespace {

// How to say that a setting has a value. {} stands for the value.
struct SettingWording {
    std::string_view holds;
    std::string_view if_false;  // Of a boolean.
};

constexpr std::array<SettingWording, kWords<Setting>.size()> kPhrases{{
    {"now extends {}"},
    {"is now a {}"},
    {"is no longer created", "is created again"},
    {"is now attached to {}"},
    {"now moves {}"},
    {"now ticks before its owner", "no longer ticks before its owner"},
    {"now activates itself", "no longer activates itself"},
    {"now has a life span of {} s"},
    {"now has a time dilation of {}"},
    {"can now tick", "can no longer tick"},
    {"now starts with its tick enabled", "now starts with its tick disabled"},
    {"now ticks in {}"},
    {"now has the end group {}"},
    {"now has a tick interval of {} s"},
    {"now ticks when paused", "no longer ticks when paused"},
    {"now has high priority", "no longer has high priority"},
    {"now ticks on a dedicated server", "no longer ticks on a dedicated server"},
}};
static_assert(!kPhrases.back().holds.empty(), "each setting needs a phrase");

std::string phrase_for(Setting setting, const std::string& value) {
    const SettingWording& phrase = kPhrases.at(static_cast<std::size_t>(setting));
    const bool is_false = type_of(setting) == ValueType::Boolean && value == "false";
    return fmt::format(fmt::runtime(is_false ? phrase.if_false : phrase.holds), value);
}

std::vector<std::string> texts_of(const std::vector<StatedValue>& values) {
    std::vector<std::string> texts;
    texts.reserve(values.size());
    for (const StatedValue& value : values) {
        texts.push_back(value.text);
    }
    return texts;
}

std::vector<std::string> names_of(const std::vector<ScannedObject>& objects) {
    std::vector<std::string> names;
    for (const ScannedObject& object : objects) {
        if (object.settings.contains(Setting::Class)) {
            names.push_back(object.name);
        }
    }
    return names;
}

// The order of components and of prerequisites decides the order of ticks that is left to luck.
bool is_reordered(const std::vector<std::string>& before, const std::vector<std::string>& now) {
    return before != now &&
           std::multiset(before.begin(), before.end()) == std::multiset(now.begin(), now.end());
}

class ClassComparer {
public:
    explicit ClassComparer(const ScannedProject& project) : project_(project) {}

    std::vector<std::string> compare(const std::vector<ScannedClass>& saved) {
        std::map<std::string_view, const ScannedClass*> unmatched;
        for (const ScannedClass& one : saved) {
            unmatched[one.self.name] = &one;
        }
        for (const ScannedClass& now : project_.classes) {
            if (const auto before = unmatched.extract(now.self.name)) {
                compare_class(*before.mapped(), now);
            } else {
                say(now.self.name, "is new", now.self.source);
            }
        }
        for (const auto& entry : unmatched) {
            lines_.push_back(fmt::format("{} is no longer in the source", entry.first));
        }
        return std::move(lines_);
    }

private:
    void say(std::string_view subject, std::string_view what, const SourceLine& source) {
        lines_.push_back(fmt::format("{} {} ({})", subject, what, project_.describe(source)));
    }

    void compare_class(const ScannedClass& before, const ScannedClass& now) {
        const std::string& name = now.self.name;
        compare_object(name, before.self, now.self);
        std::map<std::string_view, const ScannedObject*> unmatched;
        for (const ScannedObject& component : before.components) {
            unmatched[component.name] = &component;
        }
        for (const ScannedObject& component : now.components) {
            const auto old = unmatched.extract(component.name);
            if (const auto type = component.settings.find(Setting::Class);
                !old && type != component.settings.end()) {
                say(name, fmt::format("now creates {} as a {}", component.name, type->second.text),
                    component.source);
            } else {
                compare_object(name + "." + component.name, old ? *old.mapped() : ScannedObject{},
                               component);
            }
        }
        for (const auto& [component, old] : unmatched) {
            if (const auto type = old->settings.find(Setting::Class); type != old->settings.end()) {
                say(name, fmt::format("no longer creates {} as a {}", component, type->second.text),
                    now.self.source);
            } else {
                compare_object(name + "." + old->name, *old, {.source = now.self.source});
            }
        }
        if (is_reordered(names_of(before.components), names_of(now.components))) {
            say(name, "now creates its components in the order " + listed(names_of(now.components)),
                now.self.source);
        }
    }

    void compare_object(const std::string& name, const ScannedObject& before,
                        const ScannedObject& now) {
        for (const auto& [setting, value] : now.settings) {
            const auto old = before.settings.find(setting);
            if (old == before.settings.end() || old->second.text != value.text) {
                say(name, phrase_for(setting, value.text), value.source);
            }
        }
        for (const auto& [setting, old] : before.settings) {
            if (!now.settings.contains(setting)) {
                say(name,
                    setting == Setting::Remove
                        ? phrase_for(setting, "false")
                        : fmt::format("no longer sets {} to {}", word_for(setting), old.text),
                    now.source);
            }
        }
        compare_prerequisites(name, before, now);
    }

    void compare_prerequisites(const std::string& name, const ScannedObject& before,
                               const ScannedObject& now) {
        const std::vector<std::string> old_list = texts_of(before.depends_on);
        const std::vector<std::string> new_list = texts_of(now.depends_on);
        std::set<std::string> unmatched(old_list.begin(), old_list.end());
        for (const StatedValue& prerequisite : now.depends_on) {
            if (unmatched.erase(prerequisite.text) == 0) {
                say(name, "now depends on " + prerequisite.text, prerequisite.source);
            }
        }
        for (const std::string& prerequisite : unmatched) {
            say(name, "no longer depends on " + prerequisite, now.source);
        }
        if (is_reordered(old_list, new_list)) {
            say(name, "now adds its prerequisites in the order " + listed(new_list),
                now.depends_on.front().source);
        }
    }

    const ScannedProject& project_;
    std::vector<std::string> lines_;
};

}  // namespace

std::vector<std::string> compare_classes(const std::vector<ScannedClass>& saved,
                                         const ScannedProject& now) {
    return ClassComparer(now).compare(saved);
}

}  // namespace ticksim::scan
