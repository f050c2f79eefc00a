extends "stage.gd"


## Drops an agent onto each point, which must end where Godot's own ray does.
func _expect_ground_as_in_physics(points: Array[Vector3], slack := 0.06) -> void:
	for point in points:
		character.position = point + Vector3.UP * 3
		await play(1.5)
		var feet := agent.get_feet()
		var ray := PhysicsRayQueryParameters3D.create(
			feet + Vector3.UP * 9, feet + Vector3.DOWN * 9
		)
		var hit := get_world_3d().direct_space_state.intersect_ray(ray)
		expect_near(feet, hit.get("position", Vector3.INF), slack)
		expect_near(feet, Vector3(point.x, feet.y, point.z), 0.3)


func test_each_kind_of_shape_is_where_physics_has_it() -> void:
	var convex := BoxMesh.new().create_convex_shape()
	var concave := PlaneMesh.new().create_trimesh_shape()
	var shapes: Array[Shape3D] = [
		SphereShape3D.new(), CapsuleShape3D.new(), CylinderShape3D.new(), convex, concave
	]
	var points: Array[Vector3] = []
	for shape in shapes:
		points.append(Vector3(30 + 10 * points.size(), 0, 0))
		solid(shape, points[-1]).scale = Vector3.ONE * 2
	points.append(Vector3(0, 0, 30))
	block(points[-1], Vector3(6, 1, 6)).rotation_degrees = Vector3(10, 30, 0)
	await _expect_ground_as_in_physics(points)


func test_a_heightmap_is_split_as_physics_splits_it() -> void:
	for has_hole: bool in [false, true]:
		var map := HeightMapShape3D.new()
		map.map_width = 4
		map.map_depth = 3
		map.map_data = [0, 0, 0, NAN if has_hole else -0.1, 0, 0.3, 0, 0, 0.1, 0, 0, 0]
		var body := solid(map, Vector3(40, 0, 0))
		body.scale = Vector3.ONE * 4
		body.rotation_degrees.y = 20
		var cells: Array[Vector3] = [Vector3(-1, 0, -0.5), Vector3(0, 0, -0.5), Vector3(-1, 0, 0.5)]
		cells.assign(cells.map(body.to_global))
		await _expect_ground_as_in_physics(cells)
		body.free()


func test_a_grid_map_is_ground() -> void:
	var grid := GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	var slab := BoxShape3D.new()
	slab.size = Vector3(2, 0.4, 1)
	grid.mesh_library.set_item_mesh(0, BoxMesh.new())
	grid.mesh_library.set_item_shapes(0, [slab, Transform3D.IDENTITY.translated(Vector3.BACK / 2)])
	grid.set_cell_item(Vector3i(0, 0, 0), 0)
	grid.set_cell_item(
		Vector3i(3, 0, 0), 0, grid.get_orthogonal_index_from_basis(Basis(Vector3.UP, PI))
	)
	add(grid, Vector3(30, 0, 0))
	await _expect_ground_as_in_physics([Vector3(31, 1, 1.5), Vector3(37, 1, 0.5)])


func test_a_csg_wall_has_its_doorway() -> void:
	var wall := CSGBox3D.new()
	wall.size = Vector3(0.5, 8, 10)
	wall.use_collision = true
	add(wall, Vector3(-2, 0, 0))
	expect(not await reaches(Vector3(-4, 0, 0)))
	var doorway: CSGBox3D = add(CSGBox3D.new(), Vector3.ZERO, wall)
	doorway.size = Vector3(2, 5, 2)
	doorway.operation = CSGShape3D.OPERATION_SUBTRACTION
	expect(await reaches(Vector3(-4, 0, 0)))


func test_a_wall_comes_moves_and_goes_unless_it_is_on_another_layer() -> void:
	block(Vector3(2, 2, 0), Vector3(0.5, 4, 10)).collision_layer = 2
	expect(await reaches(ACROSS))
	var wall := block(Vector3(3, 2, 0), Vector3(0.5, 4, 10))
	expect(not await reaches(ACROSS))
	wall.position.y = 20
	expect(await reaches(ACROSS))
	wall.position.y = 2
	expect(not await reaches(ACROSS))
	wall.get_child(0).queue_free()
	expect(await reaches(ACROSS))


func test_links_areas_and_water_count() -> void:
	world.auto_links = false
	var link: SurefootLink3D = add(SurefootLink3D.new(), Vector3(4, 0, 0))
	link.end = Vector3(5, 0, 0)
	link.crossing = 1
	add(SurefootArea3D.new(), Vector3(-3, 0, 3))
	add(SurefootWater3D.new(), Vector3(-3, 1, -3))
	agent.costs = {"mud": INF}
	expect(await reaches(ACROSS) and not agent.can_reach(Vector3(-4, 0, 4)))
	expect(not agent.can_reach(Vector3(-4, 0, -4)))
	link.enabled = false
	expect(not await reaches(ACROSS))


func test_the_navmesh_is_drawn() -> void:
	world.draw_in_game = true
	await play(0.1)
	var picture := world.get_child(0, true) as MeshInstance3D
	expect(picture.mesh.get_surface_count() == 2 and picture.get_aabb().size.x > 20)
