#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "sim/model/frame.hpp"
#include "sim/model/reasons.hpp"
#include "sim/model/scenario.hpp"

namespace ticksim {

// The frames that a page shows, spelt as they come so that the page's size is always known.
class PageFrames {
public:
    static constexpr std::size_t kMostRows = 20'000;
    static constexpr std::size_t kMostTicksInFrame = 50'000;
    static constexpr std::size_t kMostEdgesInFrame = 50'000;
    static constexpr std::size_t kMostNotesOfKind = 200;

    explicit PageFrames(const Scenario& scenario);

    void add(const Frame& frame, const Reasons& reasons, const std::vector<std::string>& warnings);

    std::size_t bytes() const { return bytes_; }
    std::string json() const;

private:
    // Spells each distinct piece once. Most frames repeat an earlier one, and most ticks a dt.
    struct Pieces {
        std::map<std::string, std::size_t> numbers;
        std::string json() const;
    };

    void choose_rows();
    std::size_t number_in(Pieces& pieces, std::string json);
    std::size_t dt_text(Seconds dt);
    std::size_t reason_line(std::string_view kind, std::string_view text);
    std::size_t edge_line(TickId dependant, const EdgeReason& reason);
    std::string ticks_json(const Frame& frame);
    std::string visits_json(const Reasons& reasons);
    std::string notes_json(const Frame& frame, const std::vector<std::string>& warnings) const;

    const Scenario& scenario_;
    std::vector<TickId> rows_;
    std::size_t rows_left_out_ = 0;
    IdVector<TickId, std::optional<std::uint32_t>> row_of_;
    Pieces texts_;
    std::map<Seconds, std::size_t> dt_texts_;
    Pieces lines_;
    std::map<std::tuple<TickId, TickId, SourceOffset, EdgeOutcome>, std::size_t> edge_lines_;
    Pieces orders_;
    Pieces plans_;
    std::vector<std::string> frames_;
    std::size_t bytes_ = 0;
};

}  // namespace ticksim
