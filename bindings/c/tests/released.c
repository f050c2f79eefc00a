// Programs that are already built rely on these sizes and offsets, here as on a 64-bit machine. Add lines, but change
// none.

#include "surefoot.h"

#define KEEPS_SIZE(type, bytes) _Static_assert(sizeof(void *) != 8 || sizeof(type) == (bytes), #type)
#define KEEPS_OFFSET(type, field, bytes) _Static_assert(sizeof(void *) != 8 || offsetof(type, field) == (bytes), #field)

KEEPS_SIZE(SurefootBudget, 32);
KEEPS_OFFSET(SurefootBudget, search, 0);
KEEPS_OFFSET(SurefootBudget, search_per_agent, 4);
KEEPS_OFFSET(SurefootBudget, tiles, 8);

KEEPS_SIZE(SurefootVec3, 12);
KEEPS_OFFSET(SurefootVec3, x, 0);
KEEPS_OFFSET(SurefootVec3, y, 4);
KEEPS_OFFSET(SurefootVec3, z, 8);

KEEPS_SIZE(SurefootTerrain, 88);
KEEPS_OFFSET(SurefootTerrain, heights, 0);
KEEPS_OFFSET(SurefootTerrain, height_count, 8);
KEEPS_OFFSET(SurefootTerrain, columns, 16);
KEEPS_OFFSET(SurefootTerrain, mask, 24);
KEEPS_OFFSET(SurefootTerrain, mask_count, 32);
KEEPS_OFFSET(SurefootTerrain, mask_columns, 40);
KEEPS_OFFSET(SurefootTerrain, size, 48);

KEEPS_SIZE(SurefootMesh, 32);
KEEPS_OFFSET(SurefootMesh, vertices, 0);
KEEPS_OFFSET(SurefootMesh, vertex_count, 8);
KEEPS_OFFSET(SurefootMesh, indices, 16);
KEEPS_OFFSET(SurefootMesh, index_count, 24);

KEEPS_SIZE(SurefootSolid, 96);
KEEPS_OFFSET(SurefootSolid, mesh, 0);
KEEPS_OFFSET(SurefootSolid, terrain, 8);
KEEPS_OFFSET(SurefootSolid, axes, 16);
KEEPS_OFFSET(SurefootSolid, kind, 24);
KEEPS_OFFSET(SurefootSolid, size, 28);
KEEPS_OFFSET(SurefootSolid, position, 40);
KEEPS_OFFSET(SurefootSolid, yaw, 52);

KEEPS_SIZE(SurefootSolidId, 8);
KEEPS_OFFSET(SurefootSolidId, bits, 0);

KEEPS_SIZE(SurefootPlacement, 16);
KEEPS_OFFSET(SurefootPlacement, position, 0);
KEEPS_OFFSET(SurefootPlacement, yaw, 12);

KEEPS_SIZE(SurefootAreaId, 8);
KEEPS_OFFSET(SurefootAreaId, bits, 0);

KEEPS_SIZE(SurefootBounds, 24);
KEEPS_OFFSET(SurefootBounds, min, 0);
KEEPS_OFFSET(SurefootBounds, max, 12);

KEEPS_SIZE(SurefootLevelSummary, 80);
KEEPS_OFFSET(SurefootLevelSummary, triangle_count, 0);
KEEPS_OFFSET(SurefootLevelSummary, degenerate_count, 8);
KEEPS_OFFSET(SurefootLevelSummary, bounds, 16);
KEEPS_OFFSET(SurefootLevelSummary, gravity, 40);
KEEPS_OFFSET(SurefootLevelSummary, auto_links, 44);
KEEPS_OFFSET(SurefootLevelSummary, detects_ladders, 48);

KEEPS_SIZE(SurefootLink, 64);
KEEPS_OFFSET(SurefootLink, label, 0);
KEEPS_OFFSET(SurefootLink, from, 8);
KEEPS_OFFSET(SurefootLink, to, 20);
KEEPS_OFFSET(SurefootLink, kind, 32);
KEEPS_OFFSET(SurefootLink, two_way, 36);
KEEPS_OFFSET(SurefootLink, is_disabled, 40);

KEEPS_SIZE(SurefootLinkId, 8);
KEEPS_OFFSET(SurefootLinkId, bits, 0);

KEEPS_SIZE(SurefootLadderId, 8);
KEEPS_OFFSET(SurefootLadderId, bits, 0);

KEEPS_SIZE(SurefootPlatform, 80);
KEEPS_OFFSET(SurefootPlatform, stops, 0);
KEEPS_OFFSET(SurefootPlatform, stop_count, 8);
KEEPS_OFFSET(SurefootPlatform, operation, 16);
KEEPS_OFFSET(SurefootPlatform, speed, 20);
KEEPS_OFFSET(SurefootPlatform, wait, 24);
KEEPS_OFFSET(SurefootPlatform, is_loop, 28);
KEEPS_OFFSET(SurefootPlatform, phase, 32);
KEEPS_OFFSET(SurefootPlatform, spin, 36);

KEEPS_SIZE(SurefootMachineId, 8);
KEEPS_OFFSET(SurefootMachineId, bits, 0);

KEEPS_SIZE(SurefootDoor, 64);
KEEPS_OFFSET(SurefootDoor, key, 0);
KEEPS_OFFSET(SurefootDoor, slide, 8);
KEEPS_OFFSET(SurefootDoor, speed, 20);
KEEPS_OFFSET(SurefootDoor, wait, 24);

KEEPS_SIZE(SurefootWaterId, 8);
KEEPS_OFFSET(SurefootWaterId, bits, 0);

KEEPS_SIZE(SurefootCost, 16);
KEEPS_OFFSET(SurefootCost, name, 0);
KEEPS_OFFSET(SurefootCost, factor, 8);

KEEPS_SIZE(SurefootBody, 128);
KEEPS_OFFSET(SurefootBody, costs, 0);
KEEPS_OFFSET(SurefootBody, cost_count, 8);
KEEPS_OFFSET(SurefootBody, radius, 16);
KEEPS_OFFSET(SurefootBody, height, 20);
KEEPS_OFFSET(SurefootBody, step_height, 24);
KEEPS_OFFSET(SurefootBody, max_slope, 28);
KEEPS_OFFSET(SurefootBody, ledge_margin, 32);
KEEPS_OFFSET(SurefootBody, speed, 36);
KEEPS_OFFSET(SurefootBody, acceleration, 40);
KEEPS_OFFSET(SurefootBody, turn_rate, 44);
KEEPS_OFFSET(SurefootBody, jump_height, 48);
KEEPS_OFFSET(SurefootBody, air_speed, 52);
KEEPS_OFFSET(SurefootBody, max_drop, 56);
KEEPS_OFFSET(SurefootBody, climb_speed, 60);
KEEPS_OFFSET(SurefootBody, mantle_height, 64);
KEEPS_OFFSET(SurefootBody, crouch_height, 68);
KEEPS_OFFSET(SurefootBody, swim_speed, 72);
KEEPS_OFFSET(SurefootBody, wall_margin, 76);
KEEPS_OFFSET(SurefootBody, corner_radius, 80);
KEEPS_OFFSET(SurefootBody, cannot_sidestep, 84);

KEEPS_SIZE(SurefootBodyId, 8);
KEEPS_OFFSET(SurefootBodyId, bits, 0);

KEEPS_SIZE(SurefootAgentId, 8);
KEEPS_OFFSET(SurefootAgentId, bits, 0);

KEEPS_SIZE(SurefootCosts, 64);
KEEPS_OFFSET(SurefootCosts, costs, 0);
KEEPS_OFFSET(SurefootCosts, cost_count, 8);
KEEPS_OFFSET(SurefootCosts, keys, 16);
KEEPS_OFFSET(SurefootCosts, key_count, 24);

KEEPS_SIZE(SurefootFollow, 32);
KEEPS_OFFSET(SurefootFollow, stop_distance, 0);
KEEPS_OFFSET(SurefootFollow, start_distance, 4);
KEEPS_OFFSET(SurefootFollow, walk_distance, 8);
KEEPS_OFFSET(SurefootFollow, offset_x, 12);
KEEPS_OFFSET(SurefootFollow, offset_z, 16);

KEEPS_SIZE(SurefootPatrol, 32);
KEEPS_OFFSET(SurefootPatrol, order, 0);
KEEPS_OFFSET(SurefootPatrol, wait, 4);
KEEPS_OFFSET(SurefootPatrol, pace, 8);

KEEPS_SIZE(SurefootWander, 32);
KEEPS_OFFSET(SurefootWander, wait, 0);
KEEPS_OFFSET(SurefootWander, pace, 4);

KEEPS_SIZE(SurefootSight, 8);
KEEPS_OFFSET(SurefootSight, range, 0);
KEEPS_OFFSET(SurefootSight, field_of_view, 4);

KEEPS_SIZE(SurefootSenses, 48);
KEEPS_OFFSET(SurefootSenses, sight, 0);
KEEPS_OFFSET(SurefootSenses, sees_through_walls, 8);

KEEPS_SIZE(SurefootChase, 48);
KEEPS_OFFSET(SurefootChase, sight, 0);
KEEPS_OFFSET(SurefootChase, lose_distance, 8);
KEEPS_OFFSET(SurefootChase, stop_distance, 12);
KEEPS_OFFSET(SurefootChase, search_time, 16);
KEEPS_OFFSET(SurefootChase, sees_through_walls, 20);
KEEPS_OFFSET(SurefootChase, leash, 24);
KEEPS_OFFSET(SurefootChase, alert_distance, 28);
KEEPS_OFFSET(SurefootChase, keep_distance, 32);

KEEPS_SIZE(SurefootFlee, 48);
KEEPS_OFFSET(SurefootFlee, sight, 0);
KEEPS_OFFSET(SurefootFlee, safe_distance, 8);
KEEPS_OFFSET(SurefootFlee, calm_time, 12);
KEEPS_OFFSET(SurefootFlee, sees_through_walls, 16);
KEEPS_OFFSET(SurefootFlee, flees_team, 20);
KEEPS_OFFSET(SurefootFlee, team, 24);

KEEPS_SIZE(SurefootSighting, 40);
KEEPS_OFFSET(SurefootSighting, position, 0);
KEEPS_OFFSET(SurefootSighting, velocity, 12);
KEEPS_OFFSET(SurefootSighting, age, 24);

KEEPS_SIZE(SurefootFacing, 48);
KEEPS_OFFSET(SurefootFacing, agent, 0);
KEEPS_OFFSET(SurefootFacing, kind, 8);
KEEPS_OFFSET(SurefootFacing, point, 12);
KEEPS_OFFSET(SurefootFacing, yaw, 24);

KEEPS_SIZE(SurefootSettings, 168);
KEEPS_OFFSET(SurefootSettings, facing, 0);
KEEPS_OFFSET(SurefootSettings, order, 48);
KEEPS_OFFSET(SurefootSettings, reaction, 52);
KEEPS_OFFSET(SurefootSettings, control, 56);
KEEPS_OFFSET(SurefootSettings, takeover, 60);
KEEPS_OFFSET(SurefootSettings, speed_limit, 64);
KEEPS_OFFSET(SurefootSettings, top_speed, 68);
KEEPS_OFFSET(SurefootSettings, turn_rate, 72);
KEEPS_OFFSET(SurefootSettings, priority, 76);
KEEPS_OFFSET(SurefootSettings, look_at, 80);
KEEPS_OFFSET(SurefootSettings, has_look_at, 92);
KEEPS_OFFSET(SurefootSettings, is_solid, 96);
KEEPS_OFFSET(SurefootSettings, is_pushable, 100);
KEEPS_OFFSET(SurefootSettings, auto_climb, 104);
KEEPS_OFFSET(SurefootSettings, is_crouching, 108);
KEEPS_OFFSET(SurefootSettings, is_paused, 112);

KEEPS_SIZE(SurefootChunkId, 8);
KEEPS_OFFSET(SurefootChunkId, x, 0);
KEEPS_OFFSET(SurefootChunkId, z, 4);

KEEPS_SIZE(SurefootEvent, 112);
KEEPS_OFFSET(SurefootEvent, kind, 0);
KEEPS_OFFSET(SurefootEvent, action, 4);
KEEPS_OFFSET(SurefootEvent, agent, 8);
KEEPS_OFFSET(SurefootEvent, other, 16);
KEEPS_OFFSET(SurefootEvent, link, 24);
KEEPS_OFFSET(SurefootEvent, label, 32);
KEEPS_OFFSET(SurefootEvent, position, 40);
KEEPS_OFFSET(SurefootEvent, end, 52);
KEEPS_OFFSET(SurefootEvent, index, 64);
KEEPS_OFFSET(SurefootEvent, speed, 68);
KEEPS_OFFSET(SurefootEvent, distance, 72);
KEEPS_OFFSET(SurefootEvent, flight_time, 76);
KEEPS_OFFSET(SurefootEvent, rise, 80);
KEEPS_OFFSET(SurefootEvent, seconds, 84);
KEEPS_OFFSET(SurefootEvent, cause, 88);
KEEPS_OFFSET(SurefootEvent, chunk, 96);

KEEPS_SIZE(SurefootAdvice, 48);
KEEPS_OFFSET(SurefootAdvice, velocity, 0);
KEEPS_OFFSET(SurefootAdvice, cue, 12);
KEEPS_OFFSET(SurefootAdvice, upward_speed, 16);
KEEPS_OFFSET(SurefootAdvice, yaw, 20);

KEEPS_SIZE(SurefootAgentState, 128);
KEEPS_OFFSET(SurefootAgentState, agent, 0);
KEEPS_OFFSET(SurefootAgentState, body, 8);
KEEPS_OFFSET(SurefootAgentState, position, 16);
KEEPS_OFFSET(SurefootAgentState, smooth_position, 28);
KEEPS_OFFSET(SurefootAgentState, velocity, 40);
KEEPS_OFFSET(SurefootAgentState, ground_normal, 52);
KEEPS_OFFSET(SurefootAgentState, yaw, 64);
KEEPS_OFFSET(SurefootAgentState, yaw_rate, 68);
KEEPS_OFFSET(SurefootAgentState, motion, 72);
KEEPS_OFFSET(SurefootAgentState, status, 76);
KEEPS_OFFSET(SurefootAgentState, activity, 80);
KEEPS_OFFSET(SurefootAgentState, is_thrown, 84);
KEEPS_OFFSET(SurefootAgentState, platform, 88);
KEEPS_OFFSET(SurefootAgentState, target, 96);
KEEPS_OFFSET(SurefootAgentState, is_target_in_range, 104);
KEEPS_OFFSET(SurefootAgentState, local_velocity, 108);

KEEPS_SIZE(SurefootUpcoming, 48);
KEEPS_OFFSET(SurefootUpcoming, what, 0);
KEEPS_OFFSET(SurefootUpcoming, action, 4);
KEEPS_OFFSET(SurefootUpcoming, seconds, 8);
KEEPS_OFFSET(SurefootUpcoming, position, 12);

KEEPS_SIZE(SurefootColor, 4);
KEEPS_OFFSET(SurefootColor, red, 0);
KEEPS_OFFSET(SurefootColor, green, 1);
KEEPS_OFFSET(SurefootColor, blue, 2);
KEEPS_OFFSET(SurefootColor, alpha, 3);

KEEPS_SIZE(SurefootLine, 28);
KEEPS_OFFSET(SurefootLine, start, 0);
KEEPS_OFFSET(SurefootLine, end, 12);
KEEPS_OFFSET(SurefootLine, color, 24);

KEEPS_SIZE(SurefootTriangle, 40);
KEEPS_OFFSET(SurefootTriangle, a, 0);
KEEPS_OFFSET(SurefootTriangle, b, 12);
KEEPS_OFFSET(SurefootTriangle, c, 24);
KEEPS_OFFSET(SurefootTriangle, color, 36);

KEEPS_SIZE(SurefootDrawing, 48);
KEEPS_OFFSET(SurefootDrawing, lines, 0);
KEEPS_OFFSET(SurefootDrawing, line_capacity, 8);
KEEPS_OFFSET(SurefootDrawing, line_count, 16);
KEEPS_OFFSET(SurefootDrawing, triangles, 24);
KEEPS_OFFSET(SurefootDrawing, triangle_capacity, 32);
KEEPS_OFFSET(SurefootDrawing, triangle_count, 40);

KEEPS_SIZE(SurefootFlaw, 304);
KEEPS_OFFSET(SurefootFlaw, link, 0);
KEEPS_OFFSET(SurefootFlaw, ladder, 8);
KEEPS_OFFSET(SurefootFlaw, reason, 16);
KEEPS_OFFSET(SurefootFlaw, machine, 272);

KEEPS_SIZE(SurefootNavMeshSummary, 80);
KEEPS_OFFSET(SurefootNavMeshSummary, tiles, 0);
KEEPS_OFFSET(SurefootNavMeshSummary, polygons, 8);
KEEPS_OFFSET(SurefootNavMeshSummary, regions, 16);
KEEPS_OFFSET(SurefootNavMeshSummary, links, 24);
KEEPS_OFFSET(SurefootNavMeshSummary, bytes, 32);
KEEPS_OFFSET(SurefootNavMeshSummary, area, 40);
KEEPS_OFFSET(SurefootNavMeshSummary, was_rebaked, 44);

KEEPS_SIZE(SurefootConnection, 64);
KEEPS_OFFSET(SurefootConnection, link, 0);
KEEPS_OFFSET(SurefootConnection, label, 8);
KEEPS_OFFSET(SurefootConnection, start, 16);
KEEPS_OFFSET(SurefootConnection, end, 28);
KEEPS_OFFSET(SurefootConnection, action, 40);

KEEPS_SIZE(SurefootRegion, 32);
KEEPS_OFFSET(SurefootRegion, position, 0);
KEEPS_OFFSET(SurefootRegion, area, 12);
KEEPS_OFFSET(SurefootRegion, access, 16);

KEEPS_SIZE(SurefootPathSettings, 32);
KEEPS_OFFSET(SurefootPathSettings, spacing, 0);
KEEPS_OFFSET(SurefootPathSettings, exact, 4);

KEEPS_SIZE(SurefootWaypoint, 32);
KEEPS_OFFSET(SurefootWaypoint, label, 0);
KEEPS_OFFSET(SurefootWaypoint, position, 8);
KEEPS_OFFSET(SurefootWaypoint, action, 20);

KEEPS_SIZE(SurefootPath, 32);
KEEPS_OFFSET(SurefootPath, waypoint_count, 0);
KEEPS_OFFSET(SurefootPath, status, 8);
KEEPS_OFFSET(SurefootPath, length, 12);

KEEPS_SIZE(SurefootMiss, 312);
KEEPS_OFFSET(SurefootMiss, from, 0);
KEEPS_OFFSET(SurefootMiss, to, 12);
KEEPS_OFFSET(SurefootMiss, reason, 24);

KEEPS_SIZE(SurefootPlaceQuery, 128);
KEEPS_OFFSET(SurefootPlaceQuery, threats, 0);
KEEPS_OFFSET(SurefootPlaceQuery, threat_count, 8);
KEEPS_OFFSET(SurefootPlaceQuery, around, 16);
KEEPS_OFFSET(SurefootPlaceQuery, favourite, 24);
KEEPS_OFFSET(SurefootPlaceQuery, radius, 32);
KEEPS_OFFSET(SurefootPlaceQuery, favourite_bonus, 36);
KEEPS_OFFSET(SurefootPlaceQuery, nearest, 40);
KEEPS_OFFSET(SurefootPlaceQuery, furthest, 44);
KEEPS_OFFSET(SurefootPlaceQuery, spacing, 48);
KEEPS_OFFSET(SurefootPlaceQuery, safe_distance, 52);
KEEPS_OFFSET(SurefootPlaceQuery, cover, 56);
KEEPS_OFFSET(SurefootPlaceQuery, distance_weight, 60);
KEEPS_OFFSET(SurefootPlaceQuery, threat_distance_weight, 64);
KEEPS_OFFSET(SurefootPlaceQuery, room_weight, 68);
KEEPS_OFFSET(SurefootPlaceQuery, risk_weight, 72);

KEEPS_SIZE(SurefootPlace, 48);
KEEPS_OFFSET(SurefootPlace, position, 0);
KEEPS_OFFSET(SurefootPlace, distance, 12);
KEEPS_OFFSET(SurefootPlace, threat_distance, 16);
KEEPS_OFFSET(SurefootPlace, room, 20);
KEEPS_OFFSET(SurefootPlace, risk, 24);
KEEPS_OFFSET(SurefootPlace, score, 28);

KEEPS_SIZE(SurefootGroundRay, 40);
KEEPS_OFFSET(SurefootGroundRay, end, 0);
KEEPS_OFFSET(SurefootGroundRay, wall_normal, 12);

KEEPS_SIZE(SurefootHit, 56);
KEEPS_OFFSET(SurefootHit, solid, 0);
KEEPS_OFFSET(SurefootHit, point, 8);
KEEPS_OFFSET(SurefootHit, normal, 20);
KEEPS_OFFSET(SurefootHit, distance, 32);
KEEPS_OFFSET(SurefootHit, padding, 36);
KEEPS_OFFSET(SurefootHit, machine, 40);

KEEPS_SIZE(SurefootBytes, 16);
KEEPS_OFFSET(SurefootBytes, data, 0);
KEEPS_OFFSET(SurefootBytes, size, 8);

KEEPS_SIZE(SurefootChunkBaker, 48);
KEEPS_OFFSET(SurefootChunkBaker, bodies, 0);
KEEPS_OFFSET(SurefootChunkBaker, body_count, 8);
KEEPS_OFFSET(SurefootChunkBaker, size, 16);

KEEPS_SIZE(SurefootChunkFile, 24);
KEEPS_OFFSET(SurefootChunkFile, data, 0);
KEEPS_OFFSET(SurefootChunkFile, size, 8);
KEEPS_OFFSET(SurefootChunkFile, chunk, 16);

KEEPS_SIZE(SurefootMoverState, 80);
KEEPS_OFFSET(SurefootMoverState, platform, 0);
KEEPS_OFFSET(SurefootMoverState, position, 8);
KEEPS_OFFSET(SurefootMoverState, velocity, 20);
KEEPS_OFFSET(SurefootMoverState, ground_normal, 32);
KEEPS_OFFSET(SurefootMoverState, motion, 44);
KEEPS_OFFSET(SurefootMoverState, is_thrown, 48);

KEEPS_SIZE(SurefootLongPath, 32);
KEEPS_OFFSET(SurefootLongPath, point_count, 0);
KEEPS_OFFSET(SurefootLongPath, reachability, 8);
KEEPS_OFFSET(SurefootLongPath, cost, 12);
