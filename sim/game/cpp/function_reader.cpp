#include "sim/game/cpp/function_reader.hpp"

#include <map>
#include <utility>

#include "sim/base/text.hpp"
#include "sim/game/cpp/engine_api.hpp"
#include "sim/game/cpp/syntax.hpp"
#include "sim/game/logs/character_components.hpp"

namespace ticksim::scan {
namespace {

// Why a statement is not applied. It is empty if the statement is dealt with.
using Obstacle = std::string;

constexpr std::string_view kUnknownObject = "an object that is known only in play";

// "Receiver->Field = value" or "Receiver->Call(arguments)".
struct Change {
    ObjectRef receiver;
    Tokens value;
};

bool is_tick_object(const ObjectRef& object) {
    return object.kind == ObjectRef::Kind::Own || object.kind == ObjectRef::Kind::Owner ||
           object.kind == ObjectRef::Kind::Sibling;
}

ObjectRef without_tick_function(ObjectRef object) {
    object.is_tick_function = false;
    return object;
}

// For each "Member = Local;" in a function, the member by the local's name.
std::map<std::string_view, std::string_view> members_by_local(Tokens body) {
    std::map<std::string_view, std::string_view> members;
    for (std::size_t at = 1; at + 3 < body.size(); ++at) {
        const std::string_view before = body[at - 1].text;
        const bool starts_statement = before == ";" || before == "{" || before == "}" ||
                                      (at > 1 && before == "->" && body[at - 2].text == "this");
        if (starts_statement && body[at + 1].text == "=" && body[at + 3].text == ";" &&
            body[at].text != kRoot) {
            members.try_emplace(body[at + 2].text, body[at].text);
        }
    }
    return members;
}

// A reader starts another for a helper, to a depth that kMostHelperDepth limits.
// NOLINTBEGIN(misc-no-recursion)
class FunctionReader final : public StatementVisitor {
public:
    FunctionReader(const FunctionToRead& input, const ProjectLookup& project, Helpers& helpers,
                   ClassBuilder& builder)
        : input_(input),
          project_(project),
          helpers_(helpers),
          builder_(builder),
          variables_(builder.state(), input.phase, input.function.parameters),
          members_by_local_(members_by_local(input.function.body)) {}

    void read() {
        const KeptFunction& code = input_.function;
        walk_statements(code.initializers, code.line, input_.runs, *this);
        walk_statements(code.body, code.line, input_.runs, *this);
    }

    void on_scope_start() override {
        variables_.start_scope();
        conditions_.emplace_back();
    }
    void on_scope_end() override {
        variables_.end_scope();
        conditions_.pop_back();
    }

    ConditionValue on_condition(Tokens condition, ConditionValue runs) override {
        apply_uses(condition, both(runs, ConditionValue::Maybe));
        const ConditionValue holds = variables_.test(condition, runs);
        conditions_.back() = holds == ConditionValue::Maybe ? condition : Tokens{};
        return holds;
    }

    void on_statement(Tokens statement, ConditionValue runs) override {
        if (input_.phase != Phase::Play && runs != ConditionValue::No) {
            follow_call(statement, runs);
        }
        apply_uses(statement, runs);
        variables_.assign(statement, runs);
    }

private:
    const ClassState& state() const { return builder_.state(); }

    // Of a statement that is only a call: to a base's version of this hook, or to a helper.
    void follow_call(Tokens statement, ConditionValue runs) {
        constexpr std::size_t kMostHelperDepth = 8;
        constexpr std::size_t kMostHelperCalls = 500;
        const MemberPath path = parse_member_path(statement);
        if (path.size() != 1 || !path[0].is_call) {
            return;
        }
        const auto at = static_cast<std::size_t>(
            std::ranges::find(statement, path[0].name, &Token::text) - statement.begin());
        const std::string_view scope =
            at >= 2 && statement[at - 1].text == "::" ? statement[at - 2].text : "";
        if (!scope.empty() && scope != input_.function.owner && scope != "ThisClass") {
            if (builder_.hook() > 0 && hook_number(path[0].name) == builder_.hook()) {
                builder_.call_base_hook(project_.class_depth(scope));
            }
            return;
        }
        const auto helper = helpers_.by_name.find(path[0].name);
        if (helper == helpers_.by_name.end() || runs != ConditionValue::Yes ||
            helper_depth_ == kMostHelperDepth || helpers_.calls == kMostHelperCalls) {
            return;
        }
        ++helpers_.calls;
        helpers_.followed_calls.insert(&statement[at]);
        const KeptFunction& code = helper->second.function;
        const FunctionToRead callee{code, helper->second.file, input_.phase};
        FunctionReader reader(callee, project_, helpers_, builder_);
        reader.helper_depth_ = helper_depth_ + 1;
        reader.variables_.pass(code.parameters, code.body, variables_, path[0].arguments);
        reader.read();
    }

    void apply_uses(Tokens statement, ConditionValue runs) {
        statement_ = statement;
        runs_ = runs;
        variables_.set_created({});
        std::uint32_t noted_line = 0;
        for (auto use = find_api_use(statement); use; use = find_api_use(statement, next_)) {
            use_ = *use;
            next_ = use->at + 1;
            const Obstacle obstacle = apply_use();
            if (!obstacle.empty() && std::exchange(noted_line, here().line) != here().line) {
                note(NoteKind::Unresolved, obstacle + ": ");
            }
        }
    }

    SourceLine here() const { return {std::string(input_.file), statement_[use_.at].line}; }

    // With the nearest conditions, since a change to one of them is a change to what it does.
    void note(NoteKind kind, const std::string& start) {
        constexpr std::size_t kMostScopes = 8;
        std::string text = start + excerpt(statement_, use_.at);
        for (const Tokens condition :
             std::span(conditions_).last(std::min(conditions_.size(), kMostScopes))) {
            text += condition.empty() ? "" : fmt::format(" [depends on {}]", excerpt(condition, 0));
        }
        builder_.note(kind, here(), std::move(text));
    }

    // What keeps any statement here from being applied, whatever it says.
    Obstacle obstacle_of_place() const {
        if (input_.phase == Phase::Play ||
            (input_.phase == Phase::SetUpHook && !works_in_hook(*use_.member, builder_.hook()))) {
            const KeptFunction& function = input_.function;
            return fmt::format("in {}{}{}", function.owner,
                               function.owner.empty() ? "" : "::", function.name);
        }
        return runs_ == ConditionValue::Yes ? "" : "under a condition";
    }

    Obstacle apply_use() {
        switch (use_.member->effect) {
            case Effect::Create:
            case Effect::CreateEditorOnly:
                return create_component();
            case Effect::ReplaceClass:
            case Effect::DoNotCreate:
                return change_inherited_component();
            default:
                return apply_change();
        }
    }

    // ---- Components ----

    PathStep call() const {
        std::size_t at = use_.at;
        return read_path_step(statement_, at);
    }

    std::string object_name_in(Tokens arguments) const {
        for (const Tokens argument : split_outside_brackets(arguments, ",")) {
            const std::string_view word = last_word(argument);
            if (word == "this") {
                continue;
            }
            for (const CharacterComponent& component : kCharacterComponents) {
                if (word == component.constant && state().members.contains(component.getter)) {
                    return std::string(component.object_name);
                }
            }
            const std::string_view literal = first_string(argument);
            return std::string(literal.empty() ? project_.name_constant(word) : literal);
        }
        return {};
    }

    // The member that the new component is put in, now or through a local variable. Empty if none.
    std::string_view member_for_created() const {
        std::string_view fallback;
        for (std::size_t at = use_.at; at-- > 1;) {
            const bool is_target = statement_[at].text == "=" || statement_[at].text == "{";
            if (!is_target || !statement_[at - 1].is_word()) {
                continue;
            }
            const std::string_view name = statement_[at - 1].text;
            if (variables_.is_local(name) || is_declaration(statement_.first(at))) {
                const auto member = members_by_local_.find(name);
                fallback = member != members_by_local_.end() ? member->second : fallback;
            } else if (name != kRoot) {
                return name;
            } else if (fallback.empty()) {
                fallback = name;
            }
        }
        return fallback;
    }

    // In a lambda, or in one arm of a ?: or an &&.
    bool is_in_doubtful_expression() const {
        const Tokens before = statement_.first(use_.at);
        return contains(before, "?") || contains(before, "&&") || contains(before, "||") ||
               (contains(before, "[") && contains(before, "{"));
    }

    void note_if_unknown_class(const ClassState& type, std::string_view name) {
        if (!type.is_scanned() && type.has_unknown_base) {
            builder_.note(NoteKind::Assumed, here(),
                          fmt::format("{} is neither scanned nor built in, so it is taken for {}",
                                      name, type.name));
        }
    }

    Obstacle create_component() {
        const PathStep step = call();
        const std::string_view class_name = last_word(step.template_arguments);
        const ClassState* type = project_.component_class(class_name);
        if (use_.member->effect == Effect::CreateEditorOnly) {
            variables_.set_created({ObjectRef::Kind::EditorOnly});
            note(NoteKind::EditorOnly, "");
            return {};
        }
        // A template's parameter, such as T, may be any class.
        if (type == nullptr && class_name.starts_with('U')) {
            variables_.set_created({ObjectRef::Kind::NotTicking});
            return {};
        }
        if (Obstacle obstacle = obstacle_of_place(); !obstacle.empty()) {
            return obstacle;
        }
        if (is_in_doubtful_expression()) {
            return "under a condition";
        }
        if (type == nullptr || state().is_component) {
            return type == nullptr ? "a computed class" : "a component inside a component";
        }
        std::string object_name = object_name_in(step.arguments);
        const std::string_view member = member_for_created();
        const std::string name = member.empty() ? object_name : std::string(member);
        variables_.set_created(
            {ObjectRef::Kind::Own, builder_.add_component(name, object_name, *type, here())});
        note_if_unknown_class(*type, class_name);
        return {};
    }

    Obstacle change_inherited_component() {
        if (Obstacle obstacle = obstacle_of_place(); !obstacle.empty()) {
            return obstacle;
        }
        if (is_in_doubtful_expression()) {
            return "under a condition";
        }
        const PathStep step = call();
        const std::optional<std::size_t> object =
            builder_.find_subobject(object_name_in(step.arguments));
        if (!object) {
            return "a component that no scanned or built-in base creates";
        }
        if (use_.member->effect == Effect::DoNotCreate) {
            builder_.remove_component(*object, here());
            return {};
        }
        // SetDefaultSubobjectClass<UFoo>(Name), or (Name, UFoo::StaticClass()).
        const Tokens last_argument = split_outside_brackets(step.arguments, ",").back();
        const ClassState* type = project_.component_class(step.template_arguments.empty()
                                                              ? text_at(last_argument, 0)
                                                              : last_word(step.template_arguments));
        // The new class must descend from the old, which so says more of it than a stand-in does.
        const ObjectState& old = state().objects[*object];
        if (type == nullptr ||
            (type->has_unknown_base && (old.type == nullptr || !old.type->has_unknown_base))) {
            return "a class whose base is not known, so the component keeps the one it had";
        }
        if (old.is_movement && !type->objects.front().is_movement) {
            return "a class that cannot stand in for a movement component";
        }
        if (!old.is_removed) {
            builder_.replace_class(*object, *type, here());
        }
        return {};
    }

    // ---- Settings and prerequisites ----

    // Nothing if the use is not the whole statement, or one link of a chain of assignments.
    std::optional<Change> find_change() {
        const std::vector<Tokens> sides = split_outside_brackets(statement_, "=");
        const Token* const name = &statement_[use_.at];
        const bool is_call = use_.member->form == EngineMember::Form::Function;
        for (const Tokens side : std::span(sides).first(sides.size() - (is_call ? 0 : 1))) {
            const MemberPath path = parse_member_path(side);
            if (!path.empty() && path.back().name.data() == name->text.data()) {
                next_ = is_call ? statement_.size() : next_;
                return Change{variables_.resolve(std::span(path).first(path.size() - 1)),
                              is_call ? path.back().arguments : sides.back()};
            }
        }
        return std::nullopt;
    }

    bool fits_member(const ObjectRef& object) const {
        const bool is_actor =
            object.kind == ObjectRef::Kind::Owner || (object.is_this() && !state().is_component);
        const EngineMember::Of of = use_.member->of;
        return is_tick_object(object) &&
               object.is_tick_function == (of == EngineMember::Of::TickFunction) &&
               of != (is_actor ? EngineMember::Of::Component : EngineMember::Of::Actor);
    }

    bool may_tick(const ObjectRef& object) const {
        if (object.kind != ObjectRef::Kind::Own) {
            return true;
        }
        const ObjectState& known = state().objects[object.index];
        return known.can_ever_tick || !known.is_can_ever_tick_sure;
    }

    bool is_worth_a_note(const std::optional<Change>& change) const {
        if (use_.member->name == input_.function.name && use_.at > 1 &&
            statement_[use_.at - 2].text == "Super") {
            return false;  // An override that passes the call on.
        }
        if (!use_.member->is_common) {
            return true;
        }
        const bool is_own = change && change->receiver.kind == ObjectRef::Kind::Own;
        if (is_own && !fits_member(change->receiver)) {
            return false;  // A namesake, such as an actor's own bAutoActivate.
        }
        return (input_.phase == Phase::Constructor && use_.member->effect == Effect::Set) ||
               (is_own && may_tick(change->receiver));
    }

    void set_unknown(std::size_t object, ConditionValue runs) {
        builder_.set_unknown(object, use_.member->setting, runs);
        // It may not start by moving the root, so nothing is sure to wait for it.
        if (use_.member->setting == Setting::Moves && input_.phase != Phase::Play) {
            builder_.set(object, Setting::Moves, {"", here()});
        }
    }

    void note_if_enabled_in_vain(const Change& change) {
        const std::optional<Constant> enables = variables_.evaluate(change.value);
        if (input_.phase != Phase::Constructor && !may_tick(change.receiver) &&
            (!enables || enables->value != 0)) {
            builder_.state().enables_in_vain.emplace_back(change.receiver.index, here());
        }
    }

    Obstacle apply_change() {
        const std::optional<Change> change = find_change();
        const ObjectRef::Kind kind = change ? change->receiver.kind : ObjectRef::Kind::Unknown;
        if (!is_worth_a_note(change) ||
            (kind == ObjectRef::Kind::Null && runs_ == ConditionValue::No)) {
            return {};
        }
        if (kind == ObjectRef::Kind::EditorOnly) {
            note(NoteKind::EditorOnly, "");
            return {};
        }
        const Effect effect = use_.member->effect;
        const bool is_edge =
            effect == Effect::AddPrerequisite || effect == Effect::RemovePrerequisite;
        const bool fits = change && fits_member(change->receiver);
        if (fits && effect == Effect::SetEnabled) {
            note_if_enabled_in_vain(*change);
        }
        if (Obstacle obstacle = obstacle_of_place(); !obstacle.empty()) {
            if (fits && kind == ObjectRef::Kind::Own) {
                set_unknown(change->receiver.index, ConditionValue::Maybe);
            }
            return obstacle;
        }
        if (!change || effect == Effect::NotModelled) {
            return change ? "not modelled" : "a form that scan does not follow";
        }
        if (!fits) {
            return Obstacle(use_.member->of == EngineMember::Of::TickFunction
                                ? "not the primary tick function of a known object"
                                : kUnknownObject);
        }
        return is_edge ? apply_edge(*change) : apply_setting(*change);
    }

    Obstacle apply_edge(const Change& change) {
        // FTickFunction::AddPrerequisite takes the object first, and then its tick function.
        const std::vector<Tokens> arguments = split_outside_brackets(change.value, ",");
        const ObjectRef prerequisite = without_tick_function(variables_.resolve(
            change.receiver.is_tick_function ? arguments.back() : arguments.front()));
        const ObjectRef dependant = without_tick_function(change.receiver);
        if (!is_tick_object(prerequisite)) {
            return Obstacle(kUnknownObject);
        }
        if (prerequisite == dependant) {
            return "a tick that waits for itself";
        }
        if (use_.member->effect == Effect::RemovePrerequisite) {
            return builder_.remove_prerequisite(dependant, prerequisite)
                       ? ""
                       : "removes a prerequisite that neither this class nor a base adds";
        }
        // Later in the constructor, or in a subclass, both may come to tick (T2).
        if (input_.phase == Phase::Constructor &&
            !(may_tick(dependant) && may_tick(prerequisite))) {
            return "the engine drops this, since one of the two cannot tick at this point";
        }
        builder_.add_prerequisite(dependant, prerequisite, here());
        return dependant.kind == ObjectRef::Kind::Own
                   ? ""
                   : "written only in the scanned actors that create this component";
    }

    Obstacle apply_setting(const Change& change) {
        if (change.receiver.kind != ObjectRef::Kind::Own) {
            return "a setting of another object";
        }
        const std::size_t object = change.receiver.index;
        const Setting setting = use_.member->setting;
        if ((setting == Setting::TickBeforeOwner || setting == Setting::Moves) &&
            !state().objects[object].is_movement) {
            return "not known to be a movement component";
        }
        const Tokens value = split_outside_brackets(change.value, ",").front();
        if (use_.member->effect == Effect::DoNotMoveRoot) {
            const std::optional<Constant> moves_root = variables_.evaluate(value);
            if ((!moves_root || moves_root->value == 0) &&
                builder_.value_of(object, setting).empty()) {
                builder_.set(object, setting, {"", here()});
            }
            return moves_root ? "" : "a computed value";
        }
        if (type_of(setting) == ValueType::Name) {
            return apply_sibling(object, setting, variables_.resolve(value));
        }
        const std::optional<Constant> constant = variables_.evaluate(value);
        std::optional<std::string> text = constant ? as_setting(*constant, setting) : std::nullopt;
        if (!text) {
            set_unknown(object, ConditionValue::Yes);
            return constant ? "a value that a scenario cannot have" : "a computed value";
        }
        const bool enables_or_disables = use_.member->effect == Effect::SetEnabled;
        if (enables_or_disables && builder_.hook() >= kRegisteringHook) {
            return apply_enabled_in_play(object, *text == "true");
        }
        if (enables_or_disables && *text == "false" &&
            builder_.value_of(object, setting) == "true") {
            note(NoteKind::Assumed,
                 "taken for start_enabled: false, but the engine may enable the tick when it "
                 "registers unless bStartWithTickEnabled is false: ");
        }
        builder_.set(object, setting, {std::move(*text), here()});
        return {};
    }

    Obstacle apply_enabled_in_play(std::size_t object, bool is_enabled) {
        if (!is_enabled || builder_.value_of(object, Setting::DisabledByBeginPlay) == "true") {
            builder_.set(object, Setting::DisabledByBeginPlay,
                         {std::string(true_or_false(!is_enabled)), here()});
        }
        if (!is_enabled) {
            return {};
        }
        builder_.set(object, Setting::StartEnabled, {"true", here()});
        return state().objects[object].is_movement &&
                       builder_.value_of(object, Setting::AutoActivate) == "false"
                   ? "enables a movement component that is not active"
                   : "";
    }

    Obstacle apply_sibling(std::size_t object, Setting setting, const ObjectRef& sibling) {
        if ((sibling.kind == ObjectRef::Kind::Null ||
             sibling.kind == ObjectRef::Kind::NotTicking) &&
            object != 0 && builder_.value_of(object, setting).empty()) {
            if (setting == Setting::Moves && input_.phase == Phase::SetUpHook) {
                builder_.set(object, setting, {"", here()});
            }
            return {};  // Attached to nothing that ticks, as it was.
        }
        if (object == 0 || sibling.kind != ObjectRef::Kind::Own || sibling.index == 0) {
            set_unknown(object, ConditionValue::Yes);
            return Obstacle(kUnknownObject);
        }
        if (sibling.index != object) {  // The engine refuses to attach a component to itself.
            builder_.set(object, setting, {state().objects[sibling.index].name, here()});
        }
        return {};
    }

    const FunctionToRead& input_;
    const ProjectLookup& project_;
    Helpers& helpers_;
    std::size_t helper_depth_ = 0;
    ClassBuilder& builder_;
    Variables variables_;
    std::vector<Tokens> conditions_;  // For each open scope: that of its `if`, if it is undecided.
    std::map<std::string_view, std::string_view> members_by_local_;

    // The statement that is being read, the use in it, and where to look for the next.
    Tokens statement_;
    ConditionValue runs_ = ConditionValue::Yes;
    ApiUse use_;
    std::size_t next_ = 0;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

void read_function(const FunctionToRead& function, const ProjectLookup& project, Helpers& helpers,
                   ClassBuilder& builder) {
    FunctionReader(function, project, helpers, builder).read();
}

}  // namespace ticksim::scan
