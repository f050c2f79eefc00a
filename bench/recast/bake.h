// Recast's tiled bake for Surefoot's default body, with the settings that Recast's documentation advises.
#pragma once

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <stdexcept>
#include <vector>

constexpr float RADIUS = 0.4F;
constexpr float HEIGHT = 1.8F;
constexpr float STEP_HEIGHT = 0.4F;
constexpr float MAX_SLOPE = 45.0F;
constexpr float CELL_HEIGHT = 0.1F;

template <class T> using Owned = std::unique_ptr<T, void (*)(T*)>;

inline void require(bool holds, const char* what) {
    if (!holds) throw std::runtime_error(what);
}

class TiledBake {
public:
    // `corners` holds nine numbers for each triangle.
    TiledBake(const std::vector<float>& triangleCorners, float cell, int tileCells) : corners(triangleCorners) {
        rcCalcBounds(corners.data(), static_cast<int>(corners.size() / 3), low, high);
        config.cs = cell;
        config.ch = CELL_HEIGHT;
        config.walkableHeight = static_cast<int>(std::lround(HEIGHT / CELL_HEIGHT));
        config.walkableClimb = static_cast<int>(std::lround(STEP_HEIGHT / CELL_HEIGHT));
        config.walkableRadius = static_cast<int>(std::ceil(RADIUS / cell - 0.01F));
        config.maxEdgeLen = static_cast<int>(12.0F / cell);
        config.tileSize = tileCells;
        config.borderSize = config.walkableRadius + 3;
        config.width = config.height = tileCells + 2 * config.borderSize;
        tileWidth = cell * static_cast<float>(tileCells);
        columns = tileOf(high[0], 0) + 1;
        rows = tileOf(high[2], 2) + 1;
        sortIntoTiles();
    }

    int tileCount() const { return columns * rows; }

    // Bakes one tile and adds it to `mesh`, if that is not null. Returns whether the tile has any ground.
    bool bakeTile(int tile, dtNavMesh* mesh) {
        if (indices[tile].empty()) return false;
        const int place[3] = {tile % columns, 0, tile / columns};
        const float border = config.cs * static_cast<float>(config.borderSize);
        for (int axis = 0; axis < 3; ++axis) {
            const float start = low[axis] + tileWidth * static_cast<float>(place[axis]);
            config.bmin[axis] = axis == 1 ? low[1] : start - border;
            config.bmax[axis] = axis == 1 ? high[1] + HEIGHT : start + tileWidth + border;
        }
        const Owned<rcCompactHeightfield> field = findRegions(indices[tile]);
        const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
        const Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
        const Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
        require(rcBuildContours(&context, *field, 1.3F, config.maxEdgeLen, *contours), "rcBuildContours failed");
        if (contours->nconts == 0) return false;
        require(rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons), "rcBuildPolyMesh failed");
        require(rcBuildPolyMeshDetail(&context, *polygons, *field, 6 * config.cs, config.ch, *detail), "detail failed");
        return polygons->npolys > 0 && store(*polygons, *detail, place, mesh);
    }

    Owned<dtNavMesh> bakeAll() {
        constexpr int ID_BITS = 22;
        const int tileBits = static_cast<int>(std::ceil(std::log2(tileCount())));
        const dtNavMeshParams layout{{low[0], low[1], low[2]}, tileWidth, tileWidth, 1 << tileBits, 1 << (ID_BITS - tileBits)};
        Owned<dtNavMesh> mesh(dtAllocNavMesh(), dtFreeNavMesh);
        require(dtStatusSucceed(mesh->init(&layout)), "the level has too many tiles for Detour");
        for (int tile = 0; tile < tileCount(); ++tile) bakeTile(tile, mesh.get());
        return mesh;
    }

private:
    int tileOf(float coordinate, int axis) const { return static_cast<int>((coordinate - low[axis]) / tileWidth); }

    void sortIntoTiles() {
        const float border = config.cs * static_cast<float>(config.borderSize);
        indices.resize(tileCount());
        for (int first = 0; first < static_cast<int>(corners.size() / 3); first += 3) {
            float from[3];
            float to[3];
            rcCalcBounds(&corners[3 * static_cast<size_t>(first)], 3, from, to);
            for (int z = std::max(0, tileOf(from[2] - border, 2)); z <= std::min(rows - 1, tileOf(to[2] + border, 2)); ++z) {
                for (int x = std::max(0, tileOf(from[0] - border, 0)); x <= std::min(columns - 1, tileOf(to[0] + border, 0)); ++x) {
                    std::vector<int>& tile = indices[z * columns + x];
                    tile.insert(tile.end(), {first, first + 1, first + 2});
                }
            }
        }
    }

    Owned<rcCompactHeightfield> findRegions(const std::vector<int>& triangles) {
        const int count = static_cast<int>(triangles.size() / 3);
        const int vertices = static_cast<int>(corners.size() / 3);
        const Owned<rcHeightfield> spans(rcAllocHeightfield(), rcFreeHeightField);
        rcCreateHeightfield(&context, *spans, config.width, config.height, config.bmin, config.bmax, config.cs, config.ch);
        std::vector<unsigned char> areas(count);
        rcMarkWalkableTriangles(&context, MAX_SLOPE, corners.data(), vertices, triangles.data(), count, areas.data());
        rcRasterizeTriangles(&context, corners.data(), vertices, triangles.data(), areas.data(), count, *spans, config.walkableClimb);
        rcFilterLowHangingWalkableObstacles(&context, config.walkableClimb, *spans);
        rcFilterLedgeSpans(&context, config.walkableHeight, config.walkableClimb, *spans);
        rcFilterWalkableLowHeightSpans(&context, config.walkableHeight, *spans);
        Owned<rcCompactHeightfield> field(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
        rcBuildCompactHeightfield(&context, config.walkableHeight, config.walkableClimb, *spans, *field);
        rcErodeWalkableArea(&context, config.walkableRadius, *field);
        rcBuildDistanceField(&context, *field);
        require(rcBuildRegions(&context, *field, config.borderSize, 8 * 8, 20 * 20), "rcBuildRegions failed");
        return field;
    }

    bool store(const rcPolyMesh& polygons, const rcPolyMeshDetail& detail, const int place[3], dtNavMesh* mesh) const {
        std::fill_n(polygons.flags, polygons.npolys, 1);
        dtNavMeshCreateParams tile{};
        tile.verts = polygons.verts;
        tile.vertCount = polygons.nverts;
        tile.polys = polygons.polys;
        tile.polyAreas = polygons.areas;
        tile.polyFlags = polygons.flags;
        tile.polyCount = polygons.npolys;
        tile.nvp = polygons.nvp;
        tile.detailMeshes = detail.meshes;
        tile.detailVerts = detail.verts;
        tile.detailVertsCount = detail.nverts;
        tile.detailTris = detail.tris;
        tile.detailTriCount = detail.ntris;
        tile.walkableHeight = HEIGHT;
        tile.walkableRadius = RADIUS;
        tile.walkableClimb = STEP_HEIGHT;
        tile.tileX = place[0];
        tile.tileY = place[2];
        rcVcopy(tile.bmin, polygons.bmin);
        rcVcopy(tile.bmax, polygons.bmax);
        tile.cs = config.cs;
        tile.ch = config.ch;
        tile.buildBvTree = true;
        unsigned char* data = nullptr;
        int size = 0;
        if (!dtCreateNavMeshData(&tile, &data, &size)) return false;
        if (mesh == nullptr || dtStatusFailed(mesh->addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr))) dtFree(data);
        return true;
    }

    const std::vector<float>& corners;
    float low[3]{};
    float high[3]{};
    float tileWidth = 0;
    int columns = 0;
    int rows = 0;
    rcConfig config{};
    rcContext context{false};
    // For each tile, the corners of the triangles in and near it.
    std::vector<std::vector<int>> indices;
};
