// The peer's side of the benchmark: peer WORK TRIANGLES CELL TILE_CELLS [TRIPS [[WARM_UP] STEPS]].
// The files hold raw floats. Times are in seconds, and leave out reading the files.

#include <DetourCrowd.h>
#include <DetourNavMeshQuery.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>

#include "bake.h"

namespace {

constexpr int MAX_NODES = 65535;
constexpr int MAX_PATH = 4096;
constexpr int MAX_CORRIDOR = 255;
constexpr float TICK = 1.0F / 60;
constexpr float REACH[3] = {0.9F, 1.0F, 0.9F};

std::vector<float> readFloats(const std::string& file) {
    std::vector<float> numbers(std::filesystem::file_size(file) / sizeof(float));
    std::ifstream(file, std::ios::binary).read(reinterpret_cast<char*>(numbers.data()), static_cast<std::streamsize>(numbers.size() * sizeof(float)));
    return numbers;
}

template <class Work> double timed(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

struct Planner {
    explicit Planner(const dtNavMesh& mesh) { query->init(&mesh, MAX_NODES); }

    // Fills `polygons`, and returns whether they lead to the goal.
    bool plan(const float* trip) {
        dtPolyRef first = 0;
        dtPolyRef last = 0;
        count = 0;
        query->findNearestPoly(trip, REACH, &filter, &first, start);
        query->findNearestPoly(trip + 3, REACH, &filter, &last, goal);
        query->findPath(first, last, start, goal, &filter, polygons.data(), &count, MAX_PATH);
        return count > 0 && polygons[count - 1] == last;
    }

    float straightLength() {
        int cornerCount = 0;
        query->findStraightPath(start, goal, polygons.data(), count, corners.data(), nullptr, nullptr, &cornerCount, MAX_PATH);
        float length = 0;
        for (size_t i = 1; i < static_cast<size_t>(cornerCount); ++i) length += rcVdist(&corners[3 * i - 3], &corners[3 * i]);
        return length;
    }

    Owned<dtNavMeshQuery> query{dtAllocNavMeshQuery(), dtFreeNavMeshQuery};
    dtQueryFilter filter;
    std::vector<dtPolyRef> polygons = std::vector<dtPolyRef>(MAX_PATH);
    std::vector<float> corners = std::vector<float>(size_t{3} * MAX_PATH);
    int count = 0;
    float start[3]{};
    float goal[3]{};
};

// Prints the time and the length of each path; -1 for the length of one that is not complete.
void findPaths(const dtNavMesh& mesh, const std::vector<float>& trips) {
    Planner planner(mesh);
    for (size_t trip = 0; trip < trips.size(); trip += 6) {
        float length = 0;
        const double seconds = timed([&] { length = planner.plan(&trips[trip]) ? planner.straightLength() : -1; });
        std::cout << seconds << ' ' << length << '\n';
    }
}

// An agent for each trip that has a path. The crowd's own path queue starves on big levels, so corridors are loaded.
Owned<dtCrowd> makeCrowd(dtNavMesh& mesh, const std::vector<float>& trips) {
    Owned<dtCrowd> crowd(dtAllocCrowd(), dtFreeCrowd);
    crowd->init(static_cast<int>(trips.size() / 6), RADIUS, &mesh);
    dtObstacleAvoidanceParams medium = *crowd->getObstacleAvoidanceParams(0);
    medium.velBias = 0.5F;
    medium.adaptiveDivs = 5;
    medium.adaptiveRings = 2;
    medium.adaptiveDepth = 2;
    crowd->setObstacleAvoidanceParams(0, &medium);
    const unsigned char flags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
    const dtCrowdAgentParams body{RADIUS, HEIGHT, 30.0F, 5.0F, 12 * RADIUS, 30 * RADIUS, 2.0F, flags, 0, 0, nullptr};
    Planner planner(mesh);
    for (size_t trip = 0; trip < trips.size(); trip += 6) {
        if (!planner.plan(&trips[trip])) continue;
        dtCrowdAgent* agent = crowd->getEditableAgent(crowd->addAgent(planner.start, &body));
        const int count = std::min(planner.count, MAX_CORRIDOR);
        agent->targetRef = planner.polygons[count - 1];
        planner.query->closestPointOnPoly(agent->targetRef, planner.goal, agent->targetPos, nullptr);
        agent->corridor.setCorridor(agent->targetPos, planner.polygons.data(), count);
        agent->targetState = DT_CROWDAGENT_TARGET_VALID;
    }
    return crowd;
}

std::vector<dtCrowdAgent*> agentsOf(dtCrowd& crowd) {
    std::vector<dtCrowdAgent*> agents(crowd.getAgentCount());
    agents.resize(crowd.getActiveAgents(agents.data(), crowd.getAgentCount()));
    return agents;
}

// Prints the time at which each agent first passes x = 0, in order.
void passMiddle(dtNavMesh& mesh, const std::vector<float>& trips, int steps) {
    const Owned<dtCrowd> crowd = makeCrowd(mesh, trips);
    std::vector<dtCrowdAgent*> waiting = agentsOf(*crowd);
    for (int step = 1; step <= steps && !waiting.empty(); ++step) {
        crowd->update(TICK, nullptr);
        const auto isWaiting = [](const dtCrowdAgent* agent) { return agent->npos[0] * agent->targetPos[0] < 0; };
        const auto passed = std::partition(waiting.begin(), waiting.end(), isWaiting);
        std::for_each(passed, waiting.end(), [&](const dtCrowdAgent*) { std::cout << static_cast<float>(step) * TICK << '\n'; });
        waiting.erase(passed, waiting.end());
    }
}

// Prints the time of one step for one agent.
void stepCrowd(dtNavMesh& mesh, const std::vector<float>& trips, int warmUp, int steps) {
    const Owned<dtCrowd> crowd = makeCrowd(mesh, trips);
    const int walkers = static_cast<int>(agentsOf(*crowd).size());
    const auto run = [&](int count) {
        for (int step = 0; step < count; ++step) crowd->update(TICK, nullptr);
    };
    run(warmUp);
    std::cout << timed([&] { run(steps); }) / steps / std::max(walkers, 1) << '\n';
}

// Prints the mean time of the tiles that have ground, among a sample of them all.
void bakeSomeTiles(TiledBake& bake) {
    constexpr int SAMPLE = 1000;
    double total = 0;
    int count = 0;
    for (int tile = 0; tile < bake.tileCount(); tile += 1 + bake.tileCount() / SAMPLE) {
        bool hasGround = false;
        const double seconds = timed([&] { hasGround = bake.bakeTile(tile, nullptr); });
        total += hasGround ? seconds : 0;
        count += hasGround ? 1 : 0;
    }
    std::cout << total / std::max(count, 1) << '\n';
}

size_t bytesOf(const dtNavMesh& mesh) {
    size_t bytes = 0;
    for (int tile = 0; tile < mesh.getMaxTiles(); ++tile) bytes += static_cast<size_t>(mesh.getTile(tile)->dataSize);
    return bytes;
}

void measure(const std::vector<std::string>& arguments) {
    const std::string& work = arguments.at(1);
    const std::vector<float> corners = readFloats(arguments.at(2));
    const auto prepare = [&] { return TiledBake(corners, std::stof(arguments.at(3)), std::stoi(arguments.at(4))); };
    if (work == "bake") {
        std::cout << timed([&] { prepare().bakeAll(); }) << '\n';
    } else if (work == "tile") {
        TiledBake bake = prepare();
        bakeSomeTiles(bake);
    } else if (work == "memory") {
        std::cout << bytesOf(*prepare().bakeAll()) << '\n';
    } else if (work == "path") {
        findPaths(*prepare().bakeAll(), readFloats(arguments.at(5)));
    } else if (work == "flow") {
        passMiddle(*prepare().bakeAll(), readFloats(arguments.at(5)), std::stoi(arguments.at(6)));
    } else {
        stepCrowd(*prepare().bakeAll(), readFloats(arguments.at(5)), std::stoi(arguments.at(6)), std::stoi(arguments.at(7)));
    }
}

}  // namespace

int main(int count, char** arguments) {
    try {
        measure({arguments, arguments + count});
        return 0;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
