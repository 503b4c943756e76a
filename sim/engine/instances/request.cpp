#include "sim/engine/instances/request.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace ticksim {

void GameArray::put(InstanceId id, Cell cell) {
    owners_[cell] = id;
    cell_of_[id] = cell;
}

void GameArray::pack() {
    LiveCells packed;
    for (Cell cell = 0; cell < cells_.cell_count(); ++cell) {
        if (cells_.is_live(cell)) {
            put(owners_[cell], packed.push_back());
        }
    }
    cells_ = std::move(packed);
}

void GameArray::write(std::size_t index, InstanceId id) {
    assert(id == cell_of_.next_id() && index <= cells_.size());
    if (cells_.is_mostly_holes()) {
        pack();
    }
    cell_of_.add(LiveCells::kNowhere);
    if (index < cells_.size()) {
        assert(kind_ == GameTable::Fixed);  // The others are as long as the mesh.
        cell_of_[(*this)[index]] = LiveCells::kNowhere;
        put(id, cells_.cell_at(index));
        return;
    }
    const Cell cell = cells_.push_back();
    owners_.resize(cells_.cell_count());
    put(id, cell);
}

void GameArray::take_out(std::size_t index) {
    if (kind_ == GameTable::Fixed) {
        return;
    }
    const Cell cell = cells_.cell_at(index);
    const InstanceId gone = owners_[cell];
    if (kind_ == GameTable::Swap) {
        put(owners_[cells_.back()], cell);
    }
    cell_of_[gone] = LiveCells::kNowhere;
    cells_.erase(kind_ == GameTable::Swap ? cells_.back() : cell);
}

void GameArray::clear() {
    for (Cell cell = 0; cell < cells_.cell_count(); ++cell) {
        if (cells_.is_live(cell)) {
            cell_of_[owners_[cell]] = LiveCells::kNowhere;
        }
    }
    cells_ = {};
    owners_ = std::vector<InstanceId>();
}

std::optional<std::size_t> GameArray::find(InstanceId id) const {
    if (index_of(id) >= cell_of_.size() || cell_of_[id] == LiveCells::kNowhere) {
        return std::nullopt;
    }
    return cells_.index_of(cell_of_[id]);
}

void Request::append(const Request& later) {
    hits.insert(hits.end(), later.hits.begin(), later.hits.end());
    intended.insert(intended.end(), later.intended.begin(), later.intended.end());
}

// Member by member: a Hit built first and then copied stalls the processor.
inline const Hit& RequestReader::add_hit(Request& request, InstanceIndex index) const {
    Hit& hit = request.hits.emplace_back();
    hit.index = index;
    if (array_.in_range(index)) {
        hit.drawn = array_[static_cast<std::size_t>(index)].drawn;
    }
    return hit;
}

Request RequestReader::read_indices(const std::vector<InstanceIndex>& indices) const {
    Request request;
    request.hits.reserve(indices.size());
    request.intended.reserve(indices.size());
    for (const InstanceIndex index : indices) {
        if (const Hit& hit = add_hit(request, index); hit.drawn) {
            request.intended.push_back(*hit.drawn);
        }
    }
    return request;
}

// A hit finds the body, which need not be where the instance is drawn.
Request RequestReader::read_bodies(const std::vector<InstanceId>& ids) const {
    Request request;
    for (const InstanceId id : ids) {
        if (const std::optional<std::size_t> index = array_.index_of_body(id)) {
            add_hit(request, static_cast<InstanceIndex>(*index));
            request.intended.push_back(id);
        }
    }
    return request;
}

// An instance that the table has lost gives no index, but the game still meant it to go.
Request RequestReader::read_handles(const Handles& handles) const {
    assert(table_ != nullptr);
    Request request;
    for (const InstanceId id : handles.ids) {
        const std::optional<std::size_t> index = table_->find(id);
        if (index) {
            add_hit(request, static_cast<InstanceIndex>(*index));
        }
        if (index || array_.survives(id)) {
            request.intended.push_back(id);
        }
    }
    return request;
}

Request RequestReader::read_where_drawn(std::vector<InstanceId> ids) const {
    Request request{.intended = std::move(ids)};
    request.hits.reserve(request.intended.size());
    for (const InstanceId id : request.intended) {
        request.hits.push_back({static_cast<InstanceIndex>(*array_.index_of_drawn(id)), id});
    }
    return request;
}

Request RequestReader::read_ascending(std::vector<InstanceId> ids) const {
    Request request = read_where_drawn(std::move(ids));
    std::ranges::sort(request.hits, {}, &Hit::index);
    std::ranges::transform(request.hits, request.intended.begin(),
                           [](const Hit& hit) { return *hit.drawn; });
    return request;
}

Request RequestReader::read_sphere(const Sphere& sphere, SourceOffset event) {
    ResolvedSphere ball{.radius = sphere.radius};
    if (const auto* center = std::get_if<Point>(&sphere.center)) {
        ball.center = *center;
    } else {
        const std::vector<InstanceId> picked = pick(std::get<RandomPicks>(sphere.center), event);
        if (picked.empty()) {
            return {};
        }
        ball.center = array_.positions()[picked.front()];
    }
    return read_ascending(spatial_index_.find(array_, ball));
}

void RequestReader::note_change(InstanceId id) {
    const LiveCells::Cell cell = index_of(id);
    if (cell < standing_.cell_count() && standing_.is_live(cell) != array_.survives(id)) {
        standing_.is_live(cell) ? standing_.make_hole(cell) : standing_.fill_hole(cell);
    }
}

std::vector<InstanceId> RequestReader::pick(const RandomPicks& picks, SourceOffset event) {
    while (standing_.cell_count() < array_.ids_given()) {
        note_change(id_at<InstanceId>(standing_.push_back()));
    }
    Luck& generator = generators_.try_emplace(event, picks.seed).first->second;

    // Each is out of the draw until the last has been picked, so that none is picked twice.
    std::vector<InstanceId> picked;
    while (picked.size() < picks.count && standing_.size() > 0) {
        const LiveCells::Cell cell = standing_.cell_at(generator.pick(standing_.size()));
        standing_.make_hole(cell);
        picked.push_back(id_at<InstanceId>(cell));
        assert(array_.survives(picked.back()));
    }
    for (const InstanceId id : picked) {
        standing_.fill_hole(index_of(id));
    }
    return picked;
}

Request RequestReader::read(const Selector& selector, SourceOffset event) {
    if (const auto* indices = std::get_if<std::vector<InstanceIndex>>(&selector)) {
        return read_indices(*indices);
    }
    if (const auto* ids = std::get_if<std::vector<InstanceId>>(&selector)) {
        return read_bodies(*ids);
    }
    if (const auto* handles = std::get_if<Handles>(&selector)) {
        return read_handles(*handles);
    }
    if (const auto* sphere = std::get_if<Sphere>(&selector)) {
        return read_sphere(*sphere, event);
    }
    if (const auto* box = std::get_if<Box>(&selector)) {
        return read_ascending(spatial_index_.find(array_, *box));
    }
    return read_where_drawn(pick(std::get<RandomPicks>(selector), event));
}

}  // namespace ticksim
