extends SceneTree
## Sends the same crowds through the demo's level with Surefoot and with NavigationAgent3D.
## Run it with: godot --headless --fixed-fps 60 --script bench/compare.gd

const LEVEL := preload("res://demo/level.tscn")
const Walker := preload("walker.gd")
const CROWDS: Array[int] = [20, 100]
const FRAMES := 3600
## A character has arrived once it has been this near its goal, in metres.
const NEAR := 1.0
## Between any two starts, and any two goals.
const APART := 1.5
## Frames are timed while most are still on their way.
const TIMED_FRAMES := 300


func _initialize() -> void:
	print("trips | crowd | with | arrived | ms a frame")
	for is_on_foot: bool in [true, false]:
		for crowd in CROWDS:
			var places := await _draw_places(crowd, is_on_foot)
			for is_ours: bool in [true, false]:
				var result := await _run(places, is_ours)
				var trips := "on foot" if is_on_foot else "anywhere"
				var mover := "Surefoot" if is_ours else "NavigationAgent3D"
				print("%s | %d | %s | %d | %.3f" % ([trips, crowd, mover] + result))
	quit()


## Starts and goals. Godot's navmesh has no links, so it can only make the trips that are on foot.
func _draw_places(crowd: int, is_on_foot: bool) -> Array[PackedVector3Array]:
	var level := await _open_level(true)
	var scout := _add_character(level, Vector3(-6, 0, 10), true) as SurefootAgent3D
	if is_on_foot:
		scout.costs = {"jump": INF, "drop": INF, "climb": INF, "ride": INF, "launch": INF}
	await _wait(2)
	var places: Array[PackedVector3Array] = []
	var draws := 0
	for _end in 2:
		var ends: Array[Vector3] = []
		while ends.size() < crowd:
			draws += 1
			var place := scout.get_random_point(INF, draws)
			if ends.all(func(other: Vector3) -> bool: return other.distance_to(place) > APART):
				ends.append(place)
		places.append(PackedVector3Array(ends))
	level.free()
	return places


## How many arrive, and the milliseconds that a whole frame takes.
func _run(places: Array[PackedVector3Array], is_ours: bool) -> Array:
	var level := await _open_level(is_ours)
	var movers: Array[Node3D] = []
	for start in places[0]:
		movers.append(_add_character(level, start, is_ours))
	await _wait(10)
	for i in movers.size():
		movers[i].call("go_to", places[1][i])
	var arrived := {}
	var microseconds := 0
	for frame in FRAMES:
		var before := Time.get_ticks_usec()
		await physics_frame
		microseconds += Time.get_ticks_usec() - before if frame < TIMED_FRAMES else 0
		for i in movers.size():
			if movers[i].global_position.distance_to(places[1][i]) < NEAR:
				arrived[i] = true
	level.free()
	return [arrived.size(), microseconds / 1000.0 / TIMED_FRAMES]


func _open_level(is_ours: bool) -> Node3D:
	var level := LEVEL.instantiate() as Node3D
	root.add_child(level)
	await _wait(2)
	if is_ours:
		level.add_child(SurefootWorld3D.new())
		return level
	var mesh := NavigationMesh.new()
	mesh.agent_radius = 0.5
	mesh.agent_height = 2.0
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	var source := NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(mesh, source, level)
	NavigationServer3D.bake_from_source_geometry_data(mesh, source)
	var region := NavigationRegion3D.new()
	region.navigation_mesh = mesh
	level.add_child(region)
	# The server takes a region in on a thread of its own, which frames without delays outrun.
	await _wait(10)
	while (
		NavigationServer3D.map_get_closest_point(region.get_navigation_map(), Vector3.ONE)
		== Vector3.ZERO
	):
		await physics_frame
	return level


## Gives the node that takes `go_to`.
func _add_character(level: Node3D, start: Vector3, is_ours: bool) -> Node3D:
	var character: Node3D = Node3D.new() if is_ours else Walker.new()
	character.position = start
	level.add_child(character)
	if not is_ours:
		return character
	var agent := SurefootAgent3D.new()
	character.add_child(agent)
	return agent


func _wait(frames: int) -> void:
	for _frame in frames:
		await physics_frame
