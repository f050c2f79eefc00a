extends "stage.gd"


func test_a_save_goes_through_a_file_and_plays_on_the_same() -> void:
	agent.go_to(ACROSS)
	await play(1.2)
	var bytes := var_to_bytes(world.save())
	await play(1)
	var first := agent.get_feet()
	agent.stop()
	await play(1)
	expect(world.restore(bytes_to_var(bytes)))
	await play(1)
	expect_near(agent.get_feet(), first, 0)


func test_the_scene_decides_what_exists_after_a_restore() -> void:
	var wall := block(Vector3(3, 2, 0), Vector3(0.5, 4, 10))
	var gone := spawn(Vector3(-3, 0, 0))
	expect(not await reaches(ACROSS))
	var save := world.save()
	wall.position.y = 20
	var newcomer := spawn(Vector3(-3, 0, 3))
	gone.get_parent().free()
	await play(0.5)
	expect(world.restore(save) and await reaches(ACROSS) and newcomer.is_in_world())
	agent.go_to(Vector3(-3, 0, 0))
	var bumps := record(agent.bumped)
	await play(2)
	expect(bumps.is_empty())


func test_a_stored_save_of_the_first_version_opens() -> void:
	expect(
		world.restore(FileAccess.open("res://tests/stored/save-1.bin", FileAccess.READ).get_var())
	)
	expect(agent.get_motion() == "jump")
	await play(3)
	expect_near(character.position, ACROSS)


func test_what_is_no_save_changes_nothing() -> void:
	world.name = "Faulty"
	await play(0.1)
	var save := world.save()
	expect(not world.restore({}) and not world.restore(save.merged({"version": 99}, true)))
	expect(not world.restore(save.merged({"snapshot": PackedByteArray([1])}, true)))
	expect(await reaches(ACROSS))


func test_a_navmesh_is_loaded_from_a_file() -> void:
	var file := FileAccess.create_temp(FileAccess.WRITE)
	file.store_buffer(world.get_navmesh_bytes(null))
	file.flush()
	agent.body = SurefootBody.new()
	agent.body.navmesh_file = file.get_path()
	expect(await reaches(ACROSS))
	expect(world.get_navmesh_bytes(agent.body) == FileAccess.get_file_as_bytes(file.get_path()))
