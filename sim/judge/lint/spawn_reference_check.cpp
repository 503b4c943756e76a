#include <algorithm>

#include "sim/base/text.hpp"
#include "sim/judge/lint/checks.hpp"
#include "sim/model/spawning.hpp"

// `never-matched`: a reference such as Bullet_700 or Bullet_7*, when fewer are spawned.
namespace ticksim {
namespace {

class SpawnReferenceCheck final : public Observer {
public:
    explicit SpawnReferenceCheck(LintContext& context)
        : context_(context), scenario_(context.scenario) {
        for (const auto& [place, reference] : scenario_.spawn_references) {
            for (const Match& match : reference.matches) {
                unmet_.emplace(match.id, std::pair(place, match));
            }
        }
    }

    void on_frame(Run& run) override {
        for (const ObjectId id :
             unmet_.empty() ? std::span<const ObjectId>{} : run.frame().spawned_ids) {
            for (const ObjectId key : {id, template_of(scenario_, id)}) {
                for (auto [entry, end] = unmet_.equal_range(key); entry != end;) {
                    const auto& [place, match] = entry->second;
                    const bool is_met = stands_for(scenario_, match, id);
                    if (is_met) {
                        met_.insert(place);
                    }
                    entry = is_met ? unmet_.erase(entry) : std::next(entry);
                }
            }
        }
    }

    void on_end(Run& /*run*/) override {
        for (const auto& [place, reference] : scenario_.spawn_references) {
            if (met_.contains(place) || scenario_.is_cut_short) {
                context_.note_use(place);
            } else if (!is_in_idle_event(reference) && !context_.is_used_elsewhere(place)) {
                report(place, reference);
            }
        }
    }

private:
    // Then the event's own finding tells of it.
    bool is_in_idle_event(const SpawnReference& reference) const {
        const auto& findings = context_.log.all();
        return reference.event &&
               (findings.contains({*reference.event, FindingCode::EventNeverHappened}) ||
                findings.contains({*reference.event, FindingCode::EventUnused}));
    }

    void report(SourceOffset place, const SpawnReference& reference) {
        const ObjectId first = reference.matches.front().id;
        context_.log.report(
            {FindingCode::NeverMatched, place, {first}}, FrameSet(), [&](Finding& finding) {
                finding.message =
                    fmt::format("{} matches nothing in the run, since no such actor is spawned",
                                in_quotes(reference.text));
                finding.help = fmt::format(
                    "name one that is; to say how many there are, expect 'actors: {}_*' with "
                    "'alive'",
                    spawned_class_of(scenario_, first)->stem);
                finding.names = {scenario_.names[first]};
            });
    }

    LintContext& context_;
    const Scenario& scenario_;
    std::multimap<ObjectId, std::pair<SourceOffset, Match>> unmet_;
    std::set<SourceOffset> met_;
};

}  // namespace

std::unique_ptr<Observer> make_spawn_reference_check(LintContext& context) {
    return std::make_unique<SpawnReferenceCheck>(context);
}

}  // namespace ticksim
